"""Compares Lifescope with bgolly, cell for cell, on seeded soups and on Golly's own patterns.

Usage: compare_with_golly.py PROGRAM. It needs Debian's `golly`, and exits 1 on any difference.
"""

import base64
import json
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

GOLLY = Path("/usr/share/golly")
RULES = f"{GOLLY}/Rules/"

BOARDS = [
    *["", ":P37,29", ":P0,30", ":T37,29", ":T64,32", ":T0,30", ":T31,0", ":T37+5,29", ":T37,29-4"],
    *[":K38*,29", ":K37,30*", ":K38*+1,29", ":K37,30*+1", ":C37,29", ":S31"],
]
LONG_RANGE_BOARDS = ["", ":P37,29", ":T37,29", ":T64,32"]

# For each of bgolly's algorithms, rules and their numbers of states.
FAMILIES = {
    "QuickLife": dict.fromkeys(
        [
            *["B3/S23", "B36/S23", "B3678/S34678", "B2/S", "B2/S34H", "B13/S012V", "W30"],
            *["B0123478/S34678", "B013/S0145", "B02/S3H", "B3/S2-i34q", "B2ce3-ck/S1e23-a4twz"],
            "MAP" + base64.b64encode(b"\x16" + random.Random(1).randbytes(63)).decode()[:86],
        ],
        2,
    ),
    "Generations": {"/2/3": 3, "345/2/4": 4, "2-a3/2ek4w/5": 5, "34/2/4H": 4, "12/2/20V": 20},
    "Larger than Life": {
        "R3,C0,M1,S14..25,B14..19,NM": 2,
        "R2,C4,M0,S2..5,B3..4,NN": 4,
        "R4,C3,M1,S15..30,B18..25,NC": 3,
    },
    "JvN": {"JvN29": 29, "Nobili32": 32, "Hutton32": 32},
    "RuleLoader": {"LifeHistory": 7, "WireWorld": 4, "Langtons-Loops": 8, "Banks-I": 2, "Codd": 8},
}


@dataclass(frozen=True)
class Case:
    """A file to run, and the algorithms of bgolly's to try on it."""

    label: str
    path: Path
    generations: int
    algorithms: tuple[str, ...]


def soup(rule: str, states: int, seed: str) -> str:
    """Returns RLE for random cells that reach every edge of a bounded board."""
    chance = random.Random(seed)
    size = re.search(r":\w(\d+)[^,]*(?:,(\d+))?", rule)
    width, height = (int(size[1]) or 25, int(size[2] or size[1]) or 25) if size else (25, 25)
    letters = [prefix + chr(letter) for prefix in ("", "p") for letter in range(65, 89)]
    marks = ["b", "o"] if states == 2 else [".", *letters[: states - 1]]
    weights = [2 * states, 2 * states] + [1] * (states - 2)
    rows = ("".join(chance.choices(marks, weights, k=width)) for _ in range(height))
    return (
        f"#CXRLE Pos={-(width // 2)},{-(height // 2)}\n"
        f"x = {width}, y = {height}, rule = {rule}\n" + "$\n".join(rows) + "!\n"
    )


def soup_cases(folder: Path) -> list[Case]:
    """Writes a soup for each rule on each board that Golly has for it."""
    cases: list[Case] = []
    for algorithm, rules in FAMILIES.items():
        for rule, states in rules.items():
            for board in LONG_RANGE_BOARDS if algorithm == "Larger than Life" else BOARDS:
                path = folder / f"soup-{len(cases)}.rle"
                path.write_text(soup(rule + board, states, rule + board))
                cases.append(Case(rule + board, path, 21 + len(cases) % 20, (algorithm,)))
    return cases


