#!/usr/bin/env bash
# Installs the Python package as a user would, then lints, type-checks and tests all the Python.
# It is built in the dev profile.
set -euo pipefail
cd "$(dirname "$0")/.."

export MATURIN_PEP517_ARGS='--profile dev'
python3 -m venv target/python
source target/python/bin/activate
pip install --quiet '.[dask]' ruff==0.17.8 mypy==2.5.0 pytest matplotlib
ruff check
ruff format --check
mypy
pytest --quiet python/tests
