#!/usr/bin/env bash
# Checks that the fuzz targets compile, if a nightly toolchain is there.
# Given a number of seconds, it runs each target for that long instead, which needs cargo-fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ $# = 0 ] && ! [[ "$(rustup toolchain list 2>/dev/null)" =~ (^|$'\n')nightly-[a-z] ]]; then
    echo "There is no nightly toolchain, so the fuzz targets are not compiled."
    exit 0
fi

# The targets take the same versions of the dependencies as the product.
cp Cargo.lock fuzz/Cargo.lock

if [ $# = 0 ]; then
    # A check links nothing, so libFuzzer's C++ need not be compiled.
    cargo +nightly check --no-default-features --manifest-path fuzz/Cargo.toml
    exit 0
fi

for target in $(cargo +nightly fuzz list); do
    mkdir -p "fuzz/corpus/$target"
    cargo +nightly fuzz run --sanitizer none --debug-assertions "$target" \
        "fuzz/corpus/$target" "crates/core/tests/parsers/samples/$target" \
        -- -max_total_time="$1" -max_len=1024 -timeout=10
done