def collection_cases() -> list[Case]:
    """Lists the patterns of Golly's collection that bgolly can read."""
    algorithms = ("QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "RuleLoader")
    is_pattern = re.compile(r"\.(rle|mc|lif|mcl)(\.gz)?$").search
    paths = sorted(path for path in (GOLLY / "Patterns").rglob("*") if is_pattern(path.name))
    return [Case(path.name, path, 4, algorithms) for path in paths]


def output(*command: str | Path | int) -> subprocess.CompletedProcess[str]:
    """Runs a command, and keeps what it prints."""
    return subprocess.run([str(word) for word in command], capture_output=True, text=True)


def rows_of(rle: str) -> list[str]:
    """Decodes RLE into rows of marks, with the same marks for two states as for many."""
    data = "".join(line for line in rle.splitlines() if not line.startswith(("#", "x ")))
    runs = re.findall(r"(\d*)([p-y]?[^\d])", data.split("!")[0])
    text = "".join(int(count or 1) * mark for count, mark in runs)
    return [row.rstrip(".") for row in text.replace("b", ".").replace("o", "A").split("$")]


def compare(program: str, case: Case, scratch: Path) -> str | None:
    """Runs a case in both programs, and says how they differ, if they do."""
    run = [program, "run", "--rules", RULES, "--threads", "1"]
    ours = output(*run, case.path, "-g", case.generations, "--json")
    if ours.returncode != 0:
        return f"refused: {ours.stderr}"
    found = json.loads(ours.stdout)
    bounds = found["bounds"] or {"width": 0, "height": 0}
    is_small = bounds["width"] * bounds["height"] < 4_000_000
    saving = ["-o", str(scratch)] if is_small else []
    for algorithm in case.algorithms:
        flags = ["-a", algorithm, "-s", RULES, "-m", str(found["generation"]), *saving]
        theirs = output("bgolly", *flags, case.path)
        if counts := re.findall(r"^(\d+): (\d+)$", theirs.stdout.replace(",", ""), re.MULTILINE):
            if int(counts[0][0]) + case.generations != found["generation"]:
                return f"ended at generation {found['generation']}"
            if (population := int(counts[-1][1])) != found["population"]:
                return f"{found['population']} cells, where bgolly has {population}"
            if not is_small:
                return None
            cells = output(*run, case.path, "-g", case.generations).stdout
            return None if rows_of(cells) == rows_of(scratch.read_text()) else "other cells"
    return "bgolly did not run it"


def compare_saved(program: str, rule: str, algorithm: str, folder: Path) -> str | None:
    """Checks that bgolly opens our RLE and Macrocell with the same cells in the same place."""
    start, ours = folder / "start.rle", {}
    start.write_text(soup(rule, 2, rule))
    for name in ("saved.rle", "saved.mc"):
        saved = output(program, "run", start, "-g", 50, "-o", folder / name, "--json").stdout
        copy = folder / f"copy-of-{name}.mc"
        output("bgolly", "-a", algorithm, "-s", RULES, "-m", 50, "-o", copy, folder / name)
        ours[name] = output(program, "run", copy, "--json").stdout == saved != ""
    return None if all(ours.values()) else f"moved or changed in bgolly: {ours}"


def main() -> int:
    """Runs every comparison, and lists the differences."""
    program = sys.argv[1]
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(2) as pool:
        folder = Path(name)
        cases = soup_cases(folder) + collection_cases()
        scratches = (folder / f"result-{index}.rle" for index in range(len(cases)))
        faults = pool.map(lambda case, scratch: compare(program, case, scratch), cases, scratches)
        results = [(case.label, fault) for case, fault in zip(cases, faults, strict=True)]
        saved = {"B3/S23": "HashLife", "B36/S23:T41,30": "HashLife", "345/2/4": "Generations"}
        results += [(rule, compare_saved(program, rule, saved[rule], folder)) for rule in saved]
    failures = [f"{label}: {fault}" for label, fault in results if fault]
    print(
        *failures, f"{len(results) - len(failures)} of {len(results)} agree with bgolly", sep="\n"
    )
    return 1 if failures or len(results) < 600 else 0


if __name__ == "__main__":
    sys.exit(main())
