#!/usr/bin/env bash
# api_changes.sh BUILD PYTHON: the API's checks tell a break from an addition, and see a stale page.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
python=$2
mkdir docs
cp -r "$root/include" "$root/packaging" .

api() {
    "$python" packaging/api.py --command "$build/sinew" "$1"
}

# expect VERDICT HEADER EDIT: the worst that the list's check says after that edit by sed.
expect() {
    sed -E "$3" "$root/include/sinew/$2" >"include/sinew/$2"
    ! cmp --silent {"$root",.}/include/sinew/"$2" || fail "'$3' changes nothing"
    local verdict=same
    api check-list >report || verdict=$(head -n 1 report | cut -d' ' -f1)
    [[ $verdict == "$1" ]] || fail "'$3' gave '$verdict', not '$1'"
    ! api check-reference >/dev/null || fail "'$3' left the reference fresh"
    cp "$root/include/sinew/$2" include/sinew
}

rm packaging/api.txt
api renew
api check-reference
expect same pose.h 's/uint32_t joint\)/uint32_t index)/'
expect BREAK pose.h 's/uint32_t joint\)/uint64_t joint)/'
expect BREAK base.h 's/sinew_vec3 min, max;/sinew_vec3 max, min;/'
expect BREAK base.h 's/bool of_size;/&\n    int more;/'
expect BREAK context.h 's/^} sinew_context_options;/    int more;\n&/'
expect added context.h 's/^} sinew_context_options;/    uint64_t wide;\n    int more;\n&/'
expect added model.h 's/^} sinew_model_info;/    int more;\n&/'
expect BREAK context.h 's/^    SINEW_OK,/& SINEW_MORE,/'
expect added context.h 's/^} sinew_status;/    , SINEW_MORE\n&/'
expect BREAK base.h 's/SINEW_NONE UINT32_MAX/SINEW_NONE 0/'

sed -i '/sinew_pose_reset/d' include/sinew/pose.h
! api renew >/dev/null || fail "renewing forgot a promise"
