"""Patterns as immutable values."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, overload

from . import _arguments, _native
from ._identity import Identity
from ._viewer import Viewer

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

_Path = str | os.PathLike[str]
_LOGGER = logging.getLogger("lifescope")
# The furthest that a listed cell may be from (0, 0).
_FURTHEST = 2**60


class Bounds(NamedTuple):
    """A bounding box. x grows to the right and y downward."""

    x: int
    y: int
    width: int
    height: int


def _digits(number: SupportsIndex, name: str = "a coordinate") -> str:
    """Writes an integer of any size for the compiled part."""
    return str(_arguments.integer(name, number))


def world_of(name: str, pattern: object) -> _native.World:
    """Returns the compiled object of an argument that must be a pattern."""
    if not isinstance(pattern, Pattern):
        kind = type(pattern).__name__
        raise TypeError(f"{name} must be a Pattern, not {kind}; lifescope.load makes one")
    return pattern._world


def _likeness(turned: bool, phases: int, margin: int) -> tuple[bool, int, int]:
    """Checks what counts as a copy of a pattern."""
    if not 1 <= _arguments.integer("phases", phases) <= 100_000:
        raise ValueError(f"phases must be from 1 to 100000, not {phases}")
    return bool(turned), phases, _arguments.count("margin", margin, 8)


def _setting(
    rule: str | None, board: str | None, rules: Sequence[_Path] | _Path = ()
) -> tuple[str | None, str | None, list[str]]:
    """Checks a rule, a board and the folders for rule files."""
    return (
        _arguments.optional_text("rule", rule),
        _arguments.optional_text("board", board),
        _arguments.folders(rules),
    )


class Pattern:
    """Cells with their rule, board and generation.

    Make one with `load`, `from_cells` or `from_array`. No method changes it. Two are equal if they
    have the same cells in the same place, under one rule on one board, whatever their generations.
    """

    __slots__ = ("_world",)

    def __init__(self, world: _native.World) -> None:
        """Wraps the compiled object."""
        if not isinstance(world, _native.World):
            raise TypeError("make a Pattern with lifescope.load, from_cells or from_array")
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
        memory = _arguments.optional_count("memory", memory)
        threads = _arguments.optional_count("threads", threads, 16)
        return Pattern(self._world.advance(_digits(generations, "generations"), memory, threads))

    def identify(
        self,
        max_generations: int = 100_000,
        *,
        memory: int | None = None,
        time_limit: float | None = None,
    ) -> Identity:
        """Says what it is, or what it becomes. After `time_limit` seconds, that is "unknown"."""
        fields, sentence, infobox = self._world.identify(
            _arguments.count("max_generations", max_generations),
            _arguments.optional_count("memory", memory),
            _arguments.seconds(time_limit),
        )
        return Identity(sentence=sentence, infobox=infobox, **json.loads(fields))

    def with_rule(self, rule: str, *, rules: Sequence[_Path] | _Path = ()) -> Pattern:
        """Returns its cells under another rule. `rules` are folders to look in for a rule file."""
        name = _arguments.text("rule", rule)
        world, notice = self._world.with_rule(name, _arguments.folders(rules))
        if notice:
            _LOGGER.warning(notice)
        return Pattern(world)

    def with_board(self, board: str) -> Pattern:
        """Returns its cells, where they are, on another board such as "torus:30x20"."""
        return Pattern(self._world.with_board(_arguments.text("board", board)))

    def cells(self) -> list[tuple[int, int]]:
        """Lists the (x, y) of each cell that is not in state 0, in reading order."""
        return [(x, y) for x, y, _ in _native.cells(self._world)]

    def states(self) -> dict[tuple[int, int], int]:
        """Returns the state of each of those cells, by its (x, y)."""
        return {(x, y): state for x, y, state in _native.cells(self._world)}

    def objects(self) -> list[Pattern]:
        """Splits it into objects, each where it lies, in reading order.

        What repeats is split as in a census. The rest is split into groups of cells that are too
        far apart to interact in the next generation.
        """
        return [Pattern(world) for world in _native.objects(self._world)]

    def matches(
        self, wanted: Pattern, *, turned: bool = True, phases: int = 1, margin: int = 1
    ) -> list[Pattern]:
        """Lists the copies of another pattern in it, each where it lies, in reading order.

        A copy may be rotated or flipped, unless `turned` is false, and may be any of the first
        `phases` generations. No other cell may be within `margin` of it.
        """
        likeness = _likeness(turned, phases, margin)
        copies = _native.copies(self._world, world_of("wanted", wanted), likeness)
        return [Pattern(world) for world in copies]

    def replaced(
        self, old: Pattern, new: Pattern, *, turned: bool = True, phases: int = 1, margin: int = 1
    ) -> Pattern:
        """Returns it with `new` in place of each copy of `old` that `matches` would list.

        `new` is turned, moved and advanced just as `old` is, so where it lies beside `old` matters.
        Of copies that share a cell, the first is replaced.
        """
        pair = world_of("old", old), world_of("new", new)
        return Pattern(_native.replaced(self._world, *pair, _likeness(turned, phases, margin)))

    def moved(self, dx: SupportsIndex, dy: SupportsIndex) -> Pattern:
        """Returns it moved to the right and down."""
        return Pattern(self._world.translated(_digits(dx), _digits(dy)))

    def rotated(self, quarter_turns: int = 1) -> Pattern:
        """Returns it turned clockwise about the cell (0, 0).

        Hexagons and triangles have no quarter turn, so there 1 and -1 are a sixth of a turn.
        """
        return Pattern(
            self._world.transformed(_arguments.integer("quarter_turns", quarter_turns) % 4)
        )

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
        return self._world.text(_arguments.text("format", format))

    def save(self, path: _Path, format: str | None = None) -> None:
        """Saves it in the format that the extension names, which may be .png, .svg or .gif."""
        self._world.save(os.fspath(path), _arguments.optional_text("format", format))

    @overload
    def __getitem__(self, place: tuple[int, int]) -> int: ...
    @overload
    def __getitem__(self, place: tuple[slice, slice]) -> Pattern: ...
    def __getitem__(self, place: tuple[int, int] | tuple[slice, slice]) -> int | Pattern:
        """Returns the state at [x, y], or the cells within [x0:x1, y0:y1], where they are."""
        try:
            x, y = place
        except (TypeError, ValueError):
            raise TypeError(
                "a pattern takes [x, y] or [x0:x1, y0:y1]; advance(n) gives a later generation"
            ) from None
        if not isinstance(x, slice) and not isinstance(y, slice):
            return self._world.get(_digits(x), _digits(y))
        if not (isinstance(x, slice) and isinstance(y, slice) and x.step is y.step is None):
            raise TypeError("a pattern takes [x, y] or [x0:x1, y0:y1], with no step")
        whole = self.bounds or Bounds(0, 0, 0, 0)
        left, width = _stretch(x, whole.x, whole.width)
        top, height = _stretch(y, whole.y, whole.height)
        return Pattern(self._world.cropped([_digits(n) for n in (left, top, width, height)]))

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Goes through its `cells`."""
        return iter(self.cells())

    def __contains__(self, place: tuple[int, int]) -> bool:
        """Says whether the cell at (x, y) is not in state 0."""
        if isinstance(place, Pattern):
            raise TypeError("`in` takes a cell's (x, y); matches() finds a pattern")
        return bool(self[place])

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
        if not isinstance(other, Pattern):
            return NotImplemented
        return self - (self - other)

    def __xor__(self, other: Pattern) -> Pattern:
        """Returns the cells of either where the other has none. They must have one rule."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return (self | other) - (self & other)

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


def _checked_source(source: object) -> bytes | str:
    """Returns a file's contents as bytes, and a path or a name as a string."""
    if isinstance(source, os.PathLike):
        os.stat(source)
        return os.fsdecode(source)
    if isinstance(source, str):
        return source.encode() if "\n" in source and not os.path.exists(source) else source
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    raise TypeError(
        f"cannot load a pattern from {type(source).__name__}: give a path, a name or text, or use"
        " from_cells for a list of cells and from_array for rows of states"
    )


