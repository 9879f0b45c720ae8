#!/usr/bin/env bash
# seed.sh FOLDER TEST...: fills FOLDER/TARGET with the files that those tests generate.
set -euo pipefail
folder=$1
shift

rm -rf "$folder"
sed -nE 's/^ +\{"([^"]+)".*/\1/p' "$(dirname "$0")/harness/targets.c" | while read -r target; do
    mkdir -p "$folder/$target"
done
for test in "$@"; do
    SINEW_HARVEST=$folder "$test" >/dev/null 2>&1 || { echo "$test failed" && exit 1; }
done
