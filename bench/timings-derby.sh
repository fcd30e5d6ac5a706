# shellcheck shell=bash disable=SC2154,SC2016 # timings.sh sets the variables; backquotes are Markdown
# The rows of timings.sh for races. bench/page.mjs times the page.

for count in 6 300 3000; do
    names $count
    entrants=(--names "names-$count.txt")
    race=("$marbles" race "${entrants[@]}" --seed 11)
    size=1080x1920
    [ $count != 6 ] || size=540x960
    row '`race`' "$count names" "${race[@]}"
    row '`race` to a page' "$count names" "${race[@]}" -o race.html
    row '`race` to a video' "$count names, $size" "${race[@]}" -o race.mp4 --size $size
    row '`draw commit`' "$count names" "$marbles" draw commit "draw-$count" "${entrants[@]}" \
        --source dice --in 2
    sleep 2
    row '`draw run`' "$count names" "$marbles" draw run "draw-$count" --value '3 5 1'
    row '`draw verify`' "$count names" "$marbles" draw verify "draw-$count"
done

for count in 200 2000 20000; do
    row '`books`' "$count a mode" "$marbles" books -o books --races $count
    row '`books check`' "$count a mode" "$marbles" books check books
done

for count in 20 200 2000; do
    row '`soak`' "$count races" "$marbles" soak --races $count
    row '`art bake`' "$count seeds" "$marbles" art bake --seeds "1-$count" -o art.txt
    row '`art measure`' "$count seeds" "$marbles" art measure --seeds "100001-$((100000 + count))"
done

for zoom in 1 2 6; do
    look=(--zoom "$zoom" --seed-count 20)
    row '`art sheet`' "zoom $zoom" "$marbles" art sheet -o sheet "${look[@]}"
    row '`art diff`' "zoom $zoom" "$marbles" art diff sheet --bake art.txt -o changes "${look[@]}"
done

for count in 1 4 40; do
    mkdir -p mine
    for module in $(seq $count); do
        cp "$root/modules/spiral-bowl.module" "mine/bowl-$module.module"
    done
    row '`art check`' "modules: $count" "$marbles" art check mine
done
