#!/usr/bin/env bash
# Checks that the programs compile for Windows and macOS. It installs what is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

source .ci/targets.sh
targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
add_targets "${targets[@]}"
cargo check --locked --package lifescope --package lifescope-window "${targets[@]/#/--target=}"
