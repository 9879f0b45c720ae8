# What the tests of this folder share. Each takes the build's folder first, and runs in an empty
# folder outside the checkout.
# shellcheck shell=bash
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
CMAKE_BUILD_PARALLEL_LEVEL=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL

fail() {
    echo "$1" >&2
    exit 1
}

skip() {
    echo "Skipped: $1"
    exit 77
}

needs() {
    for program in "$@"; do
        command -v "$program" >/dev/null || skip "needs $program"
    done
}

# Runs a command, and shows its output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" && fail "failed: $*"; }
}

# Installs the build, then moves it to ./prefix, where nothing can have been told that it is.
install_and_move() {
    quietly cmake --install "$build" --prefix "$work/elsewhere"
    mv elsewhere prefix
}

# Makes ./repository from the working tree, so that changes which are not committed are tested too.
make_repository() {
    needs git
    git -C "$root" rev-parse 2>/dev/null || skip "needs a git checkout"
    quietly git init --initial-branch=main repository
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --files-from=- --ignore-failed-read -cf - | tar -C repository -xf -
    git -C repository add --all
    quietly git -C repository -c user.name=test -c user.email=test@sinew.invalid \
        -c commit.gpgsign=false commit --no-verify -m test
}

# build_consumer FOLDER OPTION...: builds consumer/, with no optimisation.
build_consumer() {
    quietly cmake -S "$here/consumer" -B "$@"
    quietly cmake --build "$1"
}

# plays_alike PROGRAM: a build of consumer/play.c prints what the one on the build's own runtime does.
plays_alike() {
    if [[ ! -f expected ]]; then
        quietly "$build/sinew" convert "$root/assets/demo.glb" --clip 0 --clip 1 --clip 2 \
            --pack fast --graph "$root/bench/graphs/three.json" -o fast.sinew
        quietly "$build/sinew" convert "$root/assets/demo.glb" --max-error 1mm \
            --pack small --graph "$root/examples/graphs/hair_and_body.json" -o small.sinew
        "$build/tests/package/test-package-play" fast.sinew small.sinew >expected
    fi
    "$1" fast.sinew small.sinew | diff expected - || fail "$1 differs from the library"
}

# reads_alike PROGRAM: a build of examples/minimal.c prints what the build's own does.
reads_alike() {
    "$build/examples/minimal" "$root/assets/demo.glb" >vertices
    "$1" "$root/assets/demo.glb" | diff vertices - || fail "$1 differs from the build's"
}

# bakes_and_renders SINEW MODEL: that command writes the same bake and picture as the build's own.
bakes_and_renders() {
    local -A commands=([theirs]=$1 [ours]=$build/sinew)
    for name in theirs ours; do
        mkdir $name
        quietly "${commands[$name]}" bake "$2" --clip walk --target three -o $name/bake
        quietly "${commands[$name]}" render $name/bake --crowd 4 --size 96x64 -o $name/crowd.png
    done
    [[ -s theirs/bake/sinew.js && -s theirs/crowd.png ]] || fail "$1 left out a file"
    diff -r ours theirs || fail "$1 differs from the build's command"
    rm -r ours theirs
}

# links_shared PROGRAM: whether it loads one of sinew's shared libraries.
links_shared() {
    [[ $(readelf --dynamic "$1") == *libsinew*.so.[0-9]* ]]
}
