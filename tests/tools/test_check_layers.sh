#!/bin/sh
# Each way in which the code and the table can part is caught. Usage: test_check_layers.sh CHECKOUT
# shellcheck disable=SC2016 # the backquotes are Markdown
root=$1
. "$root/tests/testing.sh"

start_again() {
    rm -rf src
    mkdir -p src/base src/low/inner src/high
    touch src/base/a.h
    echo '#include "base/a.h"' >src/low/inner/a.h
    echo '#include "low/inner/a.h"' >src/high/a.c
    printf '| `%s/` | a job | %s | zstd |\n' base '' low '' high '`low`' >page.md
    echo '| `web/` | of another table |' >>page.md
}
check() { "$root/tools/check_layers.sh" page.md src; }
refusal() { ! check; }

start_again
expect '' check
echo '#include "high/a.h"' >src/low/inner/b.c
expect 'low/inner/b.c: low may not use high (high/a.h)' refusal
sed -i '2s/|  |/| `high` |/' page.md
expect 'low uses high, which is below it in the table' refusal

start_again
echo '#include "../high/a.h"' >src/low/b.c
expect 'low/b.c: low may not use .. (../high/a.h)' refusal

start_again
: >src/high/a.c
expect 'the table says that high uses low, and it does not' refusal

start_again
mv src/base src/other
expect 'other/a.h: the table has no row for other
the table has a row for base, which has no files' refusal
