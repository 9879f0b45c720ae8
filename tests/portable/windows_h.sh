#!/usr/bin/env bash
# The public headers compile after <windows.h>, and use none of its macros, such as `near`.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tests/portable/common.sh
. tests/portable/common.sh
need x86_64-w64-mingw32-gcc
# Vulkan's headers are the same for every system.
compile=(x86_64-w64-mingw32-gcc -x c -std=c11 -Wall -Wextra -Wpedantic -Werror -idirafter /usr/include)
# Microsoft's headers have `small` and `hyper` too.
windows=$'#include <windows.h>\n#undef small\n#define small char\n#undef hyper\n#define hyper __int64'
ours=$(printf '#include "%s"\n' include/sinew/*.h)

# What our own lines become, after the given ones.
expand() {
    "${compile[@]}" -E - <<<"$1"$'\n'"$ours" |
        awk '/^# [0-9]/ { own = $3 ~ /include\/sinew/; next } own { printf "%s", $0 }' |
        tr -d ' ' | tr ';' '\n'
}

"${compile[@]}" -fsyntax-only - <<<"$windows"$'\n'"$ours"
diff <(expand '') <(expand "$windows") || fail "^ a macro of <windows.h> changes a public header"
