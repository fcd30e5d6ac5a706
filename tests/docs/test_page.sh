#!/bin/sh
# Follows a page's links, and runs its commands in order, with the stand-ins in bin/.
# Usage: test_page.sh CHECKOUT MARBLES FILES PAGE.md
export root="$1" real_marbles="$2"
files=$3 page=$4
. "$root/tests/testing.sh"

anchors_of() { sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

broken_links() {
    grep -oP '\]\(\K(?!https?:)[^)]+' "$page" | while IFS='#' read -r file anchor; do
        path=$(dirname "$page")/${file:-$(basename "$page")}
        if [ ! -e "$path" ]; then
            echo "no such file: $file"
        elif [ -n "$anchor" ] && ! anchors_of "$path" | grep -qxF "$anchor"; then
            echo "no such heading: $file#$anchor"
        fi
    done
}

broken=$(broken_links)
echo "$broken"

cp -a "$files/." .
ln -s "$root/tests/docs/bin" build
export PATH="$PWD/build:$PATH" PARALLEL_HOME="$PWD"
commands_in "$page" 'marbles|build/marbles|parallel|sbatch|make' >commands
while read -r command; do
    echo "\$ $command"
    sh -ec "$command" </dev/null || fail "failed: $command"
done <commands
[ -z "$broken" ]
