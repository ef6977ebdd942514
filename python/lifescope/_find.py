"""Finds spaceships, oscillators, still lifes, parents and glider syntheses."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass

from . import _arguments, _native
from ._pattern import Pattern, load, world_of


@dataclass(frozen=True)
class Answer:
    """What `find` found. It prints as a sentence.

    `verdict` is "found", "none" (which is proved) or "stopped". Where there is no parent,
    `garden_of_eden` says whether that holds whatever surrounds the pattern. `partial` is the
    longest start of a pattern that was not found. For a ship of any length, `ruled_out` has the
    greatest widths with none: "any", "odd_symmetric" and "even_symmetric".
    """

    verdict: str
    patterns: list[Pattern]
    garden_of_eden: bool | None
    sentence: str
    partial: Pattern | None = None
    ruled_out: dict[str, int] | None = None

    def __str__(self) -> str:
        """Says it in words."""
        return self.sentence


def find(
    kind: str,
    pattern: Pattern | None = None,
    *,
    period: int | None = None,
    shift: tuple[int, int] = (0, 0),
    box: tuple[int, int] | None = None,
    width: int | None = None,
    cells: int | None = None,
    margin: int = 2,
    gliders: int | None = None,
    rule: str | None = None,
    all: bool = False,
    max_cells: int | None = None,
    symmetry: str | None = None,
    fixed: Mapping[tuple[int, int], bool] | None = None,
    time_limit: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Answer:
    """Finds a "spaceship", an "oscillator", a "still-life", or a "parent" or a "synthesis".

    The options are those of `lifescope find`. `fixed` says which squares of the first generation
    must be alive or dead, each as (x, y) from the box's top-left. The rule is Life unless you
    give one, and a parent has that of its pattern. A synthesis of a pattern has at most `gliders`,
    4 by default, and is looked for until `time_limit`, 120 seconds by default.

    With no `box`, an orthogonal ship may have any length. It is at most `width` wide, or else the
    search widens until it finds one.
    """
    options = {"pattern": pattern, "period": period, "box": box, "cells": cells, "rule": rule}
    options |= {"gliders": gliders, "width": width}
    given = {name for name, value in options.items() if value is not None}
    shift = _arguments.pair("shift", shift)
    period = _arguments.optional_count("period", period, 32)
    is_periodic = kind == ("spaceship" if any(shift) else "oscillator") and period is not None
    wanted: object
    if is_periodic and box is not None:
        wanted, used = (period, shift, _arguments.size("box", box)), {"period", "box", "rule"}
    elif is_periodic and any(shift):
        width = _arguments.optional_count("width", width, 32)
        wanted, used = (period, shift, width), {"period", "width", "rule"}
    elif kind == "still-life" and cells is not None:
        wanted, used = _arguments.count("cells", cells, 32), {"cells", "rule"}
    elif kind == "parent" and pattern is not None:
        margin = _arguments.count("margin", margin, 32)
        wanted, used = (world_of("pattern", pattern), margin), {"pattern"}
    elif kind == "synthesis" and pattern is not None:
        gliders = _arguments.count("gliders", 4 if gliders is None else gliders, 32)
        wanted, used = (gliders, world_of("pattern", pattern)), {"pattern", "gliders"}
    else:
        raise ValueError(
            'ask for a "spaceship" with period and shift, an "oscillator" with period and box, a'
            ' "still-life" with cells, or the "parent" or a "synthesis" of a pattern'
        )
    if given - used:
        raise ValueError(f'this search for a "{kind}" takes no {" or ".join(sorted(given - used))}')
    if symmetry not in (None, "left-right"):
        raise ValueError(f'the symmetry is "left-right" or None, not {symmetry!r}')
    squares = dict(fixed or {}).items()
    conditions = (
        bool(all),
        _arguments.optional_count("max_cells", max_cells, 32),
        symmetry is not None,
        [(_arguments.size("a fixed square", at), bool(is_alive)) for at, is_alive in squares],
    )
    text = _native.find(
        wanted,
        _arguments.text("rule", rule or "B3/S23"),
        conditions,
        _arguments.seconds(time_limit),
        _arguments.optional_count("memory", memory),
        _arguments.optional_count("threads", threads, 16),
    )
    fields = json.loads(text)
    return Answer(
        fields["verdict"],
        [load(text) for text in fields["patterns"]],
        fields.get("garden_of_eden"),
        fields["sentence"],
        load(fields["partial"]) if "partial" in fields else None,
        fields.get("ruled_out"),
    )
