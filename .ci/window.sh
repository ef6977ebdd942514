#!/bin/bash
# Drives the real window under Xvfb, and judges it by its pixels alone.
# Usage: .ci/window.sh [PROGRAM [--launch-time]]. With that option it only prints the milliseconds
# from launch to the first frame, which includes taking one small screenshot.
# A program for Windows is run in Wine. Needs xvfb, xauth, xdotool, imagemagick and Mesa.
set -euo pipefail

program=${1:-target/debug/lifescope}
if [ -z "${LIFESCOPE_IN_XVFB:-}" ]; then
    LIFESCOPE_IN_XVFB=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x1024x24' "$0" "$program" "${@:2}"
fi

scratch=$(mktemp -d)
wine=
[[ $program != *.exe ]] || wine=wine
launched=$(date +%s%N)
env -u WAYLAND_DISPLAY XDG_DATA_HOME="$scratch" WINIT_X11_SCALE_FACTOR=1 $wine "$program" &
pid=$!
trap 'kill $pid 2>/dev/null || true; wait $pid || true; rm -rf "$scratch"' EXIT

# The dark theme's dead cell, live cell and problem text.
dead='#171D26' alive='#6EE7B7' problem='#F87171'

# Ends the run with a message.
fail() { echo "window.sh: $1" >&2; exit 1; }

# Repeats a check until it passes, for up to 30 seconds, or else fails with the message given first.
eventually() {
    local message=$1 end=$((SECONDS + 30)); shift
    until "$@"; do
        ((SECONDS < end)) || fail "$message"
        sleep 0.03
    done
}

# Takes a screenshot, for the checks below to read.
shoot() { import -silent -window "$window" "$scratch/shot.ppm"; }

# Finds the grid in a new screenshot, and says whether it is 100 whole cells each way.
find_grid() {
    shoot
    read -r width height left top < <(convert "$scratch/shot.ppm" -fill white +opaque "$dead" \
        -fill black -opaque "$dead" -negate -morphology Open Square:1 -format '%@\n' info: 2>/dev/null | tr 'x+' '  ')
    cell=$(((width + 1) / 100))
    ((cell >= 4 && width + 1 == cell * 100 && height == width))
}

# Prints the live cells of a new screenshot as COLUMN,ROW, in reading order.
live_cells() {
    shoot
    convert "$scratch/shot.ppm" -crop "$((cell * 100))x$((cell * 100))+$left+$top" +repage -sample 100x100 -depth 8 txt: |
        awk -F: -v alive="$alive" 'index($2, alive) { printf "%s%s", gap, $1; gap = " " }'
}

# Says whether the live cells are exactly those given.
shows() { [ "$(live_cells)" = "$*" ]; }

# Says whether there is text in the colour of a problem.
shows_hint() {
    shoot
    [ "$(convert "$scratch/shot.ppm" -fuzz 12% -fill black +opaque "$problem" -format '%k' info:)" -gt 1 ]
}

# Clicks a cell, given as COLUMN,ROW.
click() {
    xdotool mousemove --window "$window" $((left + ${1%,*} * cell + cell / 2)) $((top + ${1#*,} * cell + cell / 2)) click 1
}

# Says whether the middle of the window shows a dead cell.
has_drawn() { [[ $(import -silent -window root -crop 4x4+570+450 -depth 8 txt:) == *"$dead"* ]]; }

if [ "${2:-}" = --launch-time ]; then
    eventually 'no frame was drawn' has_drawn
    echo $((($(date +%s%N) - launched) / 1000000))
    exit
fi

window=$(timeout 60 xdotool search --sync --onlyvisible --name '^Lifescope$') || fail 'no window is titled Lifescope'
xdotool windowfocus --sync "$window"
eventually 'the whole 100x100 grid is not shown' find_grid
shows || fail 'the grid does not start empty'

for square in 0,0 99,99; do click $square; done
eventually 'a click does not bring a cell to life' shows 0,0 99,99
for square in 0,0 99,99; do click $square; done
eventually 'a click does not kill a live cell' shows

block='10,10 11,10 10,11 11,11' across='49,50 50,50 51,50' down='50,49 50,50 50,51'
for square in $block $across; do click "$square"; done
eventually 'a block and a blinker could not be drawn' shows "$block $across"
xdotool key g
eventually 'G does not start the blinker' shows "$block $down"

# These would add a second block, and take away the first.
shows_hint && fail 'a problem is shown before there is one'
for square in 80,80 81,80 80,81 81,81 $block; do click "$square"; done
eventually 'no hint says why a click did nothing' shows_hint
eventually 'a click changed the cells while running' shows "$block $across"
eventually 'a click stopped the run' shows "$block $down"

xdotool key r
eventually 'R does not clear the grid' shows
click 30,40
eventually 'no cell can be drawn after R' shows 30,40
sleep 1
shows 30,40 || fail 'R did not stop the run'

echo 'window.sh: click, G, clicks while running and R all behave'
[ -z "$wine" ] || exit 0

# Only a last autosave can keep a row that was drawn just before the signal.
for square in 31,40 32,40 33,40; do click $square; done
eventually 'a row could not be drawn' shows '30,40 31,40 32,40 33,40'
kill $pid
wait $pid || (($? == 143)) || fail 'SIGTERM gave the wrong exit code'
grep -rqF '4o!' "$scratch/lifescope" || fail 'SIGTERM lost the latest edits'
echo 'window.sh: SIGTERM keeps the latest edits'
