#!/bin/sh
# Checks that the #includes between folders are exactly those that a table lists.
# Usage: check_layers.sh PAGE.md SOURCE_FOLDER
# A row has four cells, with a `folder/` in the first and the `folders` that it uses in the third.
# Any may use base, none may use one below it, and a folder with no row is part of the one around it.
set -eu
page=$(realpath "$1")
cd "$2"

find . -type f -not -name CMakeLists.txt -printf '%P\n' | sort | awk -F '|' '
    function complain(text) { print text; failed = 1 }
    function folder_of(path) {
        while (sub(/\/[^\/]*$/, "", path))
            if (path in rank)
                break
        return path
    }
    function check_include(file, folder, header,    other) {
        other = folder_of(header)
        used[folder, other] = 1
        if (other != folder && other != "base" && !((folder, other) in allowed))
            complain(file ": " folder " may not use " other " (" header ")")
    }

    FILENAME != "-" && NF == 6 && $2 ~ /^ `[a-z_\/]+\/` $/ {
        folder = substr($2, 3, length($2) - 5)
        rank[folder] = FNR
        for (i = split($4, words, "`") - 1; i > 0; i -= 2)
            allowed[folder, words[i]] = 1
    }
    FILENAME == "-" {
        folder = folder_of($0)
        if (!(folder in rank) && !(folder in found))
            complain($0 ": the table has no row for " folder)
        found[folder] = 1
        while ((getline line < $0) > 0)
            if (line ~ /^ *# *include *"[^"]*\//) {
                split(line, words, "\"")
                check_include($0, folder, words[2])
            }
        close($0)
    }

    END {
        for (folder in rank)
            if (!(folder in found))
                complain("the table has a row for " folder ", which has no files")
        for (pair in allowed) {
            split(pair, words, SUBSEP)
            if (!(pair in used))
                complain("the table says that " words[1] " uses " words[2] ", and it does not")
            if (words[2] in rank && rank[words[2]] > rank[words[1]])
                complain(words[1] " uses " words[2] ", which is below it in the table")
        }
        exit failed
    }' "$page" -
