#!/usr/bin/env bash
# headers.sh CC CXX: each public header compiles alone, as C and as C++.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/portable/common.sh
. tests/portable/common.sh
need "$1" "$2"
strict=(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Werror -fsyntax-only)

for header in include/sinew/*.h; do
    "$1" -x c -std=c11 "${strict[@]}" - <<<"#include \"$header\""
    "$2" -x c++ -std=c++11 "${strict[@]}" - <<<"#include \"$header\""
done
