# shellcheck shell=sh
# For the tests that are scripts: stops at the first failure, in a fresh working folder.
set -eu
scratch=$(mktemp -d -t marbles-test-XXXXXX)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# expect TEXT COMMAND...: the command succeeds, and prints exactly that.
expect() {
    expected=$1
    shift
    printed=$("$@") || fail "failed: $*"
    [ "$printed" = "$expected" ] || fail "$* printed:" "$printed" "and not:" "$expected"
}

# commands_in PAGE.md PATTERN: the lines of its code blocks that start with the pattern, each with
# the lines that continue it.
commands_in() {
    awk -v start="^ *($2)( |\$)" '
        /^```/ { fenced = !fenced; next }
        continued || ((fenced || /^    /) && $0 ~ start) {
            sub(/^ +/, "")
            continued = sub(/\\$/, "")
            printf continued ? "%s" : "%s\n", $0
        }' "$1"
}
