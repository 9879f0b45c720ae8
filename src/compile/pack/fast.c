#include "base/math.h"
#include "compile/pack/plan.h"

/* The unit that holds a slot. */
static size_t unit_of(const sinew_skeleton *skeleton, size_t slot)
{
    size_t first_channel = channel_slot(skeleton, 0), row = slot % GROUP_FLOATS / SINEW_LANES;
    if (slot >= first_channel)
        return UNITS_PER_GROUP * (size_t)groups_for(skeleton->joint_count) +
               (slot - first_channel) / SINEW_LANES;
    return UNITS_PER_GROUP * (slot / GROUP_FLOATS) + (row >= ROW_ROTATION) + (row >= ROW_SCALE);
}

static bool track_moves(const planned_track *track)
{
    return track->moves[0] || track->moves[1] || track->moves[2];
}

/* Gives rows to the units that move, and returns how many. */
static uint32_t assign_rows(const pack_plan *plan, uint32_t *first_rows, uint32_t unit_count)
{
    for (const planned_track *track = plan->tracks.items; track != SINEW_END(&plan->tracks);
         track++)
        if (track_moves(track))
            first_rows[unit_of(plan->skeleton, track->slot)] = (uint32_t)track->width;
    uint32_t row_count = 0;
    for (uint32_t unit = 0; unit < unit_count; unit++) {
        uint32_t width = first_rows[unit];
        first_rows[unit] = width ? row_count : SINEW_NONE;
        row_count += width;
    }
    return row_count;
}

/* One component, whose values are four floats apart, into one lane. Returns the middle of its
 * range. */
static float quantise(const float *values, uint32_t frame_count, size_t lane, float *scale,
                      fast_row *rows, size_t row_count)
{
    float least = *values, most = least;
    for (size_t frame = 1; frame < frame_count; frame++) {
        least = SINEW_MIN(least, values[4 * frame]);
        most = SINEW_MAX(most, values[4 * frame]);
    }
    double middle = (float)(((double)least + most) / 2),
           step = fmax(most - middle, middle - least) / FAST_ONE;
    *scale = (float)(step / FAST_ONE);
    for (size_t frame = 0; step > 0 && frame < frame_count; frame++) {
        int16_t end = (int16_t)lround((values[4 * frame] - middle) / step);
        if (frame + 1 < frame_count)
            rows[frame * row_count].ends[lane][0] = end;
        if (frame > 0)
            rows[(frame - 1) * row_count].ends[lane][1] = end;
    }
    return (float)middle;
}

sinew_clip *sinew_pack_fast(sinew_arena *arena, const pack_plan *plan)
{
    const sinew_skeleton *skeleton = plan->skeleton;
    const size_t row_bytes = SINEW_LANES * sizeof(float), intervals = plan->frames.frame_count - 1;
    uint32_t unit_count = fast_unit_count(skeleton->joint_count, skeleton->channel_count);
    sinew_clip *clip = sinew_begin_packed_clip(arena, plan);
    uint32_t *first_rows = SINEW_NEW(arena, uint32_t, unit_count);
    if (!clip || !first_rows)
        return NULL;
    uint32_t row_count = assign_rows(plan, first_rows, unit_count);
    float *base =
        sinew_arena_copy(arena, skeleton->rest, skeleton->float_count / SINEW_LANES, row_bytes);
    float *scales = sinew_arena_new(arena, row_count, row_bytes);
    fast_row *rows = sinew_arena_new(arena, intervals, row_count * sizeof *rows);
    if (!base || !scales || !rows)
        return NULL;

    for (const planned_track *track = plan->tracks.items; track != SINEW_END(&plan->tracks);
         track++) {
        size_t row = first_rows[unit_of(skeleton, track->slot)], lane = track->slot % SINEW_LANES;
        for (size_t i = 0; i < track->width; i++, row++)
            base[track->slot + i * SINEW_LANES] =
                track_moves(track)
                    ? quantise(track->values + i, plan->frames.frame_count, lane,
                               &scales[row * SINEW_LANES + lane], rows + row, row_count)
                    : track->values[i];
    }
    clip->fast = (fast_tracks){base, first_rows, row_count, scales, rows};
    clip->storage.bytes += skeleton->float_count * sizeof *base + unit_count * sizeof *first_rows +
                           (intervals + 1) * row_count * row_bytes;
    return clip;
}
