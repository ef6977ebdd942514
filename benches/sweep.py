"""Runs `identify` and `render` on every pattern in a folder, under a cap on memory and with a
Ctrl-C. It fails if one aborts, or is slow to stop.

Usage: python3 benches/sweep.py FOLDER [--rules FOLDER] [--after SECONDS] [--program PATH]
"""

import argparse
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from programs import LIFESCOPE

CAP = 1_000_000_000
MOST_SECONDS_TO_STOP = 2.0
# A program that has not stopped after so many seconds is killed.
PATIENCE = 30.0
ENDINGS = {".rle", ".mc", ".lif", ".life", ".mcl", ".cells", ".gz", ".zip", ".png", ".txt"}
VERDICTS = {0: "finished", 1: "refused", 130: "stopped"}


@dataclass(frozen=True)
class Ending:
    """How a command ended, how long after Ctrl-C, and the first line of its messages."""

    verdict: str
    seconds_to_stop: float
    message: str


def cap_memory() -> None:
    """Limits the address space of the process that is about to start."""
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def interrupt(command: list[str], after: float) -> Ending:
    """Runs a command under the cap, and sends Ctrl-C if it lasts more than `after` seconds."""
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap_memory
    ) as child:
        signalled = None
        for seconds, next_signal in ((after, signal.SIGINT), (PATIENCE, signal.SIGKILL)):
            try:
                child.communicate(timeout=seconds)
            except subprocess.TimeoutExpired:
                signalled = signalled or time.perf_counter()
                child.send_signal(next_signal)
            else:
                break
        messages = child.communicate()[1].decode(errors="replace").splitlines()
    seconds_to_stop = time.perf_counter() - signalled if signalled else 0.0
    verdict = VERDICTS.get(child.returncode, "ABORTED")
    if seconds_to_stop > MOST_SECONDS_TO_STOP:
        verdict = "SLOW"
    faults = (line for line in messages if not line.startswith("note:"))
    return Ending(verdict, seconds_to_stop, next(faults, ""))


def main() -> int:
    """Prints each command that was refused or went wrong, and then the counts."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rules", type=Path, help="a folder of rule files")
    parser.add_argument("--after", type=float, default=2.0, help="the seconds before Ctrl-C")
    parser.add_argument("--program", default=LIFESCOPE)
    arguments = parser.parse_args()
    files = sorted(it for it in arguments.folder.rglob("*") if it.suffix.lower() in ENDINGS)
    rules = ["--rules", str(arguments.rules)] if arguments.rules else []
    verdicts: Counter[str] = Counter()
    slowest = 0.0
    with tempfile.TemporaryDirectory() as output:
        jobs = {
            "identify": ["identify"],
            "PNG": ["render", "-o", f"{output}/picture.png"],
            "GIF": ["render", "-o", f"{output}/picture.gif"],
        }
        for file in files:
            for name, words in jobs.items():
                ending = interrupt([arguments.program, *words, str(file), *rules], arguments.after)
                verdicts[ending.verdict] += 1
                slowest = max(slowest, ending.seconds_to_stop)
                if ending.verdict not in ("finished", "stopped"):
                    seconds = f"{ending.seconds_to_stop:.1f} s"
                    print(ending.verdict, name, file, seconds, ending.message, flush=True)
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    print(f"{len(files)} files: {counts}. The slowest stopped {slowest:.2f} s after Ctrl-C.")
    return int(not files or verdicts["ABORTED"] + verdicts["SLOW"] > 0)


if __name__ == "__main__":
    sys.exit(main())
