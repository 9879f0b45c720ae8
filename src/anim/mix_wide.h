/* Mixing two whole poses, over wide floats. Include a wide header first. */
#ifndef SINEW_ANIM_MIX_WIDE_H
#define SINEW_ANIM_MIX_WIDE_H

#include "anim/rows_wide.h"

static SINEW_ALWAYS_INLINE wide wide_mix(wide a, wide b, wide t)
{
    return wide_mul_add(b, t, wide_mul(a, wide_sub(wide_splat(1), t)));
}

/* a / b, or 0 where b is. */
static SINEW_ALWAYS_INLINE wide wide_div_or_zero(wide a, wide b)
{
    return wide_div(wide_mul(a, b), wide_max(wide_mul(b, b), wide_splat(FLT_MIN)));
}

static SINEW_ALWAYS_INLINE void conjugate(wide q[4])
{
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        q[i] = wide_sub(wide_splat(0), q[i]);
}

/* `b` acts first. */
static SINEW_ALWAYS_INLINE void multiply_rotations(const wide a[4], const wide b[4], wide out[4])
{
    SINEW_UNROLL
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        wide cross = wide_sub(wide_mul(a[j], b[k]), wide_mul(a[k], b[j]));
        out[i] = wide_mul_add(a[3], b[i], wide_mul_add(a[i], b[3], cross));
    }
    out[3] = wide_sub(wide_mul(a[3], b[3]), wide_dot(a, b, 3));
}

static SINEW_ALWAYS_INLINE void nlerp(const wide a[4], const wide b[4], wide t, wide out[4])
{
    wide of_a = wide_sub(wide_splat(1), t), of_b = wide_negate_where_negative(t, wide_dot(a, b, 4));
    SINEW_UNROLL
    for (int i = 0; i < 4; i++)
        out[i] = wide_mul_add(b[i], of_b, wide_mul(a[i], of_a));
    wide_normalize(out, 4, wide_splat(1));
}

/* For translations and channels. */
static SINEW_ALWAYS_INLINE wide mix_offsets(pose_mix how, wide a, wide b, wide weight)
{
    return how == MIX_LERP       ? wide_mix(a, b, weight)
           : how == MIX_SUBTRACT ? wide_sub(a, b)
           : how == MIX_ADD      ? wide_mul_add(b, weight, a)
                                 : wide_sub(a, wide_mul(b, weight));
}

static SINEW_ALWAYS_INLINE wide mix_scales(pose_mix how, wide a, wide b, wide weight)
{
    const wide one = wide_splat(1);
    return how == MIX_LERP       ? wide_mix(a, b, weight)
           : how == MIX_SUBTRACT ? wide_add(one, wide_div_or_zero(wide_sub(a, b), b))
           : how == MIX_ADD      ? wide_mul(a, wide_mix(one, b, weight))
                                 : wide_div_or_zero(a, wide_mix(one, b, weight));
}

static SINEW_ALWAYS_INLINE void mix_turns(pose_mix how, const wide a[4], wide b[4], wide weight,
                                          wide out[4])
{
    const wide zero = wide_splat(0), identity[4] = {zero, zero, zero, wide_splat(1)};
    wide part[4];
    if (how == MIX_SUBTRACT || how == MIX_TAKE_AWAY)
        conjugate(b);
    if (how == MIX_LERP) {
        nlerp(a, b, weight, out);
    } else if (how == MIX_SUBTRACT) {
        multiply_rotations(b, a, out);
    } else {
        nlerp(identity, b, weight, part);
        multiply_rotations(a, part, out);
    }
}

static SINEW_ALWAYS_INLINE void mix_in_way(const mix_task *given, pose_mix how)
{
    const mix_task task = *given; /* a copy, which the stores below cannot be taken to change */
    const size_t joint_lanes = (size_t)task.group_count * SINEW_LANES,
                 all_lanes = joint_lanes + (size_t)task.channel_rows * SINEW_LANES;
    for (size_t lane = 0; lane < all_lanes; lane += WIDE_LANES) {
        wide weight = wide_splat(task.weight), a[4], b[4], turned[4];
        if (task.mask)
            weight = wide_mul(weight, wide_load(task.mask + lane));
        if (lane >= joint_lanes) {
            size_t at = lane + joint_lanes * (TRANSFORM_ROWS - 1);
            wide_store(task.out + at,
                       mix_offsets(how, wide_load(task.a + at), wide_load(task.b + at), weight));
            continue;
        }
        SINEW_UNROLL
        for (int i = 0; i < 6; i++) {
            size_t at = joint_slot((uint32_t)lane, i < 3 ? ROW_TRANSLATION + i : ROW_SCALE + i - 3);
            wide from = wide_load(task.a + at), to = wide_load(task.b + at);
            wide_store(task.out + at, i < 3 ? mix_offsets(how, from, to, weight)
                                            : mix_scales(how, from, to, weight));
        }
        size_t at = joint_slot((uint32_t)lane, ROW_ROTATION);
        load_rows(task.a + at, 4, a);
        load_rows(task.b + at, 4, b);
        mix_turns(how, a, b, weight, turned);
        store_rows(task.out + at, 4, turned);
    }
}

static void mix(const mix_task *task, pose_mix how)
{
    if (how == MIX_LERP)
        mix_in_way(task, MIX_LERP);
    else if (how == MIX_SUBTRACT)
        mix_in_way(task, MIX_SUBTRACT);
    else if (how == MIX_ADD)
        mix_in_way(task, MIX_ADD);
    else
        mix_in_way(task, MIX_TAKE_AWAY);
}

#endif
