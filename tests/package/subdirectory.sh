#!/usr/bin/env bash
# subdirectory.sh BUILD: add_subdirectory gives the runtime, shared if the parent asks, and leaves the
# parent's build type, tests, targets and installed files alone.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
build_consumer consumer -DFOLDER="$root" -DSINEW_ASSETS=OFF -DBUILD_SHARED_LIBS=ON
links_shared consumer/play || fail "BUILD_SHARED_LIBS gave a static library"
plays_alike consumer/play

grep -qx 'CMAKE_BUILD_TYPE:STRING=' consumer/CMakeCache.txt || fail "the build type was changed"
[[ $(cd consumer && ctest --show-only) == *"Total Tests: 0"* ]] || fail "tests were added"
! cmake --build consumer --target help | grep -E 'bench|test-|package' || fail "targets were added"
quietly cmake --install consumer --prefix prefix
[[ $(find prefix ! -type d) == prefix/bin/play ]] || fail "files of sinew were installed"
