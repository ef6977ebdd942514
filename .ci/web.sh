#!/usr/bin/env bash
# Builds the web page and the viewer in the dev profile, and uses them in Chromium on loopback. With
# --release it makes the optimised builds, checks their sizes, and uses Firefox too.
# It installs what is missing.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p "${CARGO_TARGET_DIR:=target}"
built=$(cd "$CARGO_TARGET_DIR" && pwd)

source .ci/packages.sh
browsers=(chromium)
[ "${1:-}" != --release ] || browsers+=(firefox-esr)
for browser in "${browsers[@]}"; do
    command -v "$browser" >/dev/null || install_packages "$browser"
done
install_packages "${window_packages[@]}"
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

# Fails if the files that start with a name take more than so many bytes, gzipped.
check_size() {
    local size
    size=$(cat "$built/site/$1"* | gzip | wc -c)
    echo "web.sh: $1 is $size bytes gzipped, and may be $2"
    ((size <= $2))
}

if [ "${1:-}" = --release ]; then
    web/build "$built/site"
    check_size lifescope 4000000
    check_size viewer 700000
else
    web/build --dev "$built/site"
fi

npm install --silent --no-audit --no-fund --prefix "$built/web-test" playwright-core@1.64.1
export NODE_PATH=$built/web-test/node_modules SITE=$built/site
for browser in "${browsers[@]}"; do
    for tests in page viewer; do
        BROWSER=$(command -v "$browser") xvfb-run -a -s '-screen 0 1280x1024x24' node web/test/$tests.cjs
    done
done
