#!/usr/bin/env bash
# clang accepts the runtime when it poses as MSVC or as Apple's compiler, on x86-64 and ARM64.
# Nothing is run.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/portable/common.sh
. tests/portable/common.sh
need clang clang-query
libc=$(mktemp -d)
trap 'rm -rf "$libc"' EXIT
for header in inttypes math stdio stdlib string; do
    ln -s "$PWD/tests/portable/libc.h" "$libc/$header.h"
done

# As in MSVC, vectors of different types do not mix.
flags=(-std=c11 -ffreestanding -nostdinc -Iinclude -Isrc -isystem "$libc"
    -isystem "$(clang -print-resource-dir)/include" -flax-vector-conversions=none
    -Werror -Wall -Wextra -Wpedantic -Wgnu -Wvla -Wno-missing-field-initializers)

# check_kernels_for CPU FLAG FILE...: MSVC's vectors are unions, which no operator takes but `=`.
check_kernels_for() {
    local vector='hasType(hasUnqualifiedDesugaredType(type(
        unless(anyOf(builtinType(), pointerType(), enumType(), arrayType())))))'
    local query="match expr(unless(isExpansionInSystemHeader()), anyOf(
        binaryOperator(unless(hasAnyOperatorName(\"=\", \",\")), hasLHS($vector)),
        unaryOperator(hasAnyOperatorName(\"-\", \"~\"), $vector),
        arraySubscriptExpr(hasBase($vector))))"
    local found
    clang --target="$1-apple-macos11" "$2" "${flags[@]}" -fsyntax-only "${@:3}"
    found=$(clang-query -c "${query//$'\n'/}" "${@:3}" -- --target="$1-pc-windows-msvc" "$2" \
        "${flags[@]}" 2>&1)
    [[ $found == '0 matches.' ]] || fail "$found"
}

mapfile -t plain < <(find src/{base,deform,anim,model,rig,graph,vat} -name '*.c' |
    grep -vE '_(sse2|avx2|avx512|neon|wasm)\.c$')
clang --target=x86_64-pc-windows-msvc "${flags[@]}" -fsyntax-only "${plain[@]}"

choosers=(src/base/cpu.c src/{anim,deform}/kernels.c)
check_kernels_for x86_64 -march=icelake-client "${choosers[@]}" src/*/*_{sse2,avx2,avx512}.c
check_kernels_for arm64 -march=armv8-a "${choosers[@]}" src/*/*_neon.c
