#!/usr/bin/env bash
# Runs each `$ lifescope` example in the README, and compares what it prints with the lines below it.
# Usage: .ci/readme.sh PROGRAM
set -euo pipefail

folder=$(dirname "$(realpath "$1")")
examples=$(sed -n '/^```console$/,/^```$/p' "$(dirname "$0")/../README.md" | grep -v '^```')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

grep '^\$ ' <<<"$examples" | while read -r line; do
    echo "$line"
    PATH="$folder:$PATH" bash -c "${line#\$ }" </dev/null
done | diff <(echo "$examples") -
echo "The README's examples print what it says."
