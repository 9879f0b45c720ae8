#!/usr/bin/env bash
# windows.sh BUILD FEATURE...: sinew-assets, sinew-gpu and the command compile for Windows, and
# on_windows.c passes under Wine. The dependencies are not packaged for MinGW, so their headers are
# the host's and nothing that needs them is linked. The viewer is left out.
set -euo pipefail
build=$1
shift
cd "$(dirname "$0")/../.."

compiler=x86_64-w64-mingw32-gcc
if ! command -v $compiler >/dev/null || ! command -v wine >/dev/null; then
    echo "Skipped: needs gcc-mingw-w64-x86-64-win32, wine and wine64"
    exit 77
fi

flags=(-std=c11 -Wall -Wpedantic -Wshadow -Wvla -Werror -D__USE_MINGW_ANSI_STDIO
    -I include -I src -I tools -I .)
borrowed=(-idirafter /usr/include)
for folder in /usr/include/{OpenEXR,Imath,stb} "$build"/{src/embedded,src/gpu,tools/common,tools/render}; do
    borrowed+=(-isystem "$folder")
done
left_out='^tools/viewer/'
[[ " $* " == *" SINEW_HAVE_GL "* ]] || left_out+='|/gl/|_gl\.c$'
[[ " $* " == *" SINEW_HAVE_VULKAN "* ]] || left_out+='|/vulkan/|_vk\.c$'
find src/{io,scene,compile,edit,formats,bake,load,gpu} tools -name '*.c' | grep -vE "$left_out" |
    xargs $compiler "${flags[@]}" "${borrowed[@]}" "${@/#/-D}" -USINEW_HAVE_VIEWER -mavx2 -mfma -fsyntax-only

work=$(mktemp -d)
export WINEPREFIX=${WINEPREFIX:-$build/wine} WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver --wait; rm -rf "$work"' EXIT
$compiler "${flags[@]}" -o "$work/test.exe" tests/system/on_windows.c \
    src/base/{arena,context,cpu,crc32,limits,memory,report,table}.c \
    src/io/{folder,path,pool,read,swap,write}.c src/io/system/*.c \
    tools/common/{builder,interrupt_windows,peek,system_windows,words}.c
mkdir "$work/here"
cd "$work/here"
wine ../test.exe '..\骨 ü'
[[ $(cat '../骨 ü/𝄞é.bin') == new ]]
