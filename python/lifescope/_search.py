"""Soup search, in this process or on a Dask cluster."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Any

from . import _arguments, _native

if TYPE_CHECKING:
    from distributed import Client

# A shard takes a few seconds, so a lost worker loses little.
_SOUPS_IN_A_SHARD = 10_000
_MOST_SHARDS = 100_000


@dataclass(frozen=True, repr=False)
class Findings:
    """What a search found. It prints as a report, and `+` adds up searches that share no soup."""

    json: str
    """What `lifescope search --json` prints, and `lifescope merge` reads."""

    @cached_property
    def _fields(self) -> dict[str, Any]:
        """The JSON, parsed."""
        return dict(json.loads(self.json))

    @property
    def soups(self) -> int:
        """The number of soups run."""
        return int(self._fields["soups"])

    @property
    def census(self) -> dict[str, int]:
        """The objects left, by apgcode, the commonest first."""
        return dict(sorted(self._fields["census"].items(), key=lambda item: -item[1]))

    @property
    def samples(self) -> dict[str, list[str]]:
        """For each apgcode, the names of a few soups that made it, which `load` opens."""
        return {code: list(soups) for code, soups in self._fields["samples"].items()}

    @property
    def longest(self) -> dict[str, int]:
        """The soups that took longest to settle, and their lifespans."""
        return {it["soup"]: it["lifespan"] for it in self._fields["longest"]}

    @property
    def unsettled(self) -> list[str]:
        """The soups that did not settle, up to 10,000 of them."""
        return [it["soup"] for it in self._fields["unsettled"]]

    @property
    def growth_codes(self) -> dict[str, str]:
        """Catagolue's code for each of those soups that grows, or seems to."""
        unsettled = self._fields["unsettled"]
        return {it["soup"]: it["growth_code"] for it in unsettled if "growth_code" in it}

    @property
    def speeds(self) -> dict[str, str]:
        """The speed of each spaceship in the census, such as "c/4 diagonal", by apgcode."""
        return dict(self._fields.get("speeds", {}))

    @property
    def mean_lifespan(self) -> float | None:
        """The mean generation at which the measured soups settled, or None if there are none."""
        return self._fields.get("mean_lifespan")

    @property
    def mean_final_population(self) -> float | None:
        """The mean number of cells that they had then."""
        return self._fields.get("mean_final_population")

    @property
    def ash_density(self) -> float | None:
        """Those cells for each square of the torus, or on the plane for each square of the soup."""
        return self._fields.get("ash_density")

    @property
    def explosive(self) -> bool:
        """Whether most of the soups, and at least three, spread without settling."""
        return bool(self._fields.get("explosive"))

    @property
    def haul(self) -> str:
        """The text of Catagolue's file for a search with a root."""
        return _native.haul(self.json)

    def __add__(self, other: Findings) -> Findings:
        """Adds two searches. It raises ValueError if they overlap, or differ in rule."""
        if not isinstance(other, Findings):
            return NotImplemented
        return Findings(_native.merge(self.json, other.json))

    def __repr__(self) -> str:
        """Gives the report."""
        return _native.report(self.json)


def _search_shard(
    shard: tuple[int, int],
    *,
    soups: int,
    seed: int,
    kind: tuple[str, str, float, int, str | None],
    survey: tuple[tuple[int, int] | None, str, bool, bool],
    memory: int | None,
    threads: int | None,
) -> Findings:
    """Runs one shard in this process."""
    return Findings(_native.search((soups, seed, shard), kind, survey, memory, threads))


def search(
    soups: int,
    *,
    seed: int | None = None,
    root: str | None = None,
    rule: str = "B3/S23",
    rules: Sequence[str | PathLike[str]] | str | PathLike[str] = (),
    symmetry: str = "C1",
    density: float = 0.5,
    size: int | tuple[int, int] | None = None,
    board: str | None = None,
    measure_all: bool = False,
    stop_if_explosive: bool = False,
    max_generations: int = 100_000,
    memory: int | None = None,
    threads: int | None = None,
    client: Client | None = None,
    shards: int | None = None,
) -> Findings:
    """Runs random soups to the end, and counts what is left.

    A soup is 16x16 unless it has a `size`, or fills a `board` such as "torus:64x64". The means of
    more than 1,000 usual soups are from a sample, unless you `measure_all`.

    With a `root`, the soups are Catagolue's, whose ids are that text and then an index.

    `rules` lists folders to look in for a rule file. The file is sent to the workers.

    With a Dask `client`, the soups are cut into `shards`, each run as a task on one thread, and the
    results are added as they finish. The findings are the same either way.
    """
    if root is not None and (seed is not None or density != 0.5):
        raise ValueError("Catagolue's soups take a root, and no seed or density")
    soups = _arguments.count("soups", soups)
    seed = secrets.randbits(32) if seed is None else _arguments.count("seed", seed)
    memory = _arguments.optional_count("memory", memory)
    threads = _arguments.optional_count("threads", threads, 16)
    rule, suffix = _native.define_rule(_arguments.text("rule", rule), _arguments.folders(rules))
    kind = (
        rule,
        _arguments.text("symmetry", symmetry),
        _arguments.number("density", density),
        _arguments.count("max_generations", max_generations),
        _arguments.optional_text("root", root),
    )
    sides = (size, size) if isinstance(size, Integral) else size
    survey = (
        None if sides is None else _arguments.size("size", sides),
        _arguments.text("board", board or suffix or "infinite"),
        bool(measure_all),
        bool(stop_if_explosive),
    )
    run = partial(_search_shard, soups=soups, seed=seed, kind=kind, survey=survey, memory=memory)
    if client is None:
        return run((1, 1), threads=threads)

    from distributed import as_completed

    slots = sum(client.nthreads().values())
    count = shards or min(max(soups // _SOUPS_IN_A_SHARD, 4 * slots, 1), _MOST_SHARDS)
    tasks = client.map(run, [(shard, count) for shard in range(1, count + 1)], threads=threads or 1)
    try:
        results: Iterator[Findings] = (task.result() for task in as_completed(tasks))
        return reduce(Findings.__add__, results)
    finally:
        client.cancel(tasks)