def load(
    source: bytes | _Path | Sequence[tuple[int, int]] | set[tuple[int, int]],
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

    A string is text if it has several lines, or is RLE on one. A list or a set of (x, y) tuples is
    taken as cells. The options are those of the command line. Bad input raises ValueError, and
    notices are warnings of the "lifescope" logger.
    """
    if isinstance(source, list | set) and all(type(it) is tuple and len(it) == 2 for it in source):
        return from_cells(source, rule=rule, board=board, rules=rules)
    if density is not None and _arguments.number("density", density) > 1:
        raise ValueError(f"the density is a fraction from 0 to 1, not {density}")
    if alive is not None and not _arguments.text("alive", alive).strip():
        raise ValueError('alive is what stands for a live cell, such as "0", "+" or "[]"')
    world, notices = _native.load(
        _checked_source(source),
        _setting(rule, board, rules),
        (_arguments.optional_count("seed", seed), density),
        (
            _arguments.optional_text("entry", entry),
            _arguments.optional_text("coordinates", coordinates),
            alive,
        ),
    )
    for notice in notices:
        _LOGGER.warning(notice)
    return Pattern(world)


def load_all(
    source: bytes | _Path,
    *,
    rule: str | None = None,
    board: str | None = None,
    rules: Sequence[_Path] | _Path = (),
) -> dict[str, Pattern]:
    """Opens every pattern in a folder, a zip, or a file or text of several, in order.

    Each key says where its pattern is, as "a.zip/b.rle" or "log.txt:12". One that cannot be read is
    left out with a warning, unless none can, which raises ValueError.
    """
    listed = _native.load_all(_checked_source(source), _setting(rule, board, rules))
    if listed and not any(world for _, world, _ in listed):
        raise ValueError(listed[0][2][0])
    patterns: dict[str, Pattern] = {}
    for label, world, notices in listed:
        for notice in notices:
            _LOGGER.warning(f"{label}: {notice}" if world else notice)
        if world:
            patterns[label] = Pattern(world)
    return patterns


def _checked_cell(cell: Any) -> tuple[tuple[int, int], int]:
    """Returns the place and the state of an (x, y) or an (x, y, state)."""
    try:
        x, y, state = (*cell, 1) if len(cell) == 2 else cell
    except (TypeError, ValueError):
        raise TypeError(f"a cell must be (x, y) or (x, y, state), not {cell!r}") from None
    x, y = _arguments.integer("x", x), _arguments.integer("y", y)
    if max(abs(x), abs(y)) > _FURTHEST:
        raise ValueError("a listed cell must be within 2**60 of (0, 0); moved() goes further")
    return (x, y), _arguments.count("a state", state, 8)


def from_cells(
    cells: Iterable[Sequence[int]] | Mapping[tuple[int, int], int],
    *,
    rule: str | None = None,
    board: str | None = None,
    rules: Sequence[_Path] | _Path = (),
) -> Pattern:
    """Makes a pattern from each cell's (x, y) or (x, y, state), or from what `states` returns."""
    if isinstance(cells, Mapping):
        cells = [(*_checked_cell(place)[0], state) for place, state in cells.items()]
    states = dict(map(_checked_cell, cells))
    blank = _native.empty(_setting(rule, board, rules))
    return Pattern(_native.with_cells(blank, [(x, y, state) for (x, y), state in states.items()]))


def from_array(
    states: ArrayLike, *, x: int = 0, y: int = 0, rule: str | None = None, board: str | None = None
) -> Pattern:
    """Makes a pattern from states indexed as [row, column], with its top-left cell at (x, y)."""
    import numpy

    array = numpy.asarray(states)
    if array.ndim != 2 or not numpy.array_equal(array, array.astype(numpy.uint8)):
        raise ValueError("the array must have two dimensions, and whole numbers from 0 to 255")
    blank = _native.empty(_setting(rule, board))
    cells = array.astype(numpy.uint8).tobytes()
    return Pattern(blank.with_states(cells, array.shape[1], _digits(x), _digits(y)))
