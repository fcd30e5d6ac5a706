#!/bin/bash
# Installs, moves the result, and uses each part of it. Usage: test_install.sh CHECKOUT BUILD CC
root=$1 build=$2
export CC=$3
. "$root/tests/testing.sh"

DESTDIR=$PWD/staged cmake --install "$build" --prefix /opt/marbles >/dev/null
mv staged/opt/marbles moved
prefix=$PWD/moved
lib=$(dirname "$(find "$prefix" -name libmarbles.so)")
export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix PKG_CONFIG_PATH=$lib/pkgconfig
# As in src/video/caption.c, whose suppression the library does not export.
echo leak:libfontconfig >leaks
export LSAN_OPTIONS=print_suppressions=0:suppressions=$PWD/leaks

the_program_needs_no_checkout() {
    if grep -rlIF -e "$root/" -e "$build/" "$prefix"; then
        fail "these name the checkout"
    fi
    marbles race --seed 7 -o race.html >/dev/null
    test -s race.html -a -s "$prefix/share/marbles/race.html"
}

exported() { nm --dynamic --defined-only --format=just-symbols "$lib/$1" | sort; }
declared() { (cd "$prefix/include/marbles" && grep -hoP '^\w.*\b\Kmarbles_\w+(?=\()' "$@" | sort); }

the_libraries_export_what_their_headers_declare() {
    expect "$(declared marbles.h episode.h)" exported libmarbles.so
    expect "$(declared marbles.h)" exported libmarbles-solver.so
    if ldd "$lib/libmarbles-solver.so" | grep glib; then
        fail "the solver needs more than libm and OpenMP"
    fi
}

cc() { $CC "$@"; }

outside_programs_build_as_the_docs_say() {
    cp -r "$prefix/share/doc/marbles/examples" .
    eval "$(commands_in "$root/docs/library.md" 'cc|cmake')" >/dev/null
    for film in ./film build-examples/film; do
        expect '16 of 16 marbles right; 30 frames' \
            env LD_LIBRARY_PATH="$lib" $film procedural:sunset "$film-episode" "$film.mp4"
        expect 90,160,30 ffprobe -v error -select_streams v -of csv=p=0 \
            -show_entries stream=width,height,nb_frames "$film.mp4"
    done
    # 400 marbles take up about 0.35 m of a box a metre square.
    build-examples/pour | grep -x '400 marbles are in the box, the highest at 0\.[34][0-9] m'
}

the_man_page_has_every_option() {
    expect '' sh -c "groff -man -ww -z '$prefix/share/man/man1/marbles.1' 2>&1"
    groff -man -Tascii -P-cbou "$prefix/share/man/man1/marbles.1" >manual.txt
    for command in render 'draw commit'; do
        # shellcheck disable=SC2086 # one or two words
        expect "$(marbles $command --help | grep -oP '^  (-., )?--\S+' | tr '=' ' ' | xargs)" \
            options_in_manual "$command"
    done
}

options_in_manual() {
    awk -v heading="   marbles $1 DIR" '/^ ? ? ?[^ ]/ { inside = $0 == heading } inside' manual.txt |
        grep -oP '^ {7}(-., )?--\S+( [^ ]+$| [A-Z](?= ))?' | xargs
}

# shellcheck disable=SC2034 # the script reads them
completions() {
    COMP_WORDS=(marbles "$@") COMP_CWORD=$#
    _marbles marbles "${*: -1}"
    echo "${COMPREPLY[*]}"
}

bash_completes() {
    . "$prefix/share/bash-completion/completions/marbles"
    expect 'sort soundtrack soak' completions so
    expect 'commit run verify' completions draw ''
    expect '--winners --workers' completions draw commit raffle --w
    expect 'draft final reference' completions render cat --quality ''
    expect 'final' completions render cat --quality = f
    expect '' completions race --names ''
}

the_program_needs_no_checkout
the_libraries_export_what_their_headers_declare
outside_programs_build_as_the_docs_say
the_man_page_has_every_option
bash_completes
