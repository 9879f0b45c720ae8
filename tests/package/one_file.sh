#!/usr/bin/env bash
# one_file.sh BUILD COMPILER [FLAG...]: the generated pair compiles with no warning, shows only the
# public names, and chooses the same kernels and makes the same bits as the library.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
compiler=("${@:2}")
needs "$2"
cp -r "$build/one-file" sinew
"${compiler[@]}" -Wall -Wextra -Werror -c sinew/sinew.c

# A name that starts with a dot is the compiler's own.
diff <(nm --extern-only --defined-only sinew.o | awk '$3 !~ /^\./ { print $3 }' | sort) \
    <(tr '\n' ' ' <sinew/sinew.h | grep -oP 'SINEW_API [\w *]*?\Ksinew_\w+(?=\()' | sort) ||
    fail "sinew.c shows other names than sinew.h declares"

if [[ $2 != *mingw* ]]; then
    "${compiler[@]}" -I. "$here/consumer/play.c" sinew.o -lm -o play
    plays_alike ./play
fi
