#compdef marbles
local -a found=(${(f)"$($words[1] --complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
if (( $#found )); then
    found=(${${found%$'\t'}/$'\t'/:})
    _describe marbles found
else
    compset -P '--*='
    _files
fi
