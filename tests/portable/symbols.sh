#!/usr/bin/env bash
# symbols.sh LIBRARY: the runtime calls only these functions of libc and libm. Each gives the same
# result everywhere, which sin, pow and the like do not, nor fmin and fmax for 0 and -0.
set -euo pipefail

exact='(ceil|copysign|fabs|floor|fmod|nextafter|sqrt|trunc)f?'
standard='bcmp|calloc|free|malloc|mem(chr|cmp|cpy|move|set)|qsort|v?snprintf'
standard+='|str(chr|cmp|cspn|len|ncmp|spn|toull)'
# For choosing kernels, and from hardening, sanitizers and position-independent code.
compilers='__cpu_(features2|indicator_init|model)|__[a-z]+_chk|__stack_chk_(fail|guard)'
compilers+='|__isoc23_strtoull|__(a|t|ub)san_.*|_GLOBAL_OFFSET_TABLE_'

names() {
    nm --portability "$@" | awk 'NF > 1 { print $1 }' | sort -u
}

called=$(comm -23 <(names --undefined-only "$1") <(names --defined-only "$1"))
grep -qx malloc <<<"$called" || { echo "$1 does not seem to be the runtime" && exit 1; }
if grep -vxE "$exact|$standard|$compilers" <<<"$called"; then
    echo "^ the runtime may not call these"
    exit 1
fi
