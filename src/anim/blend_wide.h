/* Sampling fast clips fused with blending, over wide floats. Include a wide header first. */
#ifndef SINEW_ANIM_BLEND_WIDE_H
#define SINEW_ANIM_BLEND_WIDE_H

#include "anim/rows_wide.h"

/* Adds `count` rows of a term to a sum, or starts it. Four are a rotation, which takes the sum's
 * side. */
static SINEW_ALWAYS_INLINE void add_unit(const blend_term *term, size_t unit, size_t slot,
                                         size_t lane, int count, bool first, wide *sum)
{
    size_t row = term->first_rows ? term->first_rows[unit] : SINEW_NONE;
    wide v[4], weight = wide_splat(term->weight);
    load_rows(term->base + slot + lane, count, v);
    if (row != SINEW_NONE) {
        SINEW_UNROLL
        for (int i = 0; i < count; i++)
            v[i] = wide_mul_add(
                wide_mix_pairs(term->rows[row + i].ends[lane], term->of_ends[0], term->of_ends[1]),
                wide_load(term->scales + (row + i) * SINEW_LANES + lane), v[i]);
        /* The mix is nearly of unit length, so one of Newton's steps normalises it. */
        if (count == 4)
            weight = wide_mul(weight,
                              wide_mul_add(wide_dot(v, v, 4), wide_splat(-0.5f), wide_splat(1.5f)));
    }
    if (!first && count == 4)
        weight = wide_negate_where_negative(weight, wide_dot(sum, v, 4));
    SINEW_UNROLL
    for (int i = 0; i < count; i++)
        sum[i] = first ? wide_mul(weight, v[i]) : wide_mul_add(weight, v[i], sum[i]);
}

/* One unit of every term, summed in registers. */
static SINEW_ALWAYS_INLINE void blend_unit(float *pose, const blend_term *terms, size_t term_count,
                                           size_t unit, size_t slot, int count, bool first)
{
    SINEW_UNROLL
    for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
        wide sum[4];
        if (!first)
            load_rows(pose + slot + lane, count, sum);
        SINEW_UNROLL
        for (size_t i = 0; i < term_count; i++)
            add_unit(&terms[i], unit, slot, lane, count, first && i == 0, sum);
        store_rows(pose + slot + lane, count, sum);
    }
}

static SINEW_ALWAYS_INLINE void blend_units(const blend_task *task, const blend_term *given,
                                            size_t term_count, bool first)
{
    const size_t group_count = task->group_count, all_groups = task->all_groups,
                 channel_rows = task->channel_rows;
    float *const pose = task->sum;
    blend_term terms[MOST_TERMS]; /* a copy, which the stores below cannot be taken to change */
    SINEW_UNROLL
    for (size_t i = 0; i < term_count; i++)
        terms[i] = given[i];
    for (size_t group = 0; group < group_count; group++) {
        size_t unit = UNITS_PER_GROUP * group, slot = group * GROUP_FLOATS;
        blend_unit(pose, terms, term_count, unit + SINEW_ROTATION,
                   slot + ROW_ROTATION * SINEW_LANES, 4, first);
        blend_unit(pose, terms, term_count, unit + SINEW_TRANSLATION,
                   slot + ROW_TRANSLATION * SINEW_LANES, 3, first);
        blend_unit(pose, terms, term_count, unit + SINEW_SCALE, slot + ROW_SCALE * SINEW_LANES, 3,
                   first);
    }
    for (size_t row = 0; row < channel_rows; row++)
        blend_unit(pose, terms, term_count, UNITS_PER_GROUP * all_groups + row,
                   all_groups * GROUP_FLOATS + row * SINEW_LANES, 1, first);
}

static void add_terms(const blend_task *task, const blend_term *terms, uint32_t count, bool first)
{
    if (!first) {
        for (uint32_t i = 0; i < count; i++)
            blend_units(task, &terms[i], 1, false);
    } else if (count == 1) {
        blend_units(task, terms, 1, true);
    } else if (count == 2) {
        blend_units(task, terms, 2, true);
    } else {
        blend_units(task, terms, MOST_TERMS, true);
    }
}

static void finish(const blend_task *task)
{
    float *rotations = task->sum + ROW_ROTATION * SINEW_LANES;
    for (size_t left = task->group_count; left > 0; left--, rotations += GROUP_FLOATS) {
        SINEW_UNROLL
        for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
            wide q[4];
            load_rows(rotations + lane, 4, q);
            wide_normalize(q, 4, wide_splat(1));
            store_rows(rotations + lane, 4, q);
        }
    }
}

#endif
