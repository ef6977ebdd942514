# Uses an installed Python package, given the folder of its virtual environment.
use_python() {
    as_user "$1/bin/python" -W error - <<'END'
import lifescope

acorn = lifescope.load("acorn")
assert acorn.advance(5206).population == 633
assert "data:application/wasm" in acorn.viewer()._repr_html_()
END
    expect_licences "$1"/lib/python*/site-packages/lifescope-*.dist-info/licenses
}

# Installs the wheel with no Rust and runs the package's tests on it, and then builds the sdist.
test_python() {
    install_packages python3-venv
    /usr/bin/python3 -m venv "$home/wheel"
    PATH=/usr/bin:/bin "$home/wheel/bin/pip" install --quiet pytest distributed matplotlib "$packages/$name"-*-abi3-manylinux*.whl
    use_python "$home/wheel"
    "$home/wheel/bin/pytest" --quiet -p no:cacheprovider python/tests

    /usr/bin/python3 -m venv "$home/sdist"
    MATURIN_PEP517_ARGS='--profile dev' "$home/sdist/bin/pip" install --quiet --no-cache-dir "$packages/$name.tar.gz"
    use_python "$home/sdist"
}
