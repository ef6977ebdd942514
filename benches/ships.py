"""Times the search for ships beside qfind: `python3 benches/ships.py LIFESCOPE QFIND`."""

import json
import resource
import subprocess
import sys
import time

# The period, the rows moved and the whole width of ships with left-right symmetry.
PROBLEMS = [(4, 1, 14), (4, 1, 16), (5, 2, 15), (5, 1, 15), (10, 1, 10), (7, 2, 14), (7, 2, 16)]


def timed(program: str, arguments: str) -> tuple[str, float, float]:
    """Runs a program, and returns what it printed, its CPU seconds and its seconds on the clock."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    out = subprocess.check_output([program, *arguments.split()], text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return out, cpu, time.monotonic() - start


def main(lifescope: str, qfind: str) -> None:
    """Prints a row of a table for each problem, and fails if the verdicts differ."""
    for period, rows, width in PROBLEMS:
        ours = f"find spaceship --period {period} --shift 0,{rows} --width {width}"
        ours += " --symmetry left-right --json --threads"
        out, cpu, one_thread = timed(lifescope, f"{ours} 1")
        two_threads = timed(lifescope, f"{ours} 2")[2]
        parity = "odd" if width % 2 else "even"
        theirs = f"-v {rows}c/{period} -w {(width + 1) // 2} -s {parity} -t 1 -f 1"
        their_out, their_cpu, _ = timed(qfind, f"{theirs} --disable-subperiod --dump-mode disabled")
        verdict = json.loads(out)["verdict"]
        if (verdict == "none") != ("0 spaceships found" in their_out):
            sys.exit(f"the verdicts differ for {ours}")
        figures = f"{cpu:.2f} | {their_cpu:.2f} | {cpu / their_cpu:.2f}"
        speed_up = one_thread / two_threads
        print(
            f"| {rows}c/{period} | {width} | {verdict} | {figures} | {speed_up:.2f} |", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
