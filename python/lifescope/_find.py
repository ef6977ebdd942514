"""Finds spaceships, oscillators, still lifes, parents and glider syntheses."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass

from . import _native
from ._pattern import Pattern, load


@dataclass(frozen=True)
class Answer:
    """What `find` found. It prints as a sentence.

    `verdict` is "found", "none" (which is proved) or "stopped". Where there is no parent,
    `garden_of_eden` says whether that holds whatever surrounds the pattern.
    """

    verdict: str
    patterns: list[Pattern]
    garden_of_eden: bool | None
    sentence: str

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
    cells: int | None = None,
    margin: int = 2,
    gliders: int | None = None,
    rule: str | None = None,
    all: bool = False,
    max_cells: int | None = None,
    symmetry: str | None = None,
    fixed: Mapping[tuple[int, int], bool] | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Answer:
    """Finds a "spaceship", an "oscillator", a "still-life", or a "parent" or a "synthesis".

    The options are those of `lifescope find`. `fixed` says which squares of the first generation
    must be alive or dead, each as (x, y) from the box's top-left. The rule is Life unless you
    give one, and a parent has that of its pattern. A synthesis of a pattern has at most `gliders`,
    4 by default, and is looked for until `time_limit`, 120 seconds by default.
    """
    wanted: (
        tuple[int, tuple[int, int], tuple[int, int]]
        | tuple[_native.World, int]
        | tuple[int, _native.World]
        | int
    )
    options = {"pattern": pattern, "period": period, "box": box, "cells": cells, "rule": rule}
    options["gliders"] = gliders
    given = {name for name, value in options.items() if value is not None}
    dx, dy = shift
    if min(period or 0, cells or 0, margin, max_cells or 0, gliders or 0, *(box or ())) < 0:
        raise ValueError("a period, a box, a margin and a count cannot be negative")
    if kind == ("spaceship" if dx or dy else "oscillator") and period is not None and box:
        wanted, used = (period, (dx, dy), (box[0], box[1])), {"period", "box", "rule"}
    elif kind == "still-life" and cells is not None:
        wanted, used = cells, {"cells", "rule"}
    elif kind == "parent" and pattern is not None:
        wanted, used = (pattern._world, margin), {"pattern"}
    elif kind == "synthesis" and pattern is not None:
        wanted, used = (4 if gliders is None else gliders, pattern._world), {"pattern", "gliders"}
    else:
        raise ValueError(
            'ask for a "spaceship" with period, shift and box, an "oscillator" with period and'
            ' box, a "still-life" with cells, or the "parent" or a "synthesis" of a pattern'
        )
    if given - used:
        raise ValueError(f'a search for a "{kind}" takes no {" or ".join(sorted(given - used))}')
    if symmetry not in (None, "left-right"):
        raise ValueError(f'the symmetry is "left-right" or None, not {symmetry!r}')
    conditions = (all, max_cells, symmetry is not None, list((fixed or {}).items()))
    fields = json.loads(_native.find(wanted, rule or "B3/S23", conditions, time_limit, threads))
    patterns = [load(text) for text in fields["patterns"]]
    return Answer(fields["verdict"], patterns, fields.get("garden_of_eden"), fields["sentence"])
