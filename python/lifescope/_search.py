"""Soup search, in this process or on a Dask cluster."""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from os import PathLike
from typing import TYPE_CHECKING, Any

from . import _native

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
    def haul(self) -> str:
        """The text of Catagolue's file for a search with a root."""
        return _native.haul(self.json)

    def __add__(self, other: Findings) -> Findings:
        """Adds two searches. It raises ValueError if they overlap, or differ in rule."""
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
    memory: int | None,
    threads: int | None,
) -> Findings:
    """Runs one shard in this process."""
    return Findings(_native.search((soups, seed, shard), kind, memory, threads))


def search(
    soups: int,
    *,
    seed: int | None = None,
    root: str | None = None,
    rule: str = "B3/S23",
    rules: Sequence[str | PathLike[str]] | str | PathLike[str] = (),
    symmetry: str = "C1",
    density: float = 0.5,
    max_generations: int = 100_000,
    memory: int | None = None,
    threads: int | None = None,
    client: Client | None = None,
    shards: int | None = None,
) -> Findings:
    """Runs random 16x16 soups to the end, and counts what is left.

    With a `root`, the soups are Catagolue's, whose ids are that text and then an index.

    `rules` lists folders to look in for a rule file. The file is sent to the workers.

    With a Dask `client`, the soups are cut into `shards`, each run as a task on one thread, and the
    results are added as they finish. The findings are the same either way.
    """
    if root is not None and (seed is not None or density != 0.5):
        raise ValueError("Catagolue's soups take a root, and no seed or density")
    seed = secrets.randbits(32) if seed is None else seed
    folders = [rules] if isinstance(rules, str | PathLike) else list(rules)
    kind = (_native.define_rule(rule, folders), symmetry, density, max_generations, root)
    run = partial(_search_shard, soups=soups, seed=seed, kind=kind, memory=memory)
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
