"""Races `lifescope run`, with no flags, against the faster of bgolly and lifelib."""

import math
import subprocess
import sys
from dataclasses import dataclass
from functools import partial

from programs import (
    DEMONOID,
    Run,
    bgolly,
    lifelib,
    lifescope,
    measure,
    pattern,
    peer_population,
    population,
    quickest,
)


@dataclass(frozen=True)
class Work:
    """A pattern to run, and how each peer runs it best."""

    label: str
    source: str
    generations: int
    algorithm: str
    step: int
    lifelib: str = ""
    rule: str = "B3/S23"


BOSCO = "R5,C0,M1,S34..58,B34..45,NM:T512,512"
PROPAGATOR = "linear-propagator-p237228340.mc.gz"
WORK = [
    Work("Torus 256²", "256", 4096, "HashLife", 0, rule="B3/S23:T256,256"),
    Work("Torus 2048²", "2048", 512, "QuickLife", 0, rule="B3/S23:T2048,2048"),
    Work("Torus 8192²", "8192", 128, "QuickLife", 0, rule="B3/S23:T8192,8192"),
    Work("Torus 1999², odd count", "1999", 499, "QuickLife", 0, rule="B3/S23:T1999,1999"),
    Work("Soup 1024²", "1024", 2**15, "QuickLife", 2**15, "tiles"),
    Work("Soup 2048²", "2048", 2**15, "QuickLife", 2**15, "tiles"),
    Work("Soup 1000²", "1000", 30010, "QuickLife", 30010, "tiles"),
    Work("Lidka", "lidka-predecessor.rle", 30000, "QuickLife", 30000, "tiles"),
    Work("Turing machine", "Turing-Machine-3-state.rle", 2**16, "HashLife", 2**10, "hash"),
    Work("Metapixel galaxy", "metapixel-galaxy.mc.gz", 2**20, "HashLife", 2**14, "hash"),
    Work("Metacatacryst", "metacatacryst.mc", 2**32, "HashLife", 2**32, "hash"),
    Work("Unlimited novelty", "unlimited-novelty.mc", 2**15, "HashLife", 2**10, "hash"),
    Work("Linear propagator", PROPAGATOR, 2**23, "HashLife", 2**17, "stream"),
    Work("Demonoid", DEMONOID, 2**22, "HashLife", 2**17, "stream"),
    Work("Loafer gun", "loafer-gun-p8388608-linear.mc.gz", 2**23, "HashLife", 2**17, "stream"),
    Work("Day & Night 1024²", "1024", 4096, "QuickLife", 4096, rule="B3678/S34678"),
    Work("Brian's Brain 256²", "256", 1024, "Generations", 16, rule="/2/3"),
    Work("Isotropic (tlife) 1024²", "1024", 4096, "QuickLife", 4096, rule="B3/S2-i34q"),
    Work("Larger than Life 512²", "512", 512, "Larger than Life", 512, rule=BOSCO),
    Work("Wireworld primes", "primes.mc", 2**20, "RuleLoader", 2**14),
]


def forced(command: list[object], engine: str, automatic: float) -> Run:
    """Runs a forced engine, but stops it once it is plainly slower than the automatic choice."""
    limited = ["timeout", 0.05 + 1.5 * automatic, *command, "--engine", engine]
    try:
        return measure("sh", "-c", '"$@" 2>&-', "sh", *limited)
    except subprocess.CalledProcessError:
        return Run(math.inf, math.inf, "")


def race(repeats: int) -> None:
    """Prints the table. It exits if two populations differ."""
    print("| Work | Generations | bgolly | lifelib | Lifescope | Lead | AVX2 lead | Choice |")
    print("|---" + "|--:" * 7 + "|")
    for work in WORK:
        path, count = pattern(work.source, work.rule), work.generations
        command = lifescope(path, count)
        first = measure(*command).wall
        programs = [
            partial(measure, *command),
            partial(measure, *command, vectors="avx2"),
            partial(forced, command, "dense", first),
            partial(forced, command, "hashlife", first),
            partial(measure, *bgolly(path, count, work.algorithm, work.step)),
        ]
        if work.lifelib:
            programs.append(partial(lifelib, path, count, work.lifelib))
        if work.lifelib == "tiles":
            programs.append(partial(lifelib, path, count, "tiles-avx2"))
        ours, narrow, dense, hashlife, *all_peers = quickest(programs, repeats)
        counts = {population(ours), population(narrow), *map(peer_population, all_peers)}
        if len(counts) > 1:
            sys.exit(f"{work.label}: the populations differ: {counts}")
        peers = all_peers[:2]
        lead = min(peer.cpu for peer in peers) / ours.cpu
        narrow_lead = min(all_peers[0].cpu, all_peers[-1].cpu) / narrow.cpu
        rival = min(dense.cpu, hashlife.cpu)
        times = [f"{1000 * run.cpu:,.0f}" for run in peers] + [""] * (2 - len(peers))
        cells = [work.label, f"{count:,}", *times, f"{1000 * ours.cpu:,.1f}", f"**{lead:.1f}**"]
        cells += [f"{narrow_lead:.1f}", f"{ours.cpu / rival:.2f}" if rival < 1e9 else "< 0.7"]
        print("|", " | ".join(cells), "|", flush=True)
