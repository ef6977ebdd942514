"""Patterns as immutable values."""

from __future__ import annotations

import json
import logging
import operator
import os
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex, overload

from . import _native
from ._identity import Identity
from ._viewer import Viewer

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

_Path = str | os.PathLike[str]


class Bounds(NamedTuple):
    """A bounding box. x grows to the right and y downward."""

    x: int
    y: int
    width: int
    height: int


def _digits(number: SupportsIndex) -> str:
    """Writes an integer of any size for the compiled part."""
    return str(operator.index(number))


class Pattern:
    """Cells with their rule, board and generation. Make one with `load` or `from_array`.

    No method changes it. Two are equal if they have the same cells in the same place, under one
    rule on one board, whatever their generations.
    """

    __slots__ = ("_world",)

    def __init__(self, world: _native.World) -> None:
        """Wraps the compiled object."""
        self._world = world

    @property
    def population(self) -> int:
        """The number of cells that are not in state 0."""
        return int(self._world.counts()[0])

    @property
    def generation(self) -> int:
        """The generation number."""
        return int(self._world.counts()[1])

    @property
    def rule(self) -> str:
        """The rule, in its canonical spelling."""
        return self._world.labels()[0]

    @property
    def board(self) -> str:
        """The board, such as "infinite" or "torus:30x20"."""
        return self._world.labels()[1]

    @property
    def name(self) -> str | None:
        """The name that its file gave it."""
        return self._world.labels()[2]

    @property
    def bounds(self) -> Bounds | None:
        """The bounding box, or None if there are no cells."""
        bounds = self._world.bounds()
        return Bounds(*map(int, bounds)) if bounds else None

    def advance(
        self, generations: SupportsIndex, *, memory: int | None = None, threads: int | None = None
    ) -> Pattern:
        """Returns it some generations later. `memory` is in bytes; past it is a MemoryError."""
        return Pattern(self._world.advance(_digits(generations), memory, threads))

    def identify(self, max_generations: int = 100_000, *, memory: int | None = None) -> Identity:
        """Says what it is, or what it becomes."""
        fields, sentence, infobox = self._world.identify(max_generations, memory)
        return Identity(sentence=sentence, infobox=infobox, **json.loads(fields))

    def moved(self, dx: SupportsIndex, dy: SupportsIndex) -> Pattern:
        """Returns it moved to the right and down."""
        return Pattern(self._world.translated(_digits(dx), _digits(dy)))

    def rotated(self, quarter_turns: int = 1) -> Pattern:
        """Returns it turned clockwise about the cell (0, 0).

        Hexagons and triangles have no quarter turn, so there 1 and -1 are a sixth of a turn.
        """
        return Pattern(self._world.transformed(quarter_turns % 4))

    def flipped(self, axis: str = "x") -> Pattern:
        """Returns it with left and right swapped ("x"), or top and bottom ("y"), about (0, 0)."""
        if axis not in ("x", "y"):
            raise ValueError(f'the axis is "x" or "y", not {axis!r}')
        return Pattern(self._world.transformed(4 if axis == "x" else 5))

    def to_array(self) -> NDArray[numpy.uint8]:
        """Returns the states in its bounding box, indexed as [row, column]."""
        import numpy

        _, _, width, height = self.bounds or Bounds(0, 0, 0, 0)
        return numpy.frombuffer(self._world.states(), numpy.uint8).reshape(height, width).copy()

    def to_text(self, format: str = "rle") -> str:
        """Returns it as "rle", "cells", "life106", "mc", "grid" or "apgcode"."""
        return self._world.text(format)

    def save(self, path: _Path, format: str | None = None) -> None:
        """Saves it in the format that the extension names, which may be .png, .svg or .gif."""
        self._world.save(path, format)

    @overload
    def __getitem__(self, place: tuple[int, int]) -> int: ...
    @overload
    def __getitem__(self, place: tuple[slice, slice]) -> Pattern: ...
    def __getitem__(self, place: tuple[int, int] | tuple[slice, slice]) -> int | Pattern:
        """Returns the state at [x, y], or the cells within [x0:x1, y0:y1], where they are."""
        x, y = place
        if not isinstance(x, slice) and not isinstance(y, slice):
            return self._world.get(_digits(x), _digits(y))
        if not (isinstance(x, slice) and isinstance(y, slice) and x.step is y.step is None):
            raise TypeError("a pattern takes [x, y] or [x0:x1, y0:y1], with no step")
        whole = self.bounds or Bounds(0, 0, 0, 0)
        left, width = _stretch(x, whole.x, whole.width)
        top, height = _stretch(y, whole.y, whole.height)
        return Pattern(self._world.cropped([_digits(n) for n in (left, top, width, height)]))

    def __or__(self, other: Pattern) -> Pattern:
        """Returns the cells of both, which must have one rule. The other's cells are on top."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return Pattern(self._world.overlaid(other._world))

    def __sub__(self, other: Pattern) -> Pattern:
        """Returns its cells where the other has none."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return Pattern(self._world.without(other._world))

    def __and__(self, other: Pattern) -> Pattern:
        """Returns its cells where the other has one too."""
        return self - (self - other)

    def __eq__(self, other: object) -> bool:
        """Compares the cells, their places, the rule and the board."""
        return isinstance(other, Pattern) and self._world.equals(other._world)

    def __hash__(self) -> int:
        """Hashes what equal patterns share."""
        return hash((self.population, self.bounds, self.rule))

    def __bool__(self) -> bool:
        """Says whether it has any cell."""
        return self.bounds is not None

    def __reduce__(self) -> tuple[Callable[[bytes], Pattern], tuple[bytes]]:
        """Pickles it as a pattern file."""
        return load, (self._world.text(None).encode(),)

    def __repr__(self) -> str:
        """Gives its size and rule."""
        return f"<Pattern of {self.population} cells, {self.rule}, generation {self.generation}>"

    def viewer(self, *, autostart: bool = False) -> Viewer:
        """Returns it as something to play, zoom and step in a notebook. That needs no network."""
        text = self.to_text("rle" if self.population < 100_000 else "mc")
        return Viewer(text, self._repr_png_(), autostart)

    def _repr_png_(self) -> bytes:
        """Draws it in a notebook."""
        return self._world.png(400)


