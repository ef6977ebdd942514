# Gets Rust's standard library for other systems. Source it from a script, in the project's root.

mkdir -p "${CARGO_TARGET_DIR:=target}"
# The folder of everything that is built or downloaded.
built=$(cd "$CARGO_TARGET_DIR" && pwd)
export CARGO_TARGET_DIR=$built

# Says whether the Rust on the path has the standard library of every target named.
has_targets() {
    local target
    for target; do
        [ -d "$(rustc --print target-libdir --target "$target")" ] || return
    done
}

# Adds some targets: with conda-forge's Rust where there is micromamba, and otherwise with rustup.
add_targets() {
    if has_targets "$@"; then
        return
    elif command -v micromamba >/dev/null; then
        [ -d "$built/cross-rust/lib/rustlib/src" ] ||
            micromamba create -y -q -p "$built/cross-rust" -c conda-forge rust=1.96 rust-src=1.96 \
                rust-std-{wasm32-unknown-unknown,aarch64-apple-darwin,x86_64-pc-windows-msvc}=1.96
        PATH=$built/cross-rust/bin:$PATH
    else
        rustup target add "$@"
    fi
}
