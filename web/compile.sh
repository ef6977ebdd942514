# What web/build and web/build-viewer share. Source it with their arguments, [--dev] [FOLDER].

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
built=${CARGO_TARGET_DIR:-$root/target}
is_dev=
[ "${1:-}" != --dev ] || { is_dev=yes; shift; }
site=${1:-$built/site}

export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS='-C target-feature=+simd128'

# Compiles a crate with a profile, and writes NAME.js and NAME_bg.wasm. Usage: compile CRATE PROFILE NAME
compile() {
    local profile=$2 folder=$2
    [ -z "$is_dev" ] || profile=dev folder=debug
    cargo rustc --locked --manifest-path "$root/crates/$1/Cargo.toml" --target-dir "$built" \
        --lib --crate-type cdylib --target wasm32-unknown-unknown --profile "$profile"
    cargo run --locked --manifest-path "$root/web/bind/Cargo.toml" --target-dir "$built" -- \
        "$built/wasm32-unknown-unknown/$folder/lifescope_$1.wasm" "$site" "$3"
}
