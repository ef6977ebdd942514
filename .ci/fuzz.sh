#!/usr/bin/env bash
# Checks that the fuzz targets compile.
# Given a number of seconds, it runs each target for that long instead, which needs cargo-fuzz
# and a nightly toolchain.
set -euo pipefail
cd "$(dirname "$0")/.."

# The targets take the same versions of the dependencies as the product.
cp Cargo.lock fuzz/Cargo.lock

if [ $# = 0 ]; then
    # A check links nothing, so libFuzzer's C++ need not be compiled.
    cargo check --no-default-features --target-dir "${CARGO_TARGET_DIR:-target}" --manifest-path fuzz/Cargo.toml
    exit 0
fi

for target in $(cargo +nightly fuzz list); do
    mkdir -p "fuzz/corpus/$target"
    cargo +nightly fuzz run --sanitizer none --debug-assertions "$target" \
        "fuzz/corpus/$target" "crates/core/tests/parsers/samples/$target" \
        -- -max_total_time="$1" -max_len=1024 -timeout=10
done
