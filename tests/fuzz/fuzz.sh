#!/bin/sh
# fuzz.sh FOLDER MINUTES NAME runs FOLDER/fuzz_NAME, and leaves its corpus and findings in FOLDER.
# With 0 minutes it makes a short seeded run from the seeds alone.
set -eu
folder=$1 minutes=$2 name=$3
seeds=$(dirname "$0")/seeds/$name

if [ "$minutes" = 0 ]; then
    corpus=$(mktemp -d)
    trap 'rm -r "$corpus"' EXIT
    set -- -seed=1 -runs=5000 -reload=0
else
    corpus=$folder/corpus/$name
    mkdir -p "$corpus"
    set -- -max_total_time=$((60 * minutes))
fi
G_SLICE=always-malloc ASAN_OPTIONS=quarantine_size_mb=16 "$folder/fuzz_$name" "$@" -verbosity=0 \
    -print_final_stats=1 -max_len=4096 -timeout=60 -malloc_limit_mb=256 -dict="$seeds.dict" \
    -artifact_prefix="$folder/$name-" "$corpus" "$seeds"
