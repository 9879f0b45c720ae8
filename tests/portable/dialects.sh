#!/usr/bin/env bash
# clang accepts the runtime when it poses as MSVC or as Apple's compiler, on x86-64 and ARM64.
# Nothing is run.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/portable/common.sh
. tests/portable/common.sh
need clang
libc=$(mktemp -d)
trap 'rm -rf "$libc"' EXIT
for header in inttypes math stdio stdlib string; do
    ln -s "$PWD/tests/portable/libc.h" "$libc/$header.h"
done

# check TARGET ARGUMENT...: as in MSVC, vectors of different types do not mix.
check() {
    clang --target="$1" -std=c11 -fsyntax-only -ffreestanding -nostdinc -Iinclude -Isrc \
        -isystem "$libc" -isystem "$builtin" -flax-vector-conversions=none -Werror -Wall -Wextra \
        -Wpedantic -Wgnu -Wvla -Wno-missing-field-initializers "${@:2}"
}

builtin=$(clang -print-resource-dir)/include
mapfile -t plain < <(find src/{base,deform,anim,model,rig,graph,vat} -name '*.c' |
    grep -vE '_(sse2|avx2|avx512|neon|wasm)\.c$')
by_cpu=(src/base/cpu.c src/{anim,deform}/kernels.c)

check x86_64-pc-windows-msvc "${plain[@]}"
check x86_64-apple-macos11 "${by_cpu[@]}"
for target in x86_64-pc-windows-msvc x86_64-apple-macos11; do
    check $target -march=icelake-client src/{anim,deform}/*_{sse2,avx2,avx512}.c
done
for target in aarch64-pc-windows-msvc arm64-apple-macos11; do
    check $target "${by_cpu[@]}" src/{anim,deform}/*_neon.c
done
