#!/usr/bin/env bash
# A folder of src/ includes only folders before it, the runtime only standard C, and tools nothing
# of src/.
set -euo pipefail
cd "$(dirname "$0")/../.."

runtime=(base deform anim model rig graph vat)
layers=("${runtime[@]}" io scene compile edit formats bake load)
standard='float|inttypes|math|stdalign|stdarg|stdbool|stddef|stdint|stdio|stdlib|string'
intrinsics='arm_neon|emmintrin|immintrin|intrin|wasm_simd128'
status=0

# forbid WHY FOLDER PATTERN ALLOWED: no line in the folder matches PATTERN without ALLOWED.
forbid() {
    if grep -rnE "$3" "$2" | grep -vE "$4"; then
        echo "^ $1"
        status=1
    fi
}

allowed=
for layer in "${layers[@]}"; do
    allowed+="${allowed:+|}$layer"
    forbid "src/$layer may use only: $allowed" "src/$layer" '#include "' "#include \"($allowed)/"
done
for layer in "${runtime[@]}"; do
    forbid "the runtime uses only standard C and its own headers" "src/$layer" '#include <' \
        "<($standard|$intrinsics)\.h>|<sinew/(base|blend|blueprint|clip|context|crowd|graph|ik|player|ragdoll|springs|deformer|material|mesh|mirror|model|pose|retarget|skeleton|tangents|vat)\.h>"
done
forbid "src/gpu may use only base, and the public headers of the runtime" src/gpu '#include ("|<sinew/)' \
    '"(base/|gpu/|shaders/|embedded_)|<sinew/(crowd|gpu[a-z_]*)\.h>'
layers+=(gpu) allowed+="|gpu"
for folder in tools bench; do
    forbid "$folder may use the public headers only" $folder "#include [\"<](\.\./)*(src/)?($allowed)/" '^$'
done
# MinGW has most of these, so only this notices what MSVC would refuse.
posix='#include <(dirent|dlfcn|fcntl|libgen|pthread|sched|spawn|stdatomic|strings|threads|unistd|sys/.*)\.h>'
posix+='|\b(aligned_alloc|fopen|getline|open_memstream|strn?casecmp|strn?dup|strtok_r)\(|\b(M_PI|PATH_MAX|ssize_t)\b'
guarded='_posix\.c:|^tools/viewer/|(system/threads\.h|gl/state\.c|headless_gl\.c|mesa\.c|large_pages\.c):'
for folder in src/{io,scene,compile,edit,formats,bake,load,gpu} tools; do
    forbid "what Windows lacks belongs in a file for POSIX" "$folder" "$posix" "$guarded"
    forbid "MSVC has no such extension" "$folder" '__attribute__|__builtin_' '(printf_like\.h|mesa\.c|store_floor\.c):'
done
for folder in src/formats/*/; do
    forbid "no format knows another" "$folder" '#include "formats/[a-z0-9]+/' "\"${folder#src/}"
done
for folder in src/*/; do
    [[ " ${layers[*]} " == *" $(basename "$folder") "* ]] || { echo "$folder is in no layer" && status=1; }
done
exit $status
