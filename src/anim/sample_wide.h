/* Sampling packed clips and blending, over wide floats. Include a wide header first. */
#ifndef SINEW_ANIM_SAMPLE_WIDE_H
#define SINEW_ANIM_SAMPLE_WIDE_H

#include "anim/kernels.h"
#include "base/wide_math.h"

static SINEW_ALWAYS_INLINE void load_rows(const float *at, int count, wide *v)
{
    SINEW_UNROLL
    for (int i = 0; i < count; i++)
        v[i] = wide_load(at + i * SINEW_LANES);
}

static SINEW_ALWAYS_INLINE void store_rows(float *at, int count, const wide *v)
{
    SINEW_UNROLL
    for (int i = 0; i < count; i++)
        wide_store(at + i * SINEW_LANES, v[i]);
}

/* Adds `count` weighted rows to a sum, or starts it. Four are a rotation, which takes the sum's
 * side. */
static SINEW_ALWAYS_INLINE void add_rows(float *sum, int count, const wide *v, wide weight,
                                         bool first)
{
    wide total[4];
    if (!first)
        load_rows(sum, count, total);
    if (!first && count == 4)
        weight = wide_negate_where_negative(weight, wide_dot(total, v, 4));
    SINEW_UNROLL
    for (int i = 0; i < count; i++)
        total[i] = first ? wide_mul(weight, v[i]) : wide_mul_add(weight, v[i], total[i]);
    store_rows(sum, count, total);
}

/* A fast clip at one moment. With no `first_rows`, it is a plain pose. */
typedef struct fast_moment {
    const float *base, *scales;
    const uint32_t *first_rows;
    const fast_row *rows;
    int16_t of_first, of_second;
} fast_moment;

static SINEW_ALWAYS_INLINE void add_unit(fast_moment m, size_t unit, size_t slot, int count,
                                         float weight, bool first, float *sum)
{
    size_t row = m.first_rows ? m.first_rows[unit] : SINEW_NONE;
    SINEW_UNROLL
    for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
        wide v[4], own_weight = wide_splat(weight);
        load_rows(m.base + slot + lane, count, v);
        if (row != SINEW_NONE) {
            SINEW_UNROLL
            for (int i = 0; i < count; i++)
                v[i] = wide_mul_add(
                    wide_mix_pairs(m.rows[row + i].ends[lane], m.of_first, m.of_second),
                    wide_load(m.scales + (row + i) * SINEW_LANES + lane), v[i]);
            /* The mix is nearly of unit length, so one of Newton's steps normalises it. */
            if (count == 4)
                own_weight = wide_mul_add(wide_dot(v, v, 4), wide_splat(-0.5f * weight),
                                          wide_splat(1.5f * weight));
        }
        add_rows(sum + slot + lane, count, v, own_weight, first);
    }
}

static SINEW_ALWAYS_INLINE void add_units(fast_moment m, const blend_task *task, float weight,
                                          bool first)
{
    const size_t group_count = task->group_count, all_groups = task->all_groups,
                 channel_rows = task->channel_rows;
    float *const sum = task->sum;
    for (size_t group = 0; group < group_count; group++) {
        size_t unit = UNITS_PER_GROUP * group, slot = group * GROUP_FLOATS;
        add_unit(m, unit + SINEW_TRANSLATION, slot + ROW_TRANSLATION * SINEW_LANES, 3, weight,
                 first, sum);
        add_unit(m, unit + SINEW_ROTATION, slot + ROW_ROTATION * SINEW_LANES, 4, weight, first,
                 sum);
        add_unit(m, unit + SINEW_SCALE, slot + ROW_SCALE * SINEW_LANES, 3, weight, first, sum);
    }
    for (size_t row = 0; row < channel_rows; row++)
        add_unit(m, UNITS_PER_GROUP * all_groups + row,
                 all_groups * GROUP_FLOATS + row * SINEW_LANES, 1, weight, first, sum);
}

static void add_fast(const blend_task *task, const fast_tracks *fast, key_place place, float weight,
                     bool first)
{
    int16_t of_second = (int16_t)(place.factor * FAST_ONE + 0.5f);
    fast_moment m = {fast->base,
                     fast->scales,
                     fast->first_rows,
                     fast->rows + (size_t)place.key * fast->row_count,
                     (int16_t)(FAST_ONE - of_second),
                     of_second};
    if (first)
        add_units(m, task, weight, true);
    else
        add_units(m, task, weight, false);
}

