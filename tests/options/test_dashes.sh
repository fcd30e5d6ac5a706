#!/bin/sh
# Names that start with a dash. Usage: test_dashes.sh CHECKOUT MARBLES
marbles=$2
. "$1/tests/testing.sh"

first_line() { "$marbles" "$@" 2>&1 | sed -n 1p; }

expect 'wrote ./-cat/episode.ini' first_line new --picture procedural:sunset --lanes 2 --rows 2 -- -cat
expect 'marbles: Unknown option -cat; write that file as ./-cat' first_line plan -cat
expect 'marbles: Unknown option -dog; see marbles plan --help' first_line plan -dog
