#include "rig/ik/strand.h"

uint32_t sinew_strand_count(const sinew_skeleton *skeleton, uint32_t root, uint32_t end)
{
    for (uint32_t count = 1; end < skeleton->joint_count && count <= SINEW_MAX_CHAIN_JOINTS;
         count++) {
        if (end == root)
            return count;
        end = skeleton->parents[end];
    }
    return 0;
}

bool sinew_strand_open(const sinew_pose *pose, uint32_t root, uint32_t end, strand *s)
{
    s->count = sinew_strand_count(pose->skeleton, root, end);
    for (uint32_t i = s->count; i-- > 0; end = pose->skeleton->parents[end]) {
        s->joints[i] = end;
        s->locals[i] = joint_get(pose->groups, end);
    }
    if (s->count == 0)
        return false;
    s->to_model = find_matrix(pose, end);
    s->spaces[0] = AFFINE_IDENTITY;
    sinew_strand_refresh(s, 0);
    return sinew_affine_invert(&s->to_model, &s->from_model);
}

void sinew_strand_refresh(strand *s, uint32_t first)
{
    for (uint32_t i = first; i < s->count; i++) {
        const sinew_affine local = sinew_affine_from_transform(&s->locals[i]);
        s->spaces[i + 1] = sinew_affine_mul(&s->spaces[i], &local);
    }
}

bool sinew_strand_close(strand *s, uint32_t count, float weight, sinew_pose *pose)
{
    if (isnan(weight) || !floats_are_finite(&s->spaces[s->count], 12))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        sinew_quat *own = &s->locals[i].rotation;
        const sinew_quat before = joint_rotation(pose, s->joints[i]);
        *own = weight >= 1 ? *own : weight > 0 ? sinew_quat_slerp(before, *own, weight) : before;
        joint_set_rotation(pose, s->joints[i], *own);
    }
    if (weight < 1)
        sinew_strand_refresh(s, 0);
    return true;
}
