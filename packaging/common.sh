# What packaging/build and packaging/test share. Source it with their arguments: FOLDER [PART...].

[ $# -gt 0 ] || { echo "usage: $0 FOLDER [PART...]" >&2; exit 2; }
# The folder of the packages.
packages=$(realpath -m "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/.."

source .ci/packages.sh
source .ci/targets.sh

WINDOWS=x86_64-pc-windows-gnu
INTEL=x86_64-unknown-linux-gnu
ARM=aarch64-unknown-linux-gnu

add_targets $WINDOWS $INTEL $ARM wasm32-unknown-unknown
# conda-forge has no standard library for two of these, so Cargo compiles it, which needs this. It is
# set for every build, as a change to it would compile the macros again.
has_targets $WINDOWS $ARM || export RUSTC_BOOTSTRAP=1
export CARGO_INCREMENTAL=0

version=$(cargo pkgid --package lifescope | sed 's/.*[#@]//')
# The start of every package's file name.
name=lifescope-$version

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a Cargo command that builds for a target. Usage: for_target TARGET COMMAND...
for_target() {
    if has_targets "$1"; then
        "${@:2}"
    else
        CARGO_UNSTABLE_BUILD_STD=std,panic_abort "${@:2}"
    fi
}

# Calls PREFIX_PART for each part that was named, or else for each of $all_parts.
# Usage: do_parts PREFIX [PART...]
do_parts() {
    local prefix=$1 part
    shift
    [ $# -gt 0 ] || set -- "${all_parts[@]}"
    for part; do
        [[ " ${all_parts[*]} " == *" $part "* ]] || { echo "$0: the parts are: ${all_parts[*]}" >&2; exit 2; }
    done
    for part; do
        echo "== $part"
        "${prefix}_$part"
    done
}
