#!/usr/bin/env bash
# Each edit of clips from the command line. Give SINEW MOTION CHARACTER; it writes in this folder.
set -euo pipefail
sinew=$1 motion=$2 character=$3

"$sinew" retarget "$motion" --to "$character" -o moved.glb
"$sinew" convert moved.glb --trim 0.25:0.75 -o trimmed.glb
"$sinew" convert moved.glb --mirror -o mirrored.glb
"$sinew" convert moved.glb --root-motion extract --root-turn -o rooted.glb
"$sinew" convert moved.glb --root-motion remove -o in_place.glb
"$sinew" pose moved.glb --clip 0 --time 0 --time 0.5 -o statues.glb
