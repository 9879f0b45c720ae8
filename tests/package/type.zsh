# type.zsh SHELL SETUP LINE: types LINE and a tab at an interactive shell, and prints what then runs.
zmodload zsh/zpty
zpty shell "$1"
zpty -w shell "$2"'; sinew() { printf "<%s>\n" "sinew $*"; }; echo READY$((1 + 1))'
zpty -r shell output '*READY2*'
zpty -w shell "$3"$'\t'
zpty -r shell output '*<sinew *>*'
zpty -d shell
output=${output##*<}
print -r -- ${${output%%>*}%=}
