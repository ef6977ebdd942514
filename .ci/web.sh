#!/usr/bin/env bash
# Builds the web page, and uses it in headless Chromium on loopback. It installs what is missing.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p "${CARGO_TARGET_DIR:=target}"
built=$(cd "$CARGO_TARGET_DIR" && pwd)

source .ci/packages.sh
command -v chromium >/dev/null || install_packages chromium
command -v npm >/dev/null || install_packages npm

# The target comes from conda-forge where there is micromamba, and otherwise from rustup.
target=wasm32-unknown-unknown
if [ -d "$(rustc --print target-libdir --target $target)" ]; then
    echo "web.sh: $target is installed"
elif command -v micromamba >/dev/null; then
    [ -d "$built/web-rust/lib/rustlib/$target" ] ||
        micromamba create -y -q -p "$built/web-rust" -c conda-forge rust=1.96 rust-std-$target=1.96
    PATH=$built/web-rust/bin:$PATH
else
    rustup target add $target
fi

web/build "$built/site"
compressed=$(cat "$built"/site/* | gzip | wc -c)
echo "web.sh: the download is $compressed bytes compressed"
((compressed < 4000000)) || { echo 'web.sh: that is over 4 MB' >&2; exit 1; }

npm install --silent --no-audit --no-fund --prefix "$built/web-test" playwright-core@1.64.1
NODE_PATH=$built/web-test/node_modules SITE=$built/site CHROMIUM=$(command -v chromium) node web/test.cjs
