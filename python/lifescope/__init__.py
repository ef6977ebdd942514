"""Conway's Game of Life and its relatives: fast engines, pattern files and soup search.

>>> import lifescope
>>> lifescope.load("acorn").advance(5206).population
633
"""

from ._find import Answer, find
from ._identity import Identity
from ._native import __version__
from ._pattern import Bounds, Pattern, from_array, from_cells, load, load_all
from ._search import Findings, search
from ._viewer import Viewer

__all__ = [
    "Answer",
    "Bounds",
    "Findings",
    "Identity",
    "Pattern",
    "Viewer",
    "__version__",
    "find",
    "from_array",
    "from_cells",
    "load",
    "load_all",
    "search",
]
