/* A clip's packed tracks become a linear key at each frame. */
#include "base/math.h"
#include "compile/decompile.h"
#include "compile/measure.h"

typedef struct unpacker {
    sinew_arena *scratch;
    const sinew_model *model;
    time_list times;
    float *poses;   /* at each of them */
    bool *is_keyed; /* for each slot */
    SINEW_LIST(sinew_track) tracks;
} unpacker;

static bool add_track(unpacker *u, sinew_track track)
{
    if (track.property != SINEW_CHANNEL)
        track.target = u->model->info.source_joints[track.target];
    return SINEW_PUSH(u->scratch, &u->tracks, track);
}

/* A target that stays at rest gets no track, and one that stays elsewhere a single key. */
static bool unpack_target(unpacker *u, sinew_property property, uint32_t target)
{
    const sinew_skeleton *skeleton = u->model->skeleton;
    const float rounding = property == SINEW_ROTATION ? 2 * FLT_EPSILON : 0; /* from normalising */
    size_t slot = track_slot(skeleton, property, target), width = (size_t)property_width(property);
    bool moves = false, at_rest = true;
    for (size_t at = 0; at < u->times.count * width && !moves; at++) {
        const float *first = u->poses + slot + at % width * SINEW_LANES;
        moves = first[at / width * skeleton->float_count] != *first;
        at_rest = at_rest && !moves && fabsf(*first - skeleton->rest[first - u->poses]) <= rounding;
    }
    if (at_rest || u->is_keyed[slot])
        return true;

    sinew_track track = sinew_track_defaults();
    track.property = property;
    track.target = target;
    track.key_count = moves ? (uint32_t)u->times.count : 1;
    track.times = u->times.items;
    float *values = SINEW_NEW(u->scratch, float, track.key_count *width);
    for (size_t at = 0; values && at < track.key_count * width; at++)
        values[at] = u->poses[at / width * skeleton->float_count + slot + at % width * SINEW_LANES];
    track.values = values;
    return values && add_track(u, track);
}

/* Frames in which nothing moves take no room in a file, so they must take none here. */
static bool choose_times(unpacker *u, const sinew_clip *clip)
{
    sinew_context *context = u->scratch->context;
    bool still = clip->storage.packing == SINEW_PACK_FAST ? clip->fast.row_count == 0
                                                          : small_value_count(&clip->small) == 0;
    if (still)
        return SINEW_PUSH(u->scratch, &u->times, 0);
    uint64_t bytes =
        sizeof(float) * (uint64_t)clip->frames.frame_count * u->model->skeleton->float_count;
    if (!sinew_within(context, bytes, max_bytes, "bytes in an unpacked clip") ||
        !sinew_append_packed_times(u->scratch, &u->times, &clip->frames, clip->info.period))
        return false;
    u->times.count = sinew_sort_times(u->times.items, u->times.count);
    return true;
}

static bool unpack(unpacker *u, const sinew_clip *clip)
{
    const sinew_skeleton *skeleton = u->model->skeleton;
    sinew_pose pose;
    if (!choose_times(u, clip))
        return false;
    u->poses = sinew_arena_take(u->scratch, u->times.count, skeleton->float_count * sizeof(float));
    u->is_keyed = SINEW_NEW(u->scratch, bool, skeleton->float_count);
    bool ok = u->poses && u->is_keyed && sinew_pose_place(u->scratch, skeleton, &pose);
    for (size_t frame = 0; ok && frame < u->times.count; frame++) {
        sinew_clip_sample(clip, u->times.items[frame], &pose);
        memcpy(u->poses + frame * skeleton->float_count, pose_floats(&pose),
               skeleton->float_count * sizeof(float));
    }
    for (uint32_t i = 0; ok && i < clip->track_count; i++)
        u->is_keyed[track_slot(skeleton, clip->tracks[i].property, clip->tracks[i].target)] = true;
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++)
        for (sinew_property property = 0; ok && property < SINEW_CHANNEL; property++)
            ok = unpack_target(u, property, joint);
    for (uint32_t channel = 0; ok && channel < skeleton->channel_count; channel++)
        ok = unpack_target(u, SINEW_CHANNEL, channel);
    return ok;
}

bool sinew_decompile_clip(sinew_arena *scratch, sinew_scene *scene, const sinew_model *model,
                          const sinew_clip *clip)
{
    unpacker u = {.scratch = scratch, .model = model};
    bool ok = clip->storage.packing == SINEW_PACK_NONE || unpack(&u, clip);
    for (uint32_t i = 0; ok && i < clip->track_count; i++)
        ok = add_track(&u, clip->tracks[i]);
    return ok && sinew_scene_add_clip(scene, &clip->info, u.tracks.items,
                                      (uint32_t)u.tracks.count) != SINEW_NONE;
}
