"""Cells, objects and copies, and errors in Python's terms."""

import zipfile

import numpy
import pytest

import lifescope
from lifescope import from_cells, load

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def test_cells_go_in_and_out():
    """Lists, arrays and states all come back where they were."""
    glider = load("bo$2bo$3o!")
    assert list(glider) == glider.cells() == GLIDER
    assert from_cells(numpy.array(GLIDER)) == load(GLIDER) == from_cells(GLIDER * 2) == glider
    assert (1, 0) in glider and (0, 0) not in glider
    brain = from_cells([(0, -5, 2), (10**12, 3, 1), (4, 4, 0)], rule="/2/3")
    assert brain.states() == {(0, -5): 2, (10**12, 3): 1}
    assert from_cells(brain.states(), rule="/2/3") == brain


def test_exclusive_or_and_another_rule():
    """`^` agrees with sets, and a new rule is the one that runs."""
    blinker = load("3o!")
    assert set(blinker ^ blinker.advance(1)) == set(blinker) ^ set(blinker.advance(1))
    assert blinker.with_rule("B2/S").advance(1) == load("3o!", rule="B2/S").advance(1)
    assert blinker.with_rule("HighLife:T20,20").board == "torus:20x20"


def test_objects_are_those_of_the_census():
    """The R-pentomino's ash is its 25 published objects, and an oscillator in pieces is one."""
    ash = load("r-pentomino").advance(1200).moved(10**30, 0)
    objects = ash.objects()
    assert len(objects) == 25 and sum(it.population for it in objects) == ash.population
    assert all(not it - ash for it in objects)
    assert len(load("2ob2o$2ob2o!").objects()) == 2
    assert all(len(load("pentadecathlon").advance(n).objects()) == 1 for n in range(15))
    across_edge = from_cells([(-5, 0), (-5, 1), (4, 0), (4, 1)], board="torus:10x10")
    assert across_edge.objects() == [across_edge]


def test_copies_are_found_and_replaced():
    """The ash has 6 gliders and 8 blocks, and a replacement turns with what it replaces."""
    ash, glider, block = load("r-pentomino").advance(1200), load(GLIDER), load("2o$2o!")
    assert len(ash.matches(glider, phases=4)) == 6 and len(ash.matches(block)) == 8
    assert ash.replaced(glider, from_cells([]), phases=4).population == 116 - 30
    turned = glider.rotated().flipped().moved(7, 9)
    assert turned.matches(glider) == [turned] and not turned.matches(glider, turned=False)
    assert turned.replaced(glider, glider.advance(40)) == turned.advance(40)
    assert [len(load("3o$3o!").matches(block, margin=n)) for n in (0, 1)] == [2, 0]


def test_all_the_patterns_of_a_zip_are_loaded(tmp_path, caplog):
    """A bad entry is left out with a warning."""
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.rle", "3o!")
        archive.writestr("b.rle", "x = 1, y = 1, rule = B9/S\no!")
        archive.writestr("c.rle", "x = 1, y = 1\no!\nx = 2, y = 1\n2o!")
    patterns = lifescope.load_all(tmp_path)
    found = {label.rpartition("/")[2]: it.population for label, it in patterns.items()}
    assert found == {"a.rle": 3, "c.rle:1": 1, "c.rle:3": 2} and "b.rle" in caplog.text


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: load([[0, 1], [1, 0]]), TypeError, "from_array"),
        (lambda: load("glider", rule=3), TypeError, "rule must be a string"),
        (lambda: load("random:8x8", seed=-1), ValueError, "seed cannot be negative"),
        (lambda: from_cells([1, 2]), TypeError, "a cell must be"),
        (lambda: load("glider")[4], TypeError, "advance"),
        (lambda: load("glider").advance(1e3), TypeError, "generations must be an integer"),
        (lambda: load("glider").matches("block"), TypeError, "must be a Pattern"),
        (lambda: lifescope.Pattern("3o!"), TypeError, "lifescope.load"),
        (lambda: lifescope.search(1e6), TypeError, "soups must be an integer"),
        (lambda: lifescope.find("spaceship", period="4", shift=(0, 2)), TypeError, "period"),
    ],
)
def test_errors_name_the_argument(call, error, words):
    """No message comes from the compiled part's plumbing."""
    with pytest.raises(error, match=words):
        call()
