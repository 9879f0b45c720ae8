#!/usr/bin/env bash
# replay.sh SINEW-REPLAY TARGET SEEDS: runs the inputs that once broke the target, and damages its
# seeds.
set -euo pipefail
shopt -s nullglob
replay=$1 target=$2
kept=("$(dirname "$0")/inputs/$target"/*) seeds=("$3/$target"/*)

((${#kept[@]} == 0)) || "$replay" "$target" "${kept[@]}"
"$replay" --damage "$target" "${seeds[@]}"
