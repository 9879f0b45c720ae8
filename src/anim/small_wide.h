/* Sampling small clips, over wide floats. Include a wide header first. */
#ifndef SINEW_ANIM_SMALL_WIDE_H
#define SINEW_ANIM_SMALL_WIDE_H

#include "anim/rows_wide.h"
#include "anim/small_steps_wide.h"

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
    const small_reader reader = open_small(small, place, pose);
    if (is_one_segment(place))
        read_small(small, reader, place.factor, true, pose);
    else
        read_small(small, reader, place.factor, false, pose);
}

#endif
