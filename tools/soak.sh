#!/bin/sh
# Bakes 200 sorters, and lists each that fails as a command that reproduces it.
# Usage: soak.sh MARBLES FOLDER FIRST_SEED [PHOTO...]
# FOLDER gets the pictures made here and results.tsv, a row a bake.
set -eu

# One row: bake PICTURE LANES ROWS GROUPS COLORS SEED, with $marbles and $folder from the caller.
bake() {
    picture=$1 episode=$folder/$6
    options="--lanes $2 --rows $3 --groups $4 --colors $5 --seed $6"
    # shellcheck disable=SC2086 # one word an option
    "$marbles" new "$episode" --picture "$picture" $options >/dev/null 2>&1
    plan=$("$marbles" plan "$episode" --json --workers 1 2>/dev/null)
    report=$("$marbles" bake "$episode" --json --workers 1 2>/dev/null) && result=ok || result=FAILED
    printf '%s\t' "$result" "$@" "$(figure "$plan" duration_s)" "$(figure "$report" duration_s)"
    figure "$report" max_overlap
    rm -r "$episode"
    [ "$result" = ok ] ||
        echo "$marbles new failed-$6 --picture '$picture' $options && $marbles bake failed-$6" \
            >>"$folder/failures.txt"
}

figure() { printf '%s\n' "$1" | jq ".$2"; }

if [ "$1" = --bake ]; then
    shift
    row=$(bake "$@")
    echo "$row"
    exit
fi

export marbles="$1" folder="$2"
seed=$3
shift 3
mkdir -p "$folder"
: >"$folder/failures.txt"

add() {
    printf '%s\0' "$@" "$seed"
    seed=$((seed + 1))
}

# Drawn at one pixel a marble: patterns LANES ROWS GROUPS
patterns() {
    canvas="format=gbrp,crop=$1:$2"
    for pattern in "plain:$canvas,geq=r=0:g=128:b=128" "checkerboard:$canvas,geq=r='255*mod(X+Y,2)':g=0:b=0" \
        "noise:$canvas,geq=r='255*random(0)':g='mod(7919*random(0),256)':b='mod(104729*random(0),256)'" \
        "fractal:scale=$1:$2"; do
        file=$folder/${pattern%%:*}-$1x$2.png
        ffmpeg -nostdin -loglevel error -y -f lavfi -i mandelbrot -filter_threads 1 \
            -vf "${pattern#*:}" -frames:v 1 "$file"
        add "$file" "$@" 32
    done
}

# Takes the photographs in turn: photos COUNT LANES ROWS GROUPS PHOTO...
photos() {
    count=$1 lanes=$2 rows=$3 groups=$4
    shift 4
    for _ in $(seq "$count"); do
        add "$1" "$lanes" "$rows" "$groups" 20
        first=$1
        shift
        set -- "$@" "$first"
    done
}

# Lanes, rows and groups. Those with fewer groups than lanes have rails.
small="1x1x1 1x2x1 2x1x2 1x30x1 1x96x1 3x5x3 7x11x7 13x9x13 17x3x17 31x2x31 5x64x5 96x1x96
       2x2x1 3x7x1 5x12x1 7x6x2 11x5x3 13x8x6 19x4x1 10x16x2"

list() {
    photos 2 64 64 64 "$@"
    photos 10 48 48 48 "$@"
    photos 6 30 30 6 "$@"
    photos 50 30 30 30 "$@"
    patterns 30 30 30
    photos 28 16 16 16 "$@"
    # shellcheck disable=SC2046 # three numbers
    for size in $small; do
        patterns $(echo "$size" | tr x ' ')
        photos 1 $(echo "$size" | tr x ' ') "$@"
    done
}

list "$@" procedural:sunset |
    xargs -0 -n 6 -P "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" "$0" --bake | tee "$folder/results.tsv"

awk -F '\t' '
    { bakes++; right += $1 == "ok"; near += $8 >= 0.9 * $9 && $8 <= 1.1 * $9 }
    $10 > overlap { overlap = $10 }
    END {
        printf "%d of %d right; %d planned within 10%%; deepest overlap %.1f%%\n",
            right, bakes, near, 100 * overlap
    }' "$folder/results.tsv"
cat "$folder/failures.txt"
[ ! -s "$folder/failures.txt" ] && [ "$(wc -l <"$folder/results.tsv")" = 200 ]
