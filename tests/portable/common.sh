# shellcheck shell=bash
# What the scripts of this folder share.

fail() {
    echo "$1" >&2
    exit 1
}

# CTest shows this status as a skip.
skip() {
    echo "Skipped: it needs $1, which \`scripts/packages portable\` installs."
    exit 77
}

need() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program"
    done
}

need_wasi() {
    need clang node
    [[ -d /usr/include/wasm32-wasi ]] || skip wasi-libc
    [[ -f $(clang --target=wasm32-wasi -print-libgcc-file-name) ]] || skip libclang-rt-dev-wasm32
    [[ -x $(clang -print-prog-name=wasm-ld) ]] || skip lld
}

# pack_demo BUILD FOLDER PACKING...: writes the demo character as FOLDER/PACKING.sinew.
pack_demo() {
    local packing
    for packing in "${@:3}"; do
        "$1/sinew" convert assets/demo.glb --pack "$packing" -o "$2/$packing.sinew" >/dev/null
    done
}

# check_kernels SETS HARNESS...: on fast.sinew and small.sinew of the working folder, each vector
# kernel agrees with plain C, and the harness notices when one does not. SETS matches their names.
check_kernels() {
    local sets=$1 harness=("${@:2}") status=0
    "${harness[@]}" --check fast.sinew small.sinew | tr -d '\r' | tee report
    grep -qE "^ *($sets) *\$" report || fail "expected $sets alone"
    ! grep -q 'not in this model' report || fail "a kernel went untried"
    ! grep -q 'no vector kernels' report || return 0

    "${harness[@]}" --spoil fast.sinew >spoilt 2>&1 || status=$?
    if ((status != 1)) || ! grep -q WRONG spoilt || grep -w ok spoilt; then
        fail "the harness let a spoilt result pass"
    fi
}