def _stretch(part: slice, start: int, length: int) -> tuple[int, int]:
    """Returns where a slice starts and its length, with any open end at the pattern's own."""
    first = start if part.start is None else part.start
    end = start + length if part.stop is None else part.stop
    return first, max(0, end - first)


def load(
    source: bytes | _Path,
    *,
    rule: str | None = None,
    board: str | None = None,
    rules: Sequence[_Path] | _Path = (),
    seed: int | None = None,
    density: float | None = None,
    entry: str | None = None,
    coordinates: str | None = None,
    alive: str | None = None,
) -> Pattern:
    """Opens a file, a built-in name, an apgcode, "random:WxH", a soup's name, or pattern text.

    A string is text if it has several lines, or is RLE on one. The options are those of the command
    line. Bad input raises ValueError, and notices are warnings of the "lifescope" logger.
    """
    if isinstance(source, os.PathLike):
        os.stat(source)
    elif isinstance(source, str) and not os.path.exists(source):
        if "\n" in source or re.fullmatch(r"[\w$.]+!", source):
            source = source.encode()
    if density is not None and not 0 <= density <= 1:
        raise ValueError(f"the density is a fraction from 0 to 1, not {density}")
    if alive is not None and not alive.strip():
        raise ValueError('alive is what stands for a live cell, such as "0", "+" or "[]"')
    folders = [rules] if isinstance(rules, str | os.PathLike) else list(rules)
    world, notices = _native.load(
        source, (rule, board, folders), (seed, density), (entry, coordinates, alive)
    )
    for notice in notices:
        logging.getLogger("lifescope").warning(notice)
    return Pattern(world)


def from_array(
    states: ArrayLike, *, x: int = 0, y: int = 0, rule: str | None = None, board: str | None = None
) -> Pattern:
    """Makes a pattern from states indexed as [row, column], with its top-left cell at (x, y)."""
    import numpy

    array = numpy.asarray(states)
    if array.ndim != 2 or not numpy.array_equal(array, array.astype(numpy.uint8)):
        raise ValueError("the array must have two dimensions, and whole numbers from 0 to 255")
    blank = _native.empty(rule, board)
    cells = array.astype(numpy.uint8).tobytes()
    return Pattern(blank.with_states(cells, array.shape[1], _digits(x), _digits(y)))