static void add_pose(const blend_task *task, const float *pose, float weight, bool first)
{
    if (first)
        add_units((fast_moment){.base = pose}, task, weight, true);
    else
        add_units((fast_moment){.base = pose}, task, weight, false);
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

/* Where reading has got to in one of an interval's two frames. */
typedef struct frame_reader {
    const uint8_t *widths, *fields;
    size_t bit;
    float knot_weights[3];
} frame_reader;

typedef struct small_reader {
    frame_reader frames[2];
    const small_row *row;
    const int16_t *knots;
    size_t knot_stride;
} small_reader;

static SINEW_ALWAYS_INLINE frame_reader open_frame(const small_tracks *small, uint32_t frame,
                                                   uint32_t first_knot)
{
    uint32_t segment = frame / SEGMENT_FRAMES;
    const uint8_t *widths = small->segments.data + small->segment_starts[segment];
    frame_reader reader = {widths, widths + WIDTH_BYTES * small_row_count(small) +
                                       (size_t)(frame % SEGMENT_FRAMES) *
                                           small_frame_bytes(small, segment)};
    spline_weights((float)(frame - (first_knot << small->knot_shift)) /
                       (float)(1U << small->knot_shift),
                   reader.knot_weights);
    return reader;
}

enum { WIDES_PER_ROW = SINEW_LANES / WIDE_LANES };

/* The next row, which has `used` lanes, in both frames: values[wide][frame][component]. */
static SINEW_ALWAYS_INLINE void read_row(small_reader *r, size_t used, bool one_segment,
                                         int component, wide values[WIDES_PER_ROW][2][3])
{
    bit_fields fields[2];
    const uint8_t *bytes[2];
    SINEW_UNROLL
    for (int i = 0; i < 2; i++)
        bytes[i] = r->frames[i].fields + r->frames[one_segment ? 0 : i].bit / 8;
    SINEW_UNROLL
    for (int i = 0; i < 2; i++) {
        if (i == 1 && one_segment)
            continue;
        fields[i] = small_fields(r->frames[i].widths, &r->frames[i].bit);
        r->frames[i].widths += WIDTH_BYTES;
    }

    SINEW_UNROLL
    for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
        wide knots[3];
        SINEW_UNROLL
        for (size_t k = 0; k < 3; k++)
            knots[k] = wide_load_shorts(r->knots + k * r->knot_stride + lane);
        wide_fields located = wide_locate_fields(fields[0], lane);
        SINEW_UNROLL
        for (int i = 0; i < 2; i++) {
            const float *w = r->frames[i].knot_weights;
            const wide weights[3] = {wide_splat(w[0]), wide_splat(w[1]), wide_splat(w[2])};
            if (i == 1 && !one_segment)
                located = wide_locate_fields(fields[1], lane);
            wide spline =
                wide_mul_add(wide_dot(knots, weights, 3), wide_load(r->row->knot_scale + lane),
                             wide_load(r->row->offset + lane));
            values[lane / WIDE_LANES][i][component] = wide_mul_add(
                wide_read_fields(located, bytes[i]), wide_load(r->row->step + lane), spline);
        }
    }
    r->row++;
    r->knots += used;
}

/* A point p stands for the quaternion (2p, 1 - p.p) / (1 + p.p). Each end is multiplied by the
 * other's denominator, which the normalising takes out again. */
static SINEW_ALWAYS_INLINE void mix_rotations(wide points[2][3], float t, wide q[4])
{
    const wide one = wide_splat(1), half = wide_splat(0.5f), minus_half = wide_splat(-0.5f);
    wide a = wide_dot(points[0], points[0], 3), b = wide_dot(points[1], points[1], 3);
    wide a_w = wide_mul_add(a, minus_half, half), b_w = wide_mul_add(b, minus_half, half);
    wide of_a = wide_mul_add(b, wide_splat(1 - t), wide_splat(1 - t));
    wide of_b =
        wide_negate_where_negative(wide_mul_add(a, wide_splat(t), wide_splat(t)),
                                   wide_mul_add(a_w, b_w, wide_dot(points[0], points[1], 3)));
    SINEW_UNROLL
    for (int i = 0; i < 3; i++)
        q[i] = wide_mul_add(of_b, points[1][i], wide_mul(of_a, points[0][i]));
    q[3] = wide_mul_add(of_b, b_w, wide_mul(of_a, a_w));
    wide_normalize(q, 4, one);
}

static SINEW_ALWAYS_INLINE void read_small(const small_tracks *small, small_reader r, float t,
                                           bool one_segment, float *pose)
{
    _Alignas(32) float mixed[4][SINEW_LANES];
    wide values[WIDES_PER_ROW][2][3];
    const uint32_t *slots = small->slots;
    for (size_t left = small->rotation_count, used; left > 0; left -= used, slots += used) {
        used = SINEW_MIN(left, SINEW_LANES);
        SINEW_UNROLL
        for (int component = 0; component < 3; component++)
            read_row(&r, used, one_segment, component, values);
        SINEW_UNROLL
        for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
            wide q[4];
            mix_rotations(values[lane / WIDE_LANES], t, q);
            store_rows(&mixed[0][lane], 4, q);
        }
        for (size_t lane = 0; lane < used; lane++) {
            float *at = pose + slots[lane];
            SINEW_UNROLL
            for (size_t i = 0; i < 4; i++)
                at[i * SINEW_LANES] = mixed[i][lane];
        }
    }
    for (size_t left = small->scalar_count, used; left > 0; left -= used, slots += used) {
        used = SINEW_MIN(left, SINEW_LANES);
        read_row(&r, used, one_segment, 0, values);
        SINEW_UNROLL
        for (size_t i = 0; i < WIDES_PER_ROW; i++)
            wide_store(&mixed[0][i * WIDE_LANES],
                       wide_mul_add(wide_sub(values[i][1][0], values[i][0][0]), wide_splat(t),
                                    values[i][0][0]));
        for (size_t lane = 0; lane < used; lane++)
            pose[slots[lane]] = mixed[0][lane];
    }
}

static void sample_small(const small_tracks *small, key_place place, float *pose)
{
    uint32_t first_knot = place.key >> small->knot_shift;
    small_reader reader = {
        {open_frame(small, place.key, first_knot), open_frame(small, place.key + 1, first_knot)},
        small->rows,
        small->knots + first_knot * small_value_count(small),
        small_value_count(small)};
    for (const small_constant *c = small->constants, *end = c + small->constant_count; c < end; c++)
        pose[c->slot] = c->value;
    if ((place.key + 1) % SEGMENT_FRAMES != 0)
        read_small(small, reader, place.factor, true, pose);
    else
        read_small(small, reader, place.factor, false, pose);
}

#endif
