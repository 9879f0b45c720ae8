/* The section CLIP. */
#include "base/math.h"
#include "model/archive.h"

static bool transfer_event(archive *a, void *item, uint32_t index)
{
    sinew_event *event = item;
    (void)index;
    return sinew_transfer_text(a, &event->name) && TRANSFER(a, event->time);
}

static bool transfer_curves(archive *a, sinew_track *track)
{
    bool ok = sinew_transfer_enum(a, &track->euler_order, SINEW_EULER_ZYX) &&
              TRANSFER(a, track->pre_rotation) && TRANSFER(a, track->post_rotation);
    for (int i = 0; ok && i < track_curve_count(track); i++)
        ok = TRANSFER(a, track->curves[i].key_count) &&
             TRANSFER_ARRAY(a, track->curves[i].keys, track->curves[i].key_count);
    return ok;
}

/* A track may have the times of the keyed track before it. */
static bool transfer_keys(archive *a, sinew_track *track)
{
    bool shared = track->times && track->times == a->times;
    if (!sinew_transfer_flag(a, &shared) ||
        (!shared &&
         (!TRANSFER(a, track->key_count) || !TRANSFER_ARRAY(a, track->times, track->key_count))))
        return false;
    track->times = a->times = shared ? a->times : track->times;
    track->key_count = a->time_count = shared ? a->time_count : track->key_count;
    return REQUIRE(a, track->key_count > 0, "it has no keys") &&
           TRANSFER_ARRAY(a, track->values, (uint64_t)track->key_count * track_key_width(track));
}

static bool transfer_track(archive *a, void *item, uint32_t index)
{
    const sinew_counts *counts = &a->model->info.counts;
    sinew_track *track = item;
    if (a->arena)
        *track = sinew_track_defaults();
    (void)index;
    return sinew_transfer_enum(a, &track->property, SINEW_CHANNEL) &&
           sinew_transfer_index(
               a, &track->target,
               track->property == SINEW_CHANNEL ? counts->channels : counts->joints, false) &&
           sinew_transfer_enum(a, &track->interpolation, SINEW_CURVES) &&
           (track->interpolation == SINEW_CURVES ? transfer_curves : transfer_keys)(a, track);
}

static bool transfer_frames(archive *a, packed_frames *frames)
{
    if (!TRANSFER(a, frames->step_count) || !TRANSFER(a, frames->frame_count) ||
        !TRANSFER(a, frames->run_count) || !TRANSFER_ARRAY(a, frames->runs, frames->run_count))
        return false;
    uint64_t step = 0, frame = 0;
    for (uint32_t i = 0; i < frames->run_count; i++) {
        const frame_run *run = &frames->runs[i];
        uint32_t end = i + 1 < frames->run_count ? run[1].first_step : frames->step_count;
        if (run->first_step != step || run->first_frame != frame || end <= step ||
            run->intervals_per_step - 1 >= UINT16_MAX)
            return sinew_fail(a->context, "run %u of its frames does not follow the one before", i);
        frame += (end - step) * run->intervals_per_step;
        step = end;
    }
    return REQUIRE(a, frame > 0 && frame + 1 == frames->frame_count,
                   "its runs do not add up to its frames") &&
           sinew_within(a->context, frames->frame_count, max_keys, "frames");
}

static bool transfer_fast(archive *a, fast_tracks *fast, uint32_t frame_count)
{
    const sinew_skeleton *skeleton = a->model->skeleton;
    const size_t row_bytes = SINEW_LANES * sizeof(float);
    uint32_t unit_count = fast_unit_count(skeleton->joint_count, skeleton->channel_count);
    if (!TRANSFER(a, fast->row_count) || !TRANSFER_ARRAY(a, fast->first_rows, unit_count))
        return false;
    for (uint32_t unit = 0; unit < unit_count; unit++) {
        bool of_joints = unit < UNITS_PER_GROUP * groups_for(skeleton->joint_count);
        uint64_t rows =
            (uint64_t)property_width(of_joints ? unit % UNITS_PER_GROUP : SINEW_CHANNEL);
        if (fast->first_rows[unit] != SINEW_NONE && fast->first_rows[unit] + rows > fast->row_count)
            return sinew_fail(a->context, "the rows of unit %u are not there", unit);
    }
    return sinew_transfer_array(a, &fast->base, skeleton->float_count / SINEW_LANES, row_bytes) &&
           sinew_transfer_array(a, &fast->scales, fast->row_count, row_bytes) &&
           TRANSFER_ARRAY(a, fast->rows, (uint64_t)(frame_count - 1) * fast->row_count);
}

