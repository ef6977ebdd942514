#!/usr/bin/env bash
# Checks the optimised builds that go into packages, which .ci/run leaves out. Run it after that.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/web.sh --release
.ci/python.sh --release
cargo test --locked --release --package lifescope-find --test long_ships -- --ignored
