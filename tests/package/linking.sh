#!/usr/bin/env bash
# linking.sh BUILD: programs link an installed sinew that has been moved, shared and static, through
# find_package and through pkg-config.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
needs pkg-config
install_and_move
libraries=$work/$(dirname "$(find prefix -name libsinew.a)")
if grep -rlF -e "$root" -e "$build" -e "$work" prefix/include "$libraries"/{cmake,pkgconfig} ||
    grep -rE '[ ";=]/(usr|lib|opt)' "$libraries"/{cmake,pkgconfig} | grep -v '^[^:]*: *#'; then
    fail "a path of this machine is installed"
fi

gpu=OFF
[[ $(nm "$libraries"/*.a) != *" T sinew_gl_destroy"* ]] || gpu=ON
for static in OFF ON; do
    build_consumer static-$static -DCMAKE_PREFIX_PATH="$work/prefix" -DSINEW_STATIC=$static -DGPU=$gpu
    reads_alike static-$static/minimal
    [[ $gpu == OFF ]] || static-$static/gpu
done
links_shared static-OFF/minimal || fail "find_package gave static libraries"
! links_shared static-ON/minimal || fail "SINEW_STATIC gave shared libraries"

# link OUT SOURCE ARGUMENT...: with the flags that pkg-config gives for those arguments.
link() {
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs "${@:3}")
    cc "$2" "${flags[@]}" -Wl,-rpath,"$libraries" -o "$1"
}
link shared "$root/examples/minimal.c" sinew-assets
links_shared shared || fail "pkg-config gave static libraries"
reads_alike ./shared

rm "$libraries"/*.so*
link static "$root/examples/minimal.c" --static sinew-assets
reads_alike ./static
link runtime "$here/consumer/play.c" --static sinew
[[ $gpu == OFF ]] || link gpu "$here/consumer/gpu.c" --static sinew-gpu
