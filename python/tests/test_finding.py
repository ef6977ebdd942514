"""Finding patterns, a wiki's figures, and Catagolue's soups."""

import pytest

import lifescope


def test_finds_each_kind():
    """The known answers come back as patterns."""
    glider = lifescope.find("spaceship", period=4, shift=(1, 1), box=(4, 4)).patterns[0]
    assert glider.identify().name == "glider"
    assert len(lifescope.find("still-life", cells=8, all=True).patterns) == 9
    assert lifescope.find("oscillator", period=3, box=(5, 5)).verdict == "none"
    parent = lifescope.find("parent", glider).patterns[0]
    assert (parent.advance(1).to_array() == glider.to_array()).all()
    with pytest.raises(ValueError, match="faster than light"):
        lifescope.find("spaceship", period=1, shift=(2, 0), box=(4, 4))


def test_no_option_is_ignored():
    """An option that does not apply is refused, and a list serves as a pair."""
    with pytest.raises(ValueError, match="takes no rule"):
        lifescope.find("parent", lifescope.load("glider"), rule="B2/S")
    with pytest.raises(ValueError, match="takes no box"):
        lifescope.find("still-life", cells=8, box=(2, 2))
    with pytest.raises(ValueError, match="negative"):
        lifescope.find("oscillator", period=-2, box=(4, 4))
    assert lifescope.find("spaceship", period=4, shift=[1, 1], box=[4, 4]).verdict == "found"


def test_gives_a_wikis_figures():
    """The glider's mod and least rule are as published."""
    glider = lifescope.load("glider").identify()
    assert (glider.mod, glider.min_rule) == (2, "B3aijn/S2ae3jnr")
    assert glider.infobox.startswith("{{Spaceship")


def test_runs_catagolues_soups():
    """Soup k_test613 is known to leave a pulsar."""
    findings = lifescope.search(14, root="k_test6")
    pulsar = lifescope.load("pulsar").identify().apgcode
    assert findings.samples[pulsar] == ["catagolue:C1:k_test613"]
    assert f"\n{pulsar} 13\n" in findings.haul


def test_a_synthesis_makes_its_pattern() -> None:
    """Three gliders make a pentadecathlon, and no two do."""
    wanted = lifescope.load("pentadecathlon")
    (gliders,) = lifescope.find("synthesis", wanted).patterns
    assert gliders.population == 15
    assert gliders.advance(600).identify().name == "pentadecathlon"
    assert lifescope.find("synthesis", wanted, gliders=2).verdict == "none"
