#!/usr/bin/env bash
# kernels.sh BUILD [nehalem|arm64]: each vector kernel agrees with plain C on the demo character,
# packed both ways, and the harness notices when one does not. It runs on this CPU, or emulated on
# an x86-64 without AVX or on ARM64.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$1 cpu=${2:-native}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$1" >&2
    exit 1
}

harness=("$build/sinew-bench")
case $cpu in
native) sets='.*' ;;
nehalem) sets=SSE2 harness=(qemu-x86_64 -cpu Nehalem "${harness[@]}") ;;
arm64)
    cmake -S . -B "$build/arm64" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DSINEW_ASSETS=OFF -DSINEW_WERROR=ON >/dev/null
    cmake --build "$build/arm64" --target sinew-bench >/dev/null
    sets=NEON harness=(qemu-aarch64 -L /usr/aarch64-linux-gnu "$build/arm64/sinew-bench")
    ;;
*) fail "there is no CPU '$cpu'" ;;
esac

for packing in fast small; do
    "$build/sinew" convert assets/demo.glb --pack $packing -o "$work/$packing.sinew" >/dev/null
done

"${harness[@]}" --check "$work"/{fast,small}.sinew | tee "$work/report"
grep -qE "^ *$sets *\$" "$work/report" || fail "expected $sets alone"
! grep -q 'not in this model' "$work/report" || fail "a kernel went untried"
! grep -q 'no vector kernels' "$work/report" || exit 0

status=0
"${harness[@]}" --spoil "$work/fast.sinew" >"$work/spoilt" 2>&1 || status=$?
if ((status != 1)) || ! grep -q WRONG "$work/spoilt" || grep -w ok "$work/spoilt"; then
    fail "the harness let a spoilt result pass"
fi
