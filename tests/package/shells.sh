#!/usr/bin/env bash
# shells.sh BUILD: each shell completes commands, flags, choices and files, and the man page has every
# flag and formats with no warning.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
needs zsh fish man
files=$build/packaging
mkdir folder
cd folder
touch hero.glb

# Each prints the line with its last word completed.
in_fish() {
    local word
    # shellcheck disable=SC2016 # the variables are those of fish
    word=$(HOME=$work fish --no-config -c 'source $argv[1]; complete -C $argv[2]' "$files/sinew.fish" "$1")
    echo "${1% *} ${word%%$'\t'*}"
}

# on_terminal SHELL SETUP LINE: types the line and a tab, where sinew is a function that echoes.
on_terminal() {
    HOME=$work TERM=dumb timeout 60 zsh -f "$here/type.zsh" "$@"
}

in_bash() {
    on_terminal 'bash --norc -i' "source '$files/sinew'" "$1"
}

in_zsh() {
    on_terminal 'zsh -f -i' "fpath=('$files' \$fpath); autoload compinit; compinit -u" "$1"
}

while IFS='|' read -r typed rest; do
    for shell in bash zsh fish; do
        completed=$("in_$shell" "$typed" </dev/null)
        [[ $completed == "$typed$rest" ]] || fail "$shell completes '$typed' as '$completed'"
    done
done <<'CASES'
sinew reta|rget
sinew help rend|er
sinew bake --max-e|rror
sinew bake --mode ve|rtex
sinew bake --mode=ve|rtex
sinew render --backend v|ulkan
sinew pose --tangents mi|kktspace
sinew info he|ro.glb
sinew retarget --to he|ro.glb
CASES

LC_ALL=C MANWIDTH=80 man --warnings=w --local-file "$files/sinew.1" >page 2>warnings
[[ ! -s warnings ]] || fail "$(cat warnings)"
grep '^sinew .*: flag' "$root/packaging/api.txt" | while read -r _ _ _ flag _; do
    grep -qE -- "^ +$flag( |\$)" page || fail "the man page lacks $flag"
done
