"""Prints the tables of docs/performance.md. Run it through `benches/run`."""

import argparse
from pathlib import Path

from chart import chart
from collection import collection
from figures import SECTIONS
from race import race


def main() -> None:
    """Runs the sections asked for, or all of them."""
    names = ["collection", "race", *(section.__name__ for section in SECTIONS)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(names)}")
    parser.add_argument("--repeats", type=int, default=3, help="turns for each program")
    parser.add_argument("--chart", type=Path, help="where to write the collection's chart, as SVG")
    arguments = parser.parse_args()
    chosen = arguments.sections or names
    if unknown := set(chosen) - set(names):
        parser.error(f"there is no section {unknown.pop()}")
    if "collection" in chosen:
        leads = collection(arguments.repeats)
        if arguments.chart:
            arguments.chart.write_text(chart(leads))
    if "race" in chosen:
        race(arguments.repeats)
    if sections := [section for section in SECTIONS if section.__name__ in chosen]:
        print("\n| What | Measured |\n|---|---|")
        for section in sections:
            for figure in section():
                print("|", " | ".join(figure), "|", flush=True)


if __name__ == "__main__":
    main()
