#!/usr/bin/env bash
# Runs each `$ lifescope` example in the README, and compares what it prints with the lines below it.
# Usage: .ci/readme.sh PROGRAM
set -euo pipefail

root=$(realpath "$(dirname "$0")/..")
folder=$(dirname "$(realpath "$1")")
examples=$(sed -n '/^```console$/,/^```$/p' "$root/README.md" | grep -v '^```')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

grep '^\$ ' <<<"$examples" | while read -r line; do
    echo "$line"
    PATH="$folder:$PATH" bash -c "${line#\$ }" </dev/null
done | diff <(echo "$examples") -

# The text board is also built alone, with none of the core's optional features.
cd "$root"
diff <(cargo --quiet text print glider) <("$folder/lifescope" print glider)
echo "The README's examples print what it says."
