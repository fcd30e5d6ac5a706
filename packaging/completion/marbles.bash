# shellcheck shell=bash
_marbles() {
    local word words=()
    # Bash makes three words of --option=value.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    mapfile -t COMPREPLY < <("$1" --complete "${words[@]}" "$2" 2>/dev/null | cut -f 1)
}
complete -o default -F _marbles marbles
