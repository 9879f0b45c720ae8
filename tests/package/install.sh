#!/usr/bin/env bash
# install.sh BUILD: the README's example builds against the installed package, and each vertex that
# it prints is one that the installed command poses.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```c$/,/^```$/p' "$root/README.md" | sed '1d;$d' | diff - "$root/examples/minimal.c"

install_and_move
cmake -S "$root/examples" -B examples -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build examples
examples/minimal "$root/assets/demo.glb" >frames
prefix/bin/sinew pose "$root/assets/demo.glb" --clip 0 --time 0.5 -o frame.obj

read -r x y z < <(sed -n 31p frames)
[[ $(sort -u frames | wc -l) == 60 ]]
awk -v x="$x" -v y="$y" -v z="$z" '
    $1 == "v" && ($2 - x) ^ 2 + ($3 - y) ^ 2 + ($4 - z) ^ 2 < 1e-10 { found = 1 }
    END { exit !found }' frame.obj

# The shaders that deform.glsl includes are installed beside it.
cc -E -x c prefix/share/sinew/shaders/deform.glsl >/dev/null

# sinew_bake() bakes once, and again when a file that the model names changes.
mkdir game
prefix/bin/sinew convert "$root/assets/demo.glb" --clip walk -o game/hero.gltf
sed -E 's|.*"uri": *"data:application[^,]*,([^"]*)".*|\1|;t;d' game/hero.gltf | base64 -d >"game/hero data.bin"
sed -Ei 's|"data:application[^"]*"|"hero%20data.bin"|' game/hero.gltf
printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(game C)' 'find_package(sinew REQUIRED)' \
    'sinew_bake(hero ALL FILE hero.gltf FOLDER baked/hero FLAGS --rate 2)' >game/CMakeLists.txt
cmake -S game -B game/build -DCMAKE_PREFIX_PATH="$work/prefix"
[[ $(cmake --build game/build) == *"Baked "* && -f game/build/baked/hero/bake.json ]]
[[ $(cmake --build game/build) != *"Baked "* ]]
sleep 0.05
touch "game/hero data.bin"
[[ $(cmake --build game/build) == *"Baked "* ]]