static bool check_slots(archive *a, const small_tracks *small)
{
    size_t float_count = a->model->skeleton->float_count;
    bool ok = true;
    for (uint32_t i = 0; i < small->constant_count; i++)
        ok = ok && small->constants[i].slot < float_count;
    for (uint32_t i = 0; i < small->patch_count; i++)
        ok = ok && small->patches[i].group < groups_for(a->model->skeleton->joint_count);
    return REQUIRE(a, ok, "it drives a float that a pose does not have");
}

/* The widths of each segment must account for its frames' bytes. */
static bool transfer_segments(archive *a, small_tracks *small, uint32_t frame_count)
{
    uint32_t count = small_segment_count(frame_count), row_count = small_row_count(small);
    if (!TRANSFER_ARRAY(a, small->segment_starts, (uint64_t)count + 1))
        return false;
    const uint32_t *starts = small->segment_starts;
    for (uint32_t i = 0; i < count; i++)
        if (starts[i + 1] > INT32_MAX ||
            starts[i + 1] < starts[i] + WIDTH_BYTES * (uint64_t)row_count)
            return sinew_fail(a->context, "segment %u has no room for its widths", i);
    small->segments.size = small_segment_bytes(small, frame_count);
    if (!TRANSFER_ARRAY(a, small->segments.data, small->segments.size))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        size_t bits = 0;
        for (size_t row = 0; row < row_count; row++)
            small_fields(small->segments.data + starts[i] + WIDTH_BYTES * row, &bits);
        if ((bits + 7) / 8 != small_frame_bytes(small, i))
            return sinew_fail(a->context, "the widths of segment %u do not match its size", i);
    }
    return true;
}

static bool transfer_small(archive *a, small_tracks *small, uint32_t frame_count)
{
    size_t float_count = a->model->skeleton->float_count;
    return TRANSFER(a, small->constant_count) && TRANSFER(a, small->still_count) &&
           TRANSFER(a, small->patch_count) &&
           sinew_transfer_index(a, &small->rotation_count, float_count + 1, false) &&
           sinew_transfer_index(a, &small->scalar_count, float_count + 1, false) &&
           sinew_transfer_index(a, &small->knot_shift, 16, false) &&
           TRANSFER_ARRAY(a, small->constants, small->constant_count) &&
           TRANSFER_ARRAY(a, small->stills, small_still_floats(small)) &&
           TRANSFER_ARRAY(a, small->patches, small->patch_count) &&
           sinew_transfer_indices(a, &small->slots, small->scalar_count, float_count) &&
           check_slots(a, small) && TRANSFER_ARRAY(a, small->rows, small_row_count(small)) &&
           TRANSFER_ARRAY(a, small->knots, small_knot_shorts(small, frame_count)) &&
           transfer_segments(a, small, frame_count);
}

static bool transfer_clip(archive *a, sinew_clip *clip)
{
    sinew_clip_info *info = &clip->info;
    sinew_clip_storage *storage = &clip->storage;
    info->size = sizeof *info;
    clip->joint_count = a->model->info.counts.joints;
    clip->channel_count = a->model->info.counts.channels;
    a->times = NULL;
    a->time_count = 0;
    if (!sinew_transfer_text(a, &info->name) || !TRANSFER(a, info->end) ||
        !TRANSFER(a, info->period) ||
        !REQUIRE(a, info->end >= 0 && info->end <= info->period && isfinite(info->period),
                 "its end is not between 0 and its period") ||
        !sinew_transfer_flag(a, &info->loops) || !TRANSFER(a, info->event_count) ||
        !TRANSFER_LIST(a, info->events, info->event_count, "event", transfer_event) ||
        !sinew_transfer_enum(a, &storage->packing, SINEW_PACK_FAST) ||
        !TRANSFER(a, storage->bytes) || !TRANSFER(a, storage->source_bytes) ||
        !TRANSFER(a, storage->error) ||
        !REQUIRE(a, isfinite(storage->error), "its error is not finite") ||
        !TRANSFER(a, clip->track_count) ||
        !TRANSFER_LIST(a, clip->tracks, clip->track_count, "track", transfer_track))
        return false;
    if (storage->packing == SINEW_PACK_NONE)
        return true;
    return transfer_frames(a, &clip->frames) &&
           (storage->packing == SINEW_PACK_FAST
                ? transfer_fast(a, &clip->fast, clip->frames.frame_count)
                : transfer_small(a, &clip->small, clip->frames.frame_count));
}

static bool transfer_clip_by_pointer(archive *a, void *item, uint32_t index)
{
    const sinew_clip **pointer = item;
    sinew_clip clip = a->arena ? (sinew_clip){0} : **pointer;
    (void)index;
    if (!transfer_clip(a, &clip))
        return false;
    if (a->arena)
        *pointer = SINEW_COPY(a->arena, &clip, 1);
    return *pointer != NULL;
}

bool sinew_transfer_clips(archive *a)
{
    return TRANSFER_LIST(a, a->model->clips, a->model->info.counts.clips, "clip",
                         transfer_clip_by_pointer);
}
