#!/bin/sh
# The manual lists exactly the keys that an episode takes. Usage: test_keys.sh CHECKOUT MARBLES
root=$1 marbles=$2
. "$root/tests/testing.sh"

taken() { "$marbles" --complete new -- | cut -f 1 | cut -c 3- | grep -vxE 'workers|json|help' | sort; }
listed() { grep '^| \[The ' "$root/docs/episode.md" | grep -oP '\x60\K[a-z-]+(?=\x60)' | sort; }

taken | grep -qx lanes
expect "$(taken)" listed
