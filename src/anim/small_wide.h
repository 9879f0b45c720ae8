/* Sampling small clips, over wide floats. Include a wide header first. */
#ifndef SINEW_ANIM_SMALL_WIDE_H
#define SINEW_ANIM_SMALL_WIDE_H

#include "anim/rows_wide.h"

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

/* Rows are decoded, mixed and scattered a batch at a time: each pass then has much that is
 * independent, where one long chain for each row would leave the CPU waiting. */
enum { BATCH_GROUPS = 8 };

/* A row in each of the interval's frames. */
typedef struct decoded_row {
    float frames[2][SINEW_LANES];
} decoded_row;

/* The next row, which has `used` lanes. */
static SINEW_ALWAYS_INLINE void read_row(small_reader *r, size_t used, bool one_segment,
                                         decoded_row *out)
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
            wide_store(&out->frames[i][lane], wide_mul_add(wide_read_fields(located, bytes[i]),
                                                           wide_load(r->row->step + lane), spline));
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

static SINEW_ALWAYS_INLINE void mix_group(decoded_row rows[3], float t, float *mixed)
{
    SINEW_UNROLL
    for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
        wide points[2][3], q[4];
        SINEW_UNROLL
        for (int i = 0; i < 6; i++)
            points[i / 3][i % 3] = wide_load(&rows[i % 3].frames[i / 3][lane]);
        mix_rotations(points, t, q);
        store_rows(mixed + lane, 4, q);
    }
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

static SINEW_ALWAYS_INLINE void read_small(const small_tracks *small, small_reader r, float t,
                                           bool one_segment, float *pose)
{
    _Alignas(32) decoded_row rows[3 * BATCH_GROUPS];
    _Alignas(32) float mixed[BATCH_GROUPS * 4 * SINEW_LANES];
    const small_patch *patch = small->patches, *const patches_end = patch + small->patch_count;
    size_t source = 0;
    for (size_t left = small->rotation_count; left > 0;) {
        size_t groups = 0;
        for (size_t used; left > 0 && groups < BATCH_GROUPS; left -= used, groups++) {
            used = SINEW_MIN(left, SINEW_LANES);
            SINEW_UNROLL
            for (size_t row = 0; row < 3; row++)
                read_row(&r, used, one_segment, &rows[3 * groups + row]);
        }
        for (size_t group = 0; group < groups; group++)
            mix_group(&rows[3 * group], t, mixed + group * 4 * SINEW_LANES);
        patch = apply_patches(patch, patches_end, source, groups, mixed, pose);
        source += groups;
    }
    apply_patches(patch, patches_end, source, groups_for(small->still_count), small->stills, pose);

    const uint32_t *slots = small->slots;
    for (size_t left = small->scalar_count, used; left > 0; left -= used, slots += used) {
        used = SINEW_MIN(left, SINEW_LANES);
        read_row(&r, used, one_segment, rows);
        SINEW_UNROLL
        for (size_t lane = 0; lane < SINEW_LANES; lane += WIDE_LANES) {
            wide from = wide_load(&rows->frames[0][lane]);
            wide_store(mixed + lane, wide_mul_add(wide_sub(wide_load(&rows->frames[1][lane]), from),
                                                  wide_splat(t), from));
        }
        for (size_t i = 0; i < used; i++)
            pose[slots[i]] = mixed[i];
    }
}

static void sample_small(const small_tracks *small, key_place place, float *pose)
{
    const uint32_t first_knot = place.key >> small->knot_shift;
    const float per_frame = 1 / (float)(1U << small->knot_shift),
                along = (float)(place.key - (first_knot << small->knot_shift)) * per_frame;
    small_reader reader = {{open_frame(small, place.key)},
                           small->rows,
                           small->knots + first_knot * small_value_count(small),
                           small_value_count(small)};
    for (const small_constant *c = small->constants, *end = c + small->constant_count; c < end; c++)
        pose[c->slot] = c->value;
    const bool one_segment = (place.key + 1) % SEGMENT_FRAMES != 0;
    if (one_segment)
        reader.frames[1].fields =
            reader.frames[0].fields + small_frame_bytes(small, place.key / SEGMENT_FRAMES);
    else
        reader.frames[1] = open_frame(small, place.key + 1);
    spline_weights(along, reader.frames[0].knot_weights);
    spline_weights(along + per_frame, reader.frames[1].knot_weights);
    if (one_segment)
        read_small(small, reader, place.factor, true, pose);
    else
        read_small(small, reader, place.factor, false, pose);
}

#endif
