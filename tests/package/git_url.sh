#!/usr/bin/env bash
# git_url.sh BUILD: a project fetches sinew from a git URL with FetchContent. It links sinew::assets,
# and the command that it builds bakes and renders once the sources are gone.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
make_repository
build_consumer consumer -DGIT_URL="file://$work/repository" -DSINEW_COMMAND=ON -DSINEW_WITH_VIEWER=OFF
mv repository/assets/demo.glb .
rm -rf repository consumer/_deps/sinew-src
reads_alike consumer/minimal
bakes_and_renders consumer/_deps/sinew-build/sinew demo.glb
