#!/usr/bin/env bash
# headers.sh CC CXX: each public header compiles alone, as C and as C++.
set -euo pipefail
cd "$(dirname "$0")/../.."

for header in include/sinew/*.h; do
    "$1" -x c -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only - <<<"#include \"$header\""
    "$2" -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only - <<<"#include \"$header\""
done
