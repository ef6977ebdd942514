"""Runs Lifescope and its peers as whole processes, and measures them."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

LIFESCOPE = "target/release/lifescope"
PEERS = Path("target/peers")
GOLLY = Path("/usr/share/golly")
DEMONOID = "demonoid-c512-hashlife-friendly.mc.gz"

LIFELIB_HASHLIFE = """
import lifelib, sys, time
tree = lifelib.load_rules("b3s23").lifetree(n_layers=int(sys.argv[3]), memory=4000)
before = time.process_time()
count = tree.load(sys.argv[1])[int(sys.argv[2])].population
print(count, time.process_time() - before)
"""


@dataclass(frozen=True)
class Run:
    """What one run took, and what it printed."""

    cpu: float
    wall: float
    output: str


def measure(*command: object, vectors: str = "") -> Run:
    """Runs a command, which must succeed."""
    words = [str(word) for word in command]
    environment = {**os.environ, "LIFESCOPE_VECTORS": vectors}
    started = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=environment) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(status, words)
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, output)


def quickest(programs: Sequence[Callable[[], Run]], rounds: int, turn: float = 0.5) -> list[Run]:
    """Returns each program's least times. They take turns, as a machine's speed drifts, and a short
    one runs several times in a turn of so many seconds."""
    runs: list[list[Run]] = [[] for _ in programs]
    for _ in range(rounds):
        for program, done in zip(programs, runs, strict=True):
            done.append(program())
            done += [program() for _ in range(min(8, int(turn / done[-1].wall)))]
    return [
        Run(min(it.cpu for it in done), min(it.wall for it in done), done[0].output)
        for done in runs
    ]


def peak_megabytes(*command: object) -> float:
    """Returns a command's peak resident memory."""
    report = PEERS / "memory.txt"
    measure("/usr/bin/time", "--format=%M", f"--output={report}", *command)
    return int(report.read_text()) * 1024 / 1e6


def lifescope(path: Path, generations: int, *options: object) -> list[object]:
    """Returns the command that advances a pattern, on one thread unless `options` say otherwise."""
    threads = [] if "--threads" in options else ["--threads", 1]
    rules = ["--rules", GOLLY / "Rules"]
    return [LIFESCOPE, "run", path, "-g", generations, "--json", *rules, *threads, *options]


def population(run: Run) -> int:
    """Reads the population from Lifescope's JSON."""
    return int(json.loads(run.output)["population"])


def bgolly(path: Path, generations: int, algorithm: str, step: int = 0) -> list[object]:
    """Returns the command that advances a pattern in Golly."""
    options = ["-M", 4000, "-s", f"{GOLLY}/Rules/", *(["-i", step] if step else [])]
    return ["bgolly", "-a", algorithm, "-m", generations, *options, path]


def lifelib(path: Path, generations: int, engine: str) -> Run:
    """Runs lifelib's tiles, or its HashLife or StreamLife with Python's start-up left out."""
    if engine in ("tiles", "tiles-avx2"):
        return measure(PEERS / f"bin/lifelib-{engine}", path, generations)
    layers = -1 if engine == "stream" else 1
    run = measure(sys.executable, "-c", LIFELIB_HASHLIFE, path, generations, layers)
    *_, count, seconds = run.output.split()
    return Run(float(seconds), run.wall, count)


def peer_population(run: Run) -> int:
    """Reads the population that a peer printed last."""
    return int(run.output.split()[-1].replace(",", ""))


def pattern(name: str, rule: str = "B3/S23") -> Path:
    """Finds one of Golly's patterns, or writes a half-full square soup whose side is `name`."""
    if not name.isdigit():
        return next((GOLLY / "Patterns").rglob(name))
    path = PEERS / ("".join(c if c.isalnum() else "-" for c in f"{name} {rule}") + ".rle")
    if not path.exists():
        measure(LIFESCOPE, "run", f"random:{name}x{name}", "--seed", 1, "--rule", rule, "-o", path)
    return path
