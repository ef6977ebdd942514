"""Patterns, against published figures and NumPy."""

import html
import pickle
import runpy
import signal
import threading
from pathlib import Path

import numpy
import pytest

import lifescope
from lifescope import load


def test_published_figures():
    """Counts and positions are exact at any size."""
    assert load("acorn").advance(5206).population == 633
    glider = load("bo$2bo$3o!")
    far = glider.advance(10**30)
    assert far == glider.moved(10**30 // 4, 10**30 // 4) and far.generation == 10**30
    identity = load("r-pentomino").identify()
    assert (identity.kind, identity.lifespan, identity.census["xq4_153"]) == ("settles", 1103, 6)
    assert "8 blocks" in str(identity)


def test_arrays_step_as_numpy_does():
    """A torus agrees with neighbours counted by rolling an array."""
    cells = numpy.random.default_rng(1).integers(0, 2, (20, 30))
    counts = sum(numpy.roll(cells, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
    expected = (counts == 3) | ((counts == 4) & (cells == 1))
    after = lifescope.from_array(cells, x=-15, y=-10, board="torus:30x20").advance(1)
    assert numpy.array_equal(after.to_array(), expected)


def test_turning_slicing_and_combining():
    """Each operation agrees with the same on an array."""
    acorn = load("acorn")
    array = acorn.to_array()
    assert numpy.array_equal(acorn.rotated().to_array(), numpy.rot90(array, -1))
    assert numpy.array_equal(acorn.flipped("x").to_array(), numpy.fliplr(array))
    assert numpy.array_equal(acorn.flipped("y").to_array(), numpy.flipud(array))
    left, right = acorn[:3, :], acorn[3:, :]
    assert left.population == array[:, :3].sum() and acorn[1, 0] == array[0, 1]
    assert (left | right, acorn - left, acorn & left) == (acorn, right, left)
    assert not left & right and len({acorn, left | right}) == 1


def test_credit_goes_only_with_the_same_cells():
    """A pattern made from several has no part's name or discoverer, and has one rule."""
    glider = load("glider")
    assert "Guy" in glider.moved(5, 5).rotated().to_text()
    for made in (glider | load("block").moved(9, 9), glider - glider[:1, :], glider[:2, :]):
        assert "#" not in made.to_text().replace("#CXRLE", "")
    with pytest.raises(ValueError, match="B36/S23"):
        glider | load("block", rule="HighLife")


@pytest.mark.parametrize("rule", ["B36/S23", "WireWorld", "B3/S23:K40,30*"])
def test_pickles_and_files_keep_everything(rule, tmp_path):
    """The cells, rule, board and generation come back."""
    pattern = load("random:9x9", seed=1, rule=rule).advance(3)
    pattern.save(tmp_path / "saved.mc.gz")
    copies = pickle.loads(pickle.dumps(pattern)), load(tmp_path / "saved.mc.gz")
    for copy in (*copies, load(pattern.to_text())):
        assert copy == pattern and copy.generation == 3
    assert pattern._repr_png_().startswith(b"\x89PNG")


def test_errors_are_ordinary_exceptions(tmp_path):
    """Each kind of fault has its usual exception."""
    with pytest.raises(ValueError, match="glider"):
        load("glidr")
    with pytest.raises(ValueError):
        load("glider").advance(-1)
    with pytest.raises(ValueError, match="whole numbers"):
        lifescope.from_array([[0.5]])
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "missing.rle")
    with pytest.raises(OSError):
        load("glider").save(tmp_path / "missing" / "glider.rle")
    with pytest.raises(MemoryError):
        load("random:20x20", seed=1, rule="Seeds").advance(10**6, memory=1 << 20)


@pytest.mark.parametrize("endless", ["advance", "search"])
def test_long_calls_let_threads_run_and_stop_on_ctrl_c(endless):
    """Another thread can only send the signal if the call has released the interpreter."""
    soup = load("random:300x300", seed=1, rule="B2/S:T300,300")
    calls = {"advance": lambda: soup.advance(10**15), "search": lambda: lifescope.search(10**12)}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
        calls[endless]()


def test_the_example_finds_the_known_collisions():
    """Two gliders are known to make these, among others."""
    found = runpy.run_path(Path(__file__).parents[1] / "examples/two_gliders.py")["outcomes"]()
    assert {"nothing", "1 block", "1 pond", "1 × eater 1", "4 blinkers", "4 beehives"} <= set(found)


def test_remedies_name_keyword_arguments():
    """An error says which argument helps, and never names a flag of the command line."""
    with pytest.raises(ValueError, match='board="infinite"'):
        load("gosper-glider-gun", board="classic")
    with pytest.raises(ValueError, match="rules="):
        load("glider", rule="Nonesuch")
    with pytest.raises(ValueError, match='format="rle"'):
        load("x = 1, y = 1, rule = /2/3\nB!").to_text("cells")


def test_search_finds_a_rule_file(tmp_path):
    """A table that spells out Conway's rule gives Conway's census."""
    any_state = "\n".join(f"var {name}={{0,1}}" for name in "abcdefgh")
    table = "0,1,1,1,0,0,0,0,0,1\n1,1,1,a,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0"
    settings = "n_states:2\nneighborhood:Moore\nsymmetries:permute"
    (tmp_path / "Mine.rule").write_text(f"@RULE Mine\n@TABLE\n{settings}\n{any_state}\n{table}\n")
    found = lifescope.search(5, seed=1, rule="Mine", rules=[tmp_path])
    assert found.census == lifescope.search(5, seed=1).census


def test_an_unusual_live_mark_is_named():
    """A grid of 0 on dashes is refused until `alive` says which is which."""
    with pytest.raises(ValueError, match='alive="0"'):
        load("-0-\n--0\n000")
    assert load("-0-\n--0\n000", alive="0") == load("bo$2bo$3o!")


def test_the_viewer_holds_all_that_it_needs(monkeypatch, tmp_path):
    """A notebook's viewer has the program and the cells inside it, and is otherwise a picture."""
    monkeypatch.setattr("importlib.resources.files", lambda _: tmp_path)
    viewer = load("#C </lifescope-viewer>\nx = 3, y = 3\nbo$2bo$3o!").viewer()
    assert viewer._repr_html_() is None
    assert viewer._repr_png_().startswith(b"\x89PNG")
    (tmp_path / "viewer.js").write_text("theScript()")
    (tmp_path / "viewer_bg.wasm").write_bytes(b"\0asm")
    page = html.unescape(viewer._repr_html_())
    assert all(part in page for part in ["theScript()", "base64,AGFzbQ==", "bo$2bo$3o!"])
    assert page.count("</lifescope-viewer>") == 1
    # A notebook that is not trusted keeps only what is outside the frame.
    outside = viewer._repr_html_().partition("<iframe")[0]
    assert 'src="data:image/png;base64,iVBOR' in outside


@pytest.mark.parametrize(
    "rule", ["B2/S34H", "B45/S34567L", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"]
)
def test_turning_suits_the_grid(rule):
    """On any grid, turning and then running is the same as running and then turning."""
    soup = load("random:8x8", seed=1, rule=rule).moved(4, 2)
    for turn in (lambda it: it.rotated(), lambda it: it.rotated(2), lambda it: it.flipped("y")):
        assert turn(soup).advance(2) == turn(soup.advance(2)) != soup.advance(2)


def test_notices_are_warnings(caplog):
    """A text that may be cut short is not opened in silence."""
    load("x = 3, y = 3\nbo$2bo")
    assert [(it.levelname, "cut short" in it.message) for it in caplog.records] == [
        ("WARNING", True)
    ]


def test_a_stored_pickle_opens():
    """A glider that version 0.1.0 pickled is still a glider."""
    stored = b"clifescope._pattern\nload\n(C\x27x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\ntR."
    assert pickle.loads(stored).identify().name == "glider"
