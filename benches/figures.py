"""The other figures: threads, memory, start-up, search, identify, reading and the window."""

import subprocess
from collections.abc import Iterator
from functools import partial

from programs import (
    DEMONOID,
    LIFESCOPE,
    PEERS,
    Run,
    bgolly,
    lifelib,
    lifescope,
    measure,
    pattern,
    peak_megabytes,
    population,
    quickest,
)

# What is measured, and the result.
Figure = tuple[str, str]


def compared(*commands: list[object], rounds: int = 3) -> list[Run]:
    """Returns the least times of some commands, which take turns."""
    return quickest([partial(measure, *command) for command in commands], rounds)


def timed(*command: object) -> Run:
    """Returns the least times of a few runs of a command."""
    return compared(list(command))[0]


def threads() -> Iterator[Figure]:
    """Compares the wall time on two threads with that on one."""
    torus = pattern("4096", "B3/S23:T4096,4096")
    jobs = [
        ("a 4096² torus", lifescope(torus, 4096, "--threads")),
        ("a 4096² soup on the plane", lifescope(pattern("4096"), 2**13, "--threads")),
        ("the metacatacryst", lifescope(pattern("metacatacryst.mc"), 2**32, "--threads")),
        ("the metapixel galaxy", lifescope(pattern("metapixel-galaxy.mc.gz"), 2**20, "--threads")),
        ("a Demonoid", lifescope(pattern(DEMONOID), 2**21, "--threads")),
        ("a colony of Evoloops", lifescope(pattern("Evoloop.rle"), 2**14, "--threads")),
        ("`search`", [LIFESCOPE, "search", "--soups", 20_000, "--seed", 1, "--threads"]),
    ]
    for label, command in jobs:
        one, two = compared([*command, 1], [*command, 2], rounds=3)
        gain = one.wall / two.wall
        yield f"Two threads on {label}", f"{gain:.2f} times as fast"


def memory() -> Iterator[Figure]:
    """Measures the peak memory of a large board, and the cost of a tight budget."""
    torus = pattern("8192", "B3/S23:T8192,8192")
    ours = peak_megabytes(*lifescope(torus, 128))
    theirs = peak_megabytes(*bgolly(torus, 2, "QuickLife"))
    yield "Peak memory, 8192² torus", f"{ours:.0f} MB; bgolly {theirs:.0f} MB"
    free = lifescope(pattern("metacatacryst.mc"), 2**32)
    tight = [*free, "--memory", "128M"]
    slow, fast = compared(tight, free, rounds=2)
    assert population(slow) == population(fast)
    result = f"{peak_megabytes(*tight):.0f} MB, and {slow.cpu / fast.cpu:.2f} times the time"
    yield "Metacatacryst with `--memory 128M`", result


def small_jobs() -> Iterator[Figure]:
    """Measures start-up, and skipping the cycles of a torus."""
    glider, ash = PEERS / "glider.rle", PEERS / "ash.rle"
    measure(LIFESCOPE, "run", "glider", "-o", glider)
    commands = [LIFESCOPE, "run", glider, "-g", 4], bgolly(glider, 4, "QuickLife")
    ours, theirs = (1000 * run.wall for run in compared(*commands, rounds=20))
    yield "Four generations of a glider", f"{ours:.1f} ms; bgolly {theirs:.1f} ms"
    measure(*lifescope(pattern("1024", "B3/S23:T1024,1024"), 50_000, "-o", ash))
    seconds = timed(*lifescope(ash, 10**12)).cpu
    yield "A settled 1024² torus, to generation 10¹²", f"{1000 * seconds:.0f} ms"


def series() -> Iterator[Figure]:
    """Measures a run that writes the figures of every generation."""
    acorn = pattern("acorn.lif")
    command = lifescope(acorn, 100_000, "--series", PEERS / "series.csv")
    ours, theirs = compared(command, bgolly(acorn, 100_000, "QuickLife", 1))
    result = f"{theirs.cpu / ours.cpu:.1f} times as fast as `bgolly -i 1`"
    peak = peak_megabytes(*command)
    yield "A series of 100,000 rows for the acorn", f"{result}, in {peak:.0f} MB"


def analysis() -> Iterator[Figure]:
    """Measures `identify` and `search`."""
    lidka = pattern("lidka-predecessor.rle")
    for name in ["acorn", "diehard", "gosper-glider-gun", lidka]:
        seconds = timed(LIFESCOPE, "identify", name).cpu
        label = "Lidka" if name == lidka else name
        yield f"`identify` {label}", f"{1000 * seconds:.0f} ms"
    search = partial(measure, LIFESCOPE, "search", "--soups", 50_000, "--seed", 1, "--threads", 1)
    ours, unit = quickest([search, partial(lifelib, lidka, 30000, "tiles")], 3)
    rate = 50_000 / ours.cpu
    yield "`search` on one thread", f"{rate:,.0f} soups a second"
    yield "The same, in the time that lifelib runs Lidka", f"{rate * unit.cpu:.0f} soups"


def reading() -> Iterator[Figure]:
    """Measures reading RLE at two sizes, ten times apart."""
    for side in ("4096", "12953"):
        path = pattern(side)
        command, size = lifescope(path, 0), path.stat().st_size / 1e6
        ours, theirs = timed(*command).cpu, measure(*bgolly(path, 0, "QuickLife")).cpu
        result = f"{size / ours:.0f} MB/s in {peak_megabytes(*command):.0f} MB"
        yield (
            f"Reading {size:.0f} MB of RLE",
            f"{result}; bgolly {size / theirs:.0f} MB/s",
        )


def inside(package: str, *arguments: object, vectors: str = "") -> Iterator[Figure]:
    """Runs a package's own benchmark, which prints a name, a value and a unit on each line."""
    command = ["cargo", "bench", "--quiet", "--package", package, "--bench", "*"]
    subprocess.run([*command, "--no-run"], check=True)
    lines = measure(*command, "--", *arguments, vectors=vectors).output.splitlines()
    for line in lines:
        name, value, unit = line.split("\t")
        yield name, f"{value} {unit}".replace(" %", "%")


def circuit() -> Iterator[Figure]:
    """Compares dense stepping with the bare circuit."""
    for vectors in ("", "avx2"):
        yield from inside("lifescope-core", vectors=vectors)


def finding() -> Iterator[Figure]:
    """Races `find` against rlifesrc."""
    yield from inside("lifescope-find")


def window() -> Iterator[Figure]:
    """Measures the window's memory, its frames, and how soon it opens."""
    yield from inside("lifescope-workbench", pattern("metapixel-galaxy.mc.gz"))
    launches = [measure(".ci/window.sh", LIFESCOPE, "--launch-time") for _ in range(3)]
    first = min(int(launch.output) for launch in launches)
    yield "The window's first frame, under Xvfb with no GPU", f"{first} ms"


SECTIONS = [circuit, threads, memory, small_jobs, series, analysis, reading, finding, window]
