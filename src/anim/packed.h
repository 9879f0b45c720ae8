/* The packed tracks of a clip, as docs/sinew-format.md describes them.
 *
 * They share one list of frames and are mixed linearly between two, rotations by nlerp. A *slot* is
 * the index of a float in a pose. */
#ifndef SINEW_ANIM_PACKED_H
#define SINEW_ANIM_PACKED_H

#include "anim/skeleton.h"
#include "anim/track.h"
#include "base/fields.h"

/* A clip is cut into equal steps, and each step into as many intervals as its motion needs. A run
 * is consecutive steps that are cut alike. */
typedef struct frame_run {
    uint32_t first_step, first_frame, intervals_per_step;
} frame_run;

typedef struct packed_frames {
    uint32_t step_count, frame_count; /* at least 1 and 2 */
    uint32_t run_count;
    const frame_run *runs;
} packed_frames;

/* The interval at a share, 0 to 1, of the clip. Unlike among keys, the factor may be 1. */
static inline key_place frames_locate(const packed_frames *frames, double share)
{
    double steps = share * frames->step_count;
    uint32_t step = SINEW_MIN((uint32_t)steps, frames->step_count - 1);
    const frame_run *run = frames->runs;
    for (uint32_t left = frames->run_count; left > 1; left -= left / 2)
        run += run[left / 2].first_step <= step ? left / 2 : 0;
    float intervals = (float)(steps - step) * (float)run->intervals_per_step;
    uint32_t interval = SINEW_MIN((uint32_t)intervals, run->intervals_per_step - 1);
    return (key_place){run->first_frame + (step - run->first_step) * run->intervals_per_step +
                           interval,
                       intervals - (float)interval};
}

/* Fast clips follow the pose's own rows. A *unit* is the translation, rotation or scale of one
 * group of joints, or eight channels, and is stored whole if any lane of it moves. */
enum { UNITS_PER_GROUP = 3, FAST_ONE = 32767 };

typedef struct fast_row {
    int16_t ends[SINEW_LANES][2]; /* of one interval */
} fast_row;

typedef struct fast_tracks {
    const float *base;          /* a whole pose: the constants, and the middle of what moves */
    const uint32_t *first_rows; /* for each unit; SINEW_NONE if it is constant */
    uint32_t row_count;
    const float *scales;  /* eight for each row: a value is base + scale * FAST_ONE * end */
    const fast_row *rows; /* for each interval in turn */
} fast_tracks;

static inline uint32_t fast_unit_count(uint32_t joint_count, uint32_t channel_count)
{
    return UNITS_PER_GROUP * groups_for(joint_count) + groups_for(channel_count);
}

/* Small clips hold only what moves: rotations as three stereographic coordinates, then single
 * floats, eight to a row. Each such *value* is a quadratic B-spline through sparse knots, plus a
 * residual for each frame with as many bits as its segment of frames needs. */
enum { SEGMENT_FRAMES = 16, WIDTH_BYTES = 4 };

/* A value is offset + knot_scale * spline + step * residual. */
typedef struct small_row {
    float offset[SINEW_LANES], knot_scale[SINEW_LANES], step[SINEW_LANES];
} small_row;

typedef struct small_constant {
    uint32_t slot;
    float value;
} small_constant;

/* Rotations come eight at a time: first those that move, then those that hold still. A patch puts
 * some of one eight into one group of the pose. */
typedef struct small_patch {
    uint32_t source, group;
    int8_t picks[SINEW_LANES]; /* the source's lane for each of the group's; below 0 leaves it */
} small_patch;

typedef struct small_tracks {
    uint32_t constant_count, still_count, patch_count, rotation_count, scalar_count;
    /* Where the pose holds still, but not at rest: single floats, and x, y, z and w for each eight
     * rotations. */
    const small_constant *constants;
    const float *stills;
    const small_patch *patches; /* by source */
    const uint32_t *slots;      /* of each scalar */
    const small_row *rows;      /* x, y and z for each eight rotations, then the scalars' */

    uint32_t knot_shift;  /* knots are 2^shift frames apart */
    const int16_t *knots; /* each knot's values by row, with no spare lanes; then a row of zeros */

    /* Segment s starts at byte segment_starts[s]: widths for each row, then each frame's fields.
     * The start after the last is placed as though that segment were full. */
    const uint32_t *segment_starts;
    sinew_bytes segments;
} small_tracks;

static inline uint32_t small_row_count(const small_tracks *small)
{
    return 3 * groups_for(small->rotation_count) + groups_for(small->scalar_count);
}

static inline size_t small_still_floats(const small_tracks *small)
{
    return (size_t)groups_for(small->still_count) * 4 * SINEW_LANES;
}

static inline size_t small_value_count(const small_tracks *small)
{
    return 3 * (size_t)small->rotation_count + small->scalar_count;
}

static inline uint32_t small_knot_count(uint32_t frame_count, uint32_t knot_shift)
{
    return ((frame_count - 2) >> knot_shift) + 3;
}

static inline uint64_t small_knot_shorts(const small_tracks *small, uint32_t frame_count)
{
    return (uint64_t)small_knot_count(frame_count, small->knot_shift) * small_value_count(small) +
           SINEW_LANES;
}

static inline uint32_t small_segment_count(uint32_t frame_count)
{
    return (frame_count - 1) / SEGMENT_FRAMES + 1;
}

/* The bytes of one frame's fields. */
static inline uint32_t small_frame_bytes(const small_tracks *small, uint32_t segment)
{
    return (small->segment_starts[segment + 1] - small->segment_starts[segment] -
            WIDTH_BYTES * small_row_count(small)) /
           SEGMENT_FRAMES;
}

/* The bytes of all the segments, with what reading may touch after the last frame. */
static inline size_t small_segment_bytes(const small_tracks *small, uint32_t frame_count)
{
    uint32_t count = small_segment_count(frame_count),
             absent = count * SEGMENT_FRAMES - frame_count;
    return (size_t)small->segment_starts[count] - absent * small_frame_bytes(small, count - 1) +
           FIELD_READ_BYTES;
}

/* The weights of three knots, at a share of the way through their span. */
static inline void spline_weights(float t, float weights[3])
{
    weights[0] = 0.5f * (1 - t) * (1 - t);
    weights[1] = 0.5f + t * (1 - t);
    weights[2] = 0.5f * t * t;
}

/* A row's widths are nibbles, lanes 0 to 3 the low ones, and 15 stands for WIDEST_FIELD. Returns
 * its fields from the byte that `*bit` is in, and moves `*bit` past them. */
static inline bit_fields small_fields(const uint8_t nibbles[WIDTH_BYTES], size_t *bit)
{
    const uint64_t ones = 0x0101010101010101;
    uint32_t word;
    memcpy(&word, nibbles, sizeof word);
    uint64_t widths = (word | (uint64_t)word << 28) & 15 * ones;
    widths += ((widths + ones) >> 4 & ones) * (WIDEST_FIELD - 15);
    bit_fields fields = {widths, ((widths << 8) + *bit % 8) * ones};
    *bit += (size_t)(widths * ones >> 56);
    return fields;
}

#endif
