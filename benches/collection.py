"""Races `lifescope run`, held to AVX2, against bgolly on each of Golly's patterns that both run."""

import json
import statistics
import subprocess
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

from programs import (
    GOLLY,
    Run,
    bgolly,
    lifescope,
    measure,
    peer_population,
    population,
    quickest,
)

# The run grows until bgolly needs this many seconds, and a file that never does is left out.
ENOUGH = 0.1
LONGEST_RUN = 2**22
# The seconds after which a program is stopped.
PATIENCE = 5


def attempt(*command: object) -> Run | None:
    """Runs a command without its messages, and returns nothing if it fails or takes too long."""
    try:
        return measure("sh", "-c", '"$@" 2>&-', "sh", "timeout", PATIENCE, *command)
    except subprocess.CalledProcessError:
        return None


def family_of(rule: str, board: str) -> tuple[str, list[str]]:
    """Returns the name of a rule's family, and the algorithms that Golly has for it."""
    if rule[0] == "R" and rule[1].isdigit():
        name, algorithms = "Larger than Life", ["Larger than Life"]
    elif rule.startswith(("JvN29", "Nobili32", "Hutton32")):
        name, algorithms = "von Neumann's", ["JvN"]
    elif rule.count("/") == 2:
        name, algorithms = "Generations", ["Generations"]
    elif rule.startswith("MAP") or rule[1:].isdigit() or ("/" in rule and "History" not in rule):
        name, algorithms = "Two states", ["HashLife", "QuickLife"]
    else:
        name, algorithms = "Rule tables", ["RuleLoader"]
    return name + ("" if board == "infinite" else ", bounded"), algorithms


def choose_run(path: Path, algorithms: list[str]) -> tuple[int, list[object]] | None:
    """Finds a count of generations that keeps bgolly's best algorithm busy, and its command."""
    count = 16
    while count <= LONGEST_RUN:
        commands = [bgolly(path, count, algorithm, count) for algorithm in algorithms]
        runs = [attempt(*command) for command in commands]
        times = sorted((run.cpu, index) for index, run in enumerate(runs) if run)
        if not times:
            return None
        least, best = times[0]
        if least >= ENOUGH:
            return count, commands[best]
        algorithms = [algorithms[index] for cpu, index in times if cpu < 3 * ENOUGH]
        count *= 4 if least < ENOUGH / 4 else 2
    return None


def lead_on(path: Path, repeats: int) -> tuple[str, float] | None:
    """Returns a file's family, and bgolly's time over ours. It exits if the populations differ."""
    opened = attempt(*lifescope(path, 0))
    if not opened:
        return None
    world = json.loads(opened.output)
    family, algorithms = family_of(world["rule"], world["board"])
    chosen = choose_run(path, algorithms) if world["generation"] == 0 else None
    if not chosen:
        return None
    count, peer = chosen
    programs = [partial(measure, *lifescope(path, count), vectors="avx2"), partial(measure, *peer)]
    ours, theirs = quickest(programs, repeats, turn=0)
    if population(ours) != peer_population(theirs):
        sys.exit(f"{path.name}: the populations differ at generation {count}")
    return family, theirs.cpu / ours.cpu


def collection(repeats: int) -> dict[str, list[float]]:
    """Prints the table, and returns the leads in each family."""
    found: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for path in sorted((GOLLY / "Patterns").rglob("*")):
        is_pattern = path.suffix in (".rle", ".mc", ".gz", ".lif", ".mcl")
        if is_pattern and (result := lead_on(path, repeats)):
            found[result[0]].append((result[1], path.name))
    families = dict(sorted(found.items(), key=lambda item: -len(item[1])))
    print("| Family | Files | Median lead | Worst | Losses |\n|---|--:|--:|---|--:|")
    everything = [result for results in families.values() for result in results]
    for family, results in {**families, "All": everything}.items():
        leads, (worst, name) = [lead for lead, _ in results], min(results)
        median, losses = statistics.median(leads), sum(lead < 1 for lead in leads)
        print(f"| {family} | {len(leads)} | **{median:.1f}** | {worst:.2f}, `{name}` | {losses} |")
    print("\nLosses:", ", ".join(f"`{name}` {it:.2f}" for it, name in sorted(everything) if it < 1))
    return {family: [lead for lead, _ in results] for family, results in families.items()}
