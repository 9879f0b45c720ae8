#!/usr/bin/env bash
# suite.sh BUILD TARGET: builds the runtime and its tests for another target, and runs them there on
# files that BUILD's command wrote. Then holds that target's vector kernels against plain C.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/portable/common.sh
. tests/portable/common.sh
host=$(realpath "$1") target=$2
build=$host/portable/$target
toolchain=-DCMAKE_TOOLCHAIN_FILE=$PWD/cmake/toolchains
node=(node --no-warnings "$PWD/cmake/toolchains/wasi.mjs")
suffix=

case $target in
clang)
    need clang
    options=(-DCMAKE_C_COMPILER=clang) run=(env) kernels='SSE2.*|NEON'
    ;;
arm64)
    need aarch64-linux-gnu-gcc qemu-aarch64
    options=("$toolchain/aarch64-linux.cmake") kernels=NEON
    run=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    ;;
windows)
    need x86_64-w64-mingw32-gcc wine wineserver
    options=("$toolchain/mingw-w64.cmake") run=(wine) kernels='SSE2.*' suffix=.exe
    export WINEPREFIX=$build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    unset DISPLAY WAYLAND_DISPLAY
    trap 'wineserver --wait' EXIT
    ;;
wasm)
    need_wasi
    options=("$toolchain/wasm32-wasi.cmake") run=("${node[@]}") kernels='Wasm SIMD'
    ;;
plain)
    # No SIMD, no optimiser, and the paths that a compiler takes if it is not like gcc.
    need_wasi
    options=("$toolchain/wasm32-wasi.cmake" -DSINEW_WASM_SIMD=OFF
        '-DCMAKE_C_FLAGS_RELEASE=-O0 -fgnuc-version=0 -Wno-literal-range')
    run=("${node[@]}") kernels=
    ;;
*) fail "there is no target '$target'" ;;
esac

cmake -S tests/portable/suite -B "$build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_RULE_MESSAGES=OFF \
    "${options[@]}" >/dev/null
cmake --build "$build" --target suite sinew-bench >/dev/null

rm -rf "$build/work"
mkdir "$build/work"
cp --parents docs/*.md bench/graphs/*.json "$build/work"
pack_demo "$host" "$build/work" none fast small
cd "$build/work"

"${run[@]}" "../suite$suffix"
if [[ $kernels ]]; then
    check_kernels "$kernels" "${run[@]}" "../sinew-bench$suffix"
elif grep -q simd128 ../suite; then # the linker lists the features that a module uses
    fail "a module built without SIMD has some"
fi
