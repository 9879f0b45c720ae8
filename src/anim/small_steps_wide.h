/* The steps of sampling a small clip that any width shares. Include a wide header first. */
#ifndef SINEW_ANIM_SMALL_STEPS_WIDE_H
#define SINEW_ANIM_SMALL_STEPS_WIDE_H

#include "anim/packed.h"
#include "base/wide_math.h"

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

static SINEW_ALWAYS_INLINE frame_reader open_frame(const small_tracks *small, uint32_t frame)
{
    uint32_t segment = frame / SEGMENT_FRAMES;
    const uint8_t *widths = small->segments.data + small->segment_starts[segment];
    return (frame_reader){widths,
                          widths + WIDTH_BYTES * small_row_count(small) +
                              (size_t)(frame % SEGMENT_FRAMES) * small_frame_bytes(small, segment)};
}

/* Whether both of the interval's frames have the same widths. */
static inline bool is_one_segment(key_place place)
{
    return (place.key + 1) % SEGMENT_FRAMES != 0;
}

/* Also sets the pose's constants. */
static SINEW_ALWAYS_INLINE small_reader open_small(const small_tracks *small, key_place place,
                                                   float *pose)
{
    const uint32_t first_knot = place.key >> small->knot_shift;
    const float per_frame = 1 / (float)(1U << small->knot_shift),
                along = (float)(place.key - (first_knot << small->knot_shift)) * per_frame;
    small_reader reader = {.row = small->rows,
                           .knots = small->knots + first_knot * small_value_count(small),
                           .knot_stride = small_value_count(small)};
    reader.frames[0] = open_frame(small, place.key);
    for (const small_constant *c = small->constants, *end = c + small->constant_count; c < end; c++)
        pose[c->slot] = c->value;
    if (is_one_segment(place))
        reader.frames[1].fields =
            reader.frames[0].fields + small_frame_bytes(small, place.key / SEGMENT_FRAMES);
    else
        reader.frames[1] = open_frame(small, place.key + 1);
    spline_weights(along, reader.frames[0].knot_weights);
    spline_weights(along + per_frame, reader.frames[1].knot_weights);
    return reader;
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

#ifndef WIDE_PICK_ROWS
static SINEW_ALWAYS_INLINE void wide_pick_rows(const float *from, const int8_t picks[SINEW_LANES],
                                               int rows, float *to)
{
    for (int lane = 0; lane < SINEW_LANES; lane++)
        for (int i = 0; picks[lane] >= 0 && i < rows; i++)
            to[i * SINEW_LANES + lane] = from[i * SINEW_LANES + picks[lane] % SINEW_LANES];
}
#endif

/* Applies the patches from `count` sources, which lie at `rotations`. Returns the next patch. */
static SINEW_ALWAYS_INLINE const small_patch *apply_patches(const small_patch *patch,
                                                            const small_patch *end, size_t first,
                                                            size_t count, const float *rotations,
                                                            float *pose)
{
    for (; patch < end && patch->source - first < count; patch++)
        wide_pick_rows(rotations + (patch->source - first) * 4 * SINEW_LANES, patch->picks, 4,
                       pose + (size_t)patch->group * GROUP_FLOATS + ROW_ROTATION * SINEW_LANES);
    return patch;
}

#endif
