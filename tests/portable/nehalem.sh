#!/usr/bin/env bash
# nehalem.sh BUILD PROGRAM...: BUILD's own test programs and kernels, on an x86-64 without AVX.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/portable/common.sh
. tests/portable/common.sh
need qemu-x86_64
emulator=(qemu-x86_64 -cpu Nehalem)

for program in "${@:2}"; do
    "${emulator[@]}" "$program"
done
tests/portable/kernels.sh "$1" SSE2 "${emulator[@]}"
