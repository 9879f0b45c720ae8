#!/usr/bin/env bash
# runtime_alone.sh BUILD: a clone builds and installs the runtime with no C++ compiler, no Python and no
# package to be found, and a program links it.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
make_repository
quietly git clone "file://$work/repository" clone
mkdir nothing
bare=(-DCMAKE_CXX_COMPILER="$work/nothing/c++" -DCMAKE_FIND_ROOT_PATH="$work/nothing"
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}"=ONLY" -DCMAKE_DISABLE_FIND_PACKAGE_Python3=ON)

quietly cmake -S clone -B runtime -DSINEW_ASSETS=OFF -DCMAKE_BUILD_TYPE=None "${bare[@]}"
quietly cmake --build runtime
quietly cmake --install runtime --prefix prefix
rm -rf clone runtime
[[ $(find prefix -name '*.a' -printf %f) == libsinew.a ]] || fail "more than the runtime was built"

build_consumer consumer -Dsinew_DIR="$(dirname "$(find "$work/prefix" -name sinew-config.cmake)")" \
    -DSINEW_STATIC=ON "${bare[@]}"
plays_alike consumer/play
