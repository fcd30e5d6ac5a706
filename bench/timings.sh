#!/bin/bash
# Times each command on a small input, a usual one and one ten times the usual, and prints a
# Markdown table of wall time and peak memory. It takes about seven minutes on two free cores.
#
#     bench/timings.sh [small] [usual] [large] [derby]      (default: all)
#
# MARBLES names the program (default: build/marbles). It needs GNU time, 6 GB of memory, and 1 GB
# in TMPDIR.
set -euo pipefail

root=$(realpath "$(dirname "$0")/..")
marbles=$(realpath "${MARBLES:-$root/build/marbles}")
library=$(dirname "$marbles")/bench/library
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# quietly COMMAND...
quietly() {
    "$@" >log 2>&1 || {
        echo "failed: $*" >&2
        cat log >&2
        exit 1
    }
}

# row WORK INPUT COMMAND...
row() {
    echo "$1: $2" >&2
    quietly /usr/bin/time --output used --format '%e\t%M' "${@:3}"
    printf '%s\t%s\t%s\n' "$1" "$2" "$(cat used)" >>rows
}

# names COUNT: writes names-COUNT.txt
names() {
    seq --format 'Entrant %.0f' "$1" >"names-$1.txt"
}

# A line for each kind of work, with its inputs side by side.
print_table() {
    echo '| Work | Small | Usual | Large |'
    echo '|---|---|---|---|'
    awk -F '\t' '
        !($1 in cells) { order[++count] = $1 }
        { cells[$1] = cells[$1] sprintf(" %s: %s s, %.0f MB |", $2, $3, $4 / 1024) }
        END { for (i = 1; i <= count; i++) print "| " order[i] " |" cells[order[i]] }' rows
}

# steps PIXELS SIDE: an episode of SIDE x SIDE marbles, named by its side, through every step.
steps() {
    local pixels=$1 side=$2 marbles_size=$2x$2
    quietly ffmpeg -y -f lavfi -i mandelbrot=s=640x480:start_scale=0.05:outer=normalized_iteration_count \
        -vf "scale=$pixels" -frames:v 1 -q:v 3 photo.jpg
    row "\`new\`, choosing the size" "$pixels JPEG" "$marbles" new "chosen-$side" --picture photo.jpg
    row "\`plan\`" "$pixels JPEG" "$marbles" plan "chosen-$side"

    quietly "$marbles" new "$side" --picture photo.jpg --lanes "$side" --rows "$side" --seed 11
    row "\`bake\`" "$marbles_size" "$marbles" bake "$side"
    local run
    run="$marbles_size, $(sed -n 's/.* after \([0-9]*\).*/\1/p' log) s"
    row "\`bake\`, up to date" "$run" "$marbles" bake "$side"
    row "\`soundtrack\`" "$run" "$marbles" soundtrack "$side"
    row "\`export\` to CSV" "$run" "$marbles" export "$side" -o export.csv
    row "\`export\` to glTF" "$run" "$marbles" export "$side" -o export.glb
    rm export.csv export.glb
    row "\`render --sheet\`" "$run" "$marbles" render "$side" --sheet -o sheet.png --device cpu
    row "\`render --cover\`" "$marbles_size" "$marbles" render "$side" --cover -o cover.png --device cpu

    # Tiny frames, since drawing the parts is not what is timed.
    local film=(--to 20 --size 18x32 --quality draft --device cpu)
    quietly "$marbles" render "$side" --shard 1/1 "${film[@]}"
    row "\`join\` of 20 s at 18x32, making the sound" "$run" "$marbles" join "$side" -o film.mp4 "${film[@]}"
    row "\`sort\`, up to date" "$run" "$marbles" sort photo.jpg -o film.mp4 "${film[@]}" \
        --lanes "$side" --rows "$side" --seed 11

    row "the library's \`create\`" "$pixels JPEG" "$library" create "call-$side" photo.jpg "$side"
    row "the library's \`bake\`" "$marbles_size" "$library" bake "call-$side"
    row "the library's \`render\` of a cover" "$marbles_size" "$library" cover "call-$side" call.png
}

# pour MARBLES
pour() {
    row "the library's solver, 2 s among pegs" "$1 marbles" "$library" pour "$1"
}

# frames EPISODE SIZE
frames() {
    for quality in draft final; do
        row "\`render\`, 2 \`$quality\` frames" "$2" "$marbles" render "$1" --frames "$2-$quality" \
            --from 10 --to 10.05 --size "$2" --quality $quality --device cpu
    done
}

# cascade LANES ROWS
cascade() {
    quietly "$marbles" new "cascade-$1" --picture photo.jpg --machine cascade --lanes "$1" --rows "$2"
    row "\`bake\` of a cascade" "$1x$2" "$marbles" bake "cascade-$1"
}

# A bake's work is its marbles times its length, so 60x60 is about ten times 30x30.
[ $# -gt 0 ] || set -- small usual large derby
for part; do
    case $part in
    small)
        steps 640x480 10
        frames 10 270x480
        cascade 12 12
        row "the solver (\`bench\`)" '900 marbles, 8 s' "$marbles" bench pile
        pour 500
        ;;
    usual)
        steps 4000x3000 30
        frames 30 1080x1920
        cascade 30 36
        row "the solver (\`bench\`)" '5,000 marbles, 2 s' "$marbles" bench heap --marbles 5000
        pour 5000
        ;;
    large)
        steps 12000x10000 60
        frames 60 3416x6072
        cascade 72 96
        row "the solver (\`bench\`)" '50,000 marbles, 2 s' "$marbles" bench heap
        pour 50000
        ;;
    derby)
        # shellcheck source=/dev/null
        . "$root/bench/timings-derby.sh"
        ;;
    *)
        echo "usage: $0 [small] [usual] [large] [derby]" >&2
        exit 2
        ;;
    esac
done
print_table
