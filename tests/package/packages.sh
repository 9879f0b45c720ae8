#!/usr/bin/env bash
# packages.sh BUILD: the .deb and the tarball hold the same things, and from each the command bakes
# and renders and a program links. The .deb is unpacked into a scratch root.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
needs dpkg dpkg-shlibdeps lintian
quietly cpack --config "$build/CPackConfig.cmake" -B packages
deb=$(echo packages/sinew_*.deb)
mkdir tarball
dpkg --extract "$deb" deb
tar -C tarball --strip-components=1 -xf packages/sinew-*.tar.gz

for prefix in "$work/deb/usr" "$work/tarball"; do
    for pattern in man/man1/sinew.1* bash-completion/completions/sinew zsh/*/_sinew fish/*/sinew.fish \
        sinew/{shaders/vat.glsl,integrations/unity/SinewBake.cs,one-file/sinew.{c,h}} \
        doc/sinew/{LICENSE,docs/api/README.md,examples/minimal.c}; do
        compgen -G "$prefix/share/$pattern" >/dev/null || fail "$prefix has no share/$pattern"
    done
    # Archives are not stripped, so in a build for debugging they do name their sources.
    ! grep -rlF --exclude='*.a' -e "$root/" -e "$build/" "$prefix" || fail "a path of this machine is packaged"
    bakes_and_renders "$prefix/bin/sinew" "$prefix/share/sinew/demo.glb"
    build_consumer consumer -DCMAKE_PREFIX_PATH="$prefix"
    reads_alike consumer/minimal
    rm -r consumer
done

# Depends names real packages, both those that are linked and those that are loaded to render.
depends=$(dpkg-deb --field "$deb" Depends)
dpkg-checkbuilddeps -I -d "$depends" /dev/null
[[ $depends == *libjansson* && $depends == *mesa* ]] || fail "Depends is only $depends"
quietly lintian --fail-on error,warning "$deb"
