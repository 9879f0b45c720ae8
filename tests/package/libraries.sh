#!/usr/bin/env bash
# libraries.sh BUILD MAJOR: the installed libraries have versioned sonames, and the static ones show
# the same names as the shared, which package/api holds to the committed list.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
major=$2
install_and_move
libraries=$(dirname "$(find prefix -name libsinew.a)")

for archive in "$libraries"/*.a; do
    name=$(basename "$archive" .a) shared=${archive%.a}.so
    [[ $(readelf --dynamic "$shared") == *"soname: [$name.so.$major]"* ]] || fail "$name has no soname"
    diff <(nm --dynamic --defined-only "$shared" | awk '$2 != "A" { sub(/@.*/, ""); print $3 }') \
        <(nm --extern-only --defined-only "$archive" | awk 'NF == 3 { print $3 }') ||
        fail "$name shows other names when it is static"
done
if readelf --dynamic "$libraries/libsinew.so" | grep NEEDED | grep -vE '\[lib[cm]\.so'; then
    fail "the runtime needs more than libc and libm"
fi

# A table that is known by its address must be in one library only.
grep -rhoE '[=!]= &sinew_\w+' "$root/src" | cut -d'&' -f2 | sort -u >compared
for kind in a so; do
    twice=$(nm --defined-only "$libraries"/*."$kind" | grep -owFf compared | sort | uniq -d)
    [[ -z $twice ]] || fail "two libraries have $twice"
done

# Though an archive is one object, a linker still drops what a program does not use.
echo '#include <sinew/base.h>
int main(void) { return sinew_version_number() != SINEW_VERSION_NUMBER; }' >small.c
cc small.c -Iprefix/include "$libraries/libsinew.a" -lm -Wl,--gc-sections -o small
./small
[[ $(nm small | grep -o 'sinew_.*') == sinew_version_number ]] || fail "unused functions were linked"
