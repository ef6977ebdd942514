"""Runs the Python examples of docs/surveys.md, with fewer soups and rules."""

import re
from pathlib import Path

import lifescope

MANUAL = (Path(__file__).parents[2] / "docs/surveys.md").read_text(encoding="utf-8")
DENSITIES, SHIPS = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def run(example, old, new):
    """Runs an example with one text changed, and returns its variables."""
    assert old in example
    variables = {}
    exec(example.replace(old, new), variables)
    return variables


def test_ash_density_is_plotted(tmp_path, monkeypatch):
    """In the middle of the range, it is near Flammenkamp's 0.0287. Crowded soups die."""
    monkeypatch.chdir(tmp_path)
    ash = run(DENSITIES, "search(100,", "search(4,")["ash"]
    assert 0.025 < sum(ash[4:10]) / 6 < 0.032 and ash[-1] < 0.001
    assert (tmp_path / "ash-density.png").stat().st_size > 0


def test_the_smallest_ships_are_ships():
    """Each ship moves under its own rule."""
    smallest = run(SHIPS, "< 200", "< 10")["smallest"]
    ships = {rule: ship for rule, ship in smallest.items() if ship}
    assert len(smallest) == 10 and ships
    for rule, ship in ships.items():
        assert ship == ship.with_rule(rule) and ship.identify().kind == "spaceship"


def test_a_search_says_what_it_ruled_out():
    """Life's narrowest symmetric c/3 ship is the turtle."""
    answer = lifescope.find("spaceship", period=3, shift=(0, 1), symmetry="left-right")
    assert answer.patterns[0].name == "turtle"
    assert answer.ruled_out == {"any": 0, "odd_symmetric": 11, "even_symmetric": 10}
    none = lifescope.find("spaceship", period=3, shift=(0, 1), width=5)
    assert none.verdict == "none" and none.partial
