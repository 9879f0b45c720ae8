#!/usr/bin/env bash
# kernels.sh BUILD [SETS EMULATOR...]: each vector kernel agrees with plain C on the demo character,
# packed both ways. An emulated CPU must have just the SETS.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/portable/common.sh
. tests/portable/common.sh
build=$(realpath "$1") sets=${2:-.*} emulator=("${@:3}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

pack_demo "$build" "$work" fast small
cd "$work"
check_kernels "$sets" "${emulator[@]}" "$build/sinew-bench"
