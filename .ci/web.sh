#!/usr/bin/env bash
# Builds the web page and the viewer in the dev profile, and uses them in Chromium on loopback. It
# installs what is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

source .ci/targets.sh
add_targets wasm32-unknown-unknown
web/build --dev "$built/site"
web/test/run "$built/site" chromium
