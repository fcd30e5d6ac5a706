function __marbles_complete
    set -l words (commandline --tokenize --cut-at-cursor --current-process)
    set -l typed (commandline --cut-at-cursor --current-token)
    $words[1] --complete $words[2..] "$typed" 2>/dev/null | string match '*'
end
complete --command marbles --condition '__marbles_complete >/dev/null' --no-files \
    --arguments '(__marbles_complete)'
