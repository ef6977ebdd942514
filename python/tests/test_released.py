"""The names that have been released. Add to these lists with each release, and never remove."""

import inspect
import pickle

import pytest

import lifescope
from lifescope import Bounds, Findings, Identity, Pattern

ATTRIBUTES = [
    (lifescope, "Bounds Findings Identity Pattern __version__ from_array load search"),
    (Pattern, "population generation rule board name bounds _repr_png_"),
    (Pattern, "__getitem__ __or__ __sub__ __and__ __bool__"),
    (Findings, "soups census samples longest unsettled __add__"),
]

# Each function's positional arguments in order, and then its keyword-only ones.
ARGUMENTS = [
    (lifescope.load, "source", "rule board rules seed density entry coordinates"),
    (lifescope.from_array, "states", "x y rule board"),
    (lifescope.search, "soups", "seed rule symmetry density max_generations"),
    (lifescope.search, "soups", "memory threads client shards"),
    (Pattern.advance, "self generations", "memory threads"),
    (Pattern.identify, "self max_generations", "memory"),
    (Pattern.moved, "self dx dy", ""),
    (Pattern.rotated, "self quarter_turns", ""),
    (Pattern.flipped, "self axis", ""),
    (Pattern.to_array, "self", ""),
    (Pattern.to_text, "self format", ""),
    (Pattern.save, "self path format", ""),
    (Bounds, "x y width height", ""),
    (Findings, "json", ""),
    (
        Identity,
        "",
        "kind sentence name period dx dy speed apgcode lifespan final_population census emits "
        "min_population max_population symmetry heat volatility last_generation last_population",
    ),
]


@pytest.mark.parametrize(("owner", "names"), ATTRIBUTES)
def test_attributes_are_kept(owner, names):
    """Every name is still there."""
    assert [name for name in names.split() if not hasattr(owner, name)] == []


@pytest.mark.parametrize(("function", "positional", "keywords"), ARGUMENTS)
def test_arguments_are_kept(function, positional, keywords):
    """Arguments keep their names and order, and any new one is optional."""
    signature, names = inspect.signature(function), positional.split()
    bound = signature.bind(*names, **{name: name for name in keywords.split()})
    assert all(bound.arguments[name] == name for name in names)


def test_a_stored_pickle_opens():
    """A glider that the release pickled is still a glider."""
    stored = b"clifescope._pattern\nload\n(C\x27x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\ntR."
    assert pickle.loads(stored).identify().name == "glider"
