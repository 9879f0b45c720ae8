/* A clip's packed tracks become a linear key at each frame. */
#include "base/math.h"
#include "compile/decompile.h"
#include "compile/measure.h"

/* Where a track's values lie in a pose, and where they go. */
typedef struct column {
    size_t slot, width, key_count;
    float *values;
} column;

typedef struct unpacker {
    sinew_arena *scratch;
    const sinew_model *model;
    time_list times;
    sinew_pose first, pose;
    bool *is_keyed, *moves; /* for each slot */
    SINEW_LIST(sinew_track) tracks;
    SINEW_LIST(column) columns;
    uint64_t key_count;
} unpacker;

static bool add_track(unpacker *u, sinew_track track)
{
    if (track.property != SINEW_CHANNEL)
        track.target = u->model->info.source_joints[track.target];
    return SINEW_PUSH(u->scratch, &u->tracks, track);
}

/* Leaves its values to be filled. A target that stays at rest gets no track, and one that stays
 * elsewhere a single key. */
static bool plan_target(unpacker *u, sinew_property property, uint32_t target)
{
    const sinew_skeleton *skeleton = u->model->skeleton;
    const float rounding = property == SINEW_ROTATION ? 2 * FLT_EPSILON : 0; /* from normalising */
    size_t slot = track_slot(skeleton, property, target), width = (size_t)property_width(property);
    bool moves = false, at_rest = true;
    for (size_t at = slot; at < slot + width * SINEW_LANES; at += SINEW_LANES) {
        moves = moves || u->moves[at];
        at_rest = at_rest && fabsf(pose_floats(&u->first)[at] - skeleton->rest[at]) <= rounding;
    }
    if ((at_rest && !moves) || u->is_keyed[slot])
        return true;

    sinew_track track = sinew_track_defaults();
    track.property = property;
    track.target = target;
    track.key_count = moves ? (uint32_t)u->times.count : 1;
    track.times = u->times.items;
    u->key_count += track.key_count;
    if (!sinew_within(u->scratch->context, u->key_count, max_keys, "keys"))
        return false;
    float *values = sinew_arena_take(u->scratch, track.key_count, width * sizeof *values);
    track.values = values;
    return values && add_track(u, track) &&
           SINEW_PUSH(u->scratch, &u->columns, (column){slot, width, track.key_count, values});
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

static void find_what_moves(unpacker *u, const sinew_clip *clip)
{
    const float *first = pose_floats(&u->first), *now = pose_floats(&u->pose);
    sinew_clip_sample(clip, u->times.items[0], &u->first);
    for (size_t frame = 1; frame < u->times.count; frame++) {
        sinew_clip_sample(clip, u->times.items[frame], &u->pose);
        for (size_t slot = 0; slot < u->model->skeleton->float_count; slot++)
            u->moves[slot] |= now[slot] != first[slot];
    }
}

static void fill_columns(unpacker *u, const sinew_clip *clip)
{
    for (size_t frame = 0; frame < u->times.count; frame++) {
        sinew_clip_sample(clip, u->times.items[frame], &u->pose);
        for (const column *c = u->columns.items; c != SINEW_END(&u->columns); c++)
            for (size_t i = 0; frame < c->key_count && i < c->width; i++)
                c->values[frame * c->width + i] = pose_floats(&u->pose)[c->slot + i * SINEW_LANES];
    }
}

/* It plays the clip twice, so as to hold only what moves. */
static bool unpack(unpacker *u, const sinew_clip *clip)
{
    const sinew_skeleton *skeleton = u->model->skeleton;
    u->is_keyed = SINEW_NEW(u->scratch, bool, skeleton->float_count);
    u->moves = SINEW_NEW(u->scratch, bool, skeleton->float_count);
    bool ok = u->is_keyed && u->moves && sinew_pose_place(u->scratch, skeleton, &u->first) &&
              sinew_pose_place(u->scratch, skeleton, &u->pose) && choose_times(u, clip);
    if (ok)
        find_what_moves(u, clip);
    for (uint32_t i = 0; ok && i < clip->track_count; i++)
        u->is_keyed[track_slot(skeleton, clip->tracks[i].property, clip->tracks[i].target)] = true;
    for (uint32_t joint = 0; joint < skeleton->joint_count; joint++)
        for (sinew_property property = 0; ok && property < SINEW_CHANNEL; property++)
            ok = plan_target(u, property, joint);
    for (uint32_t channel = 0; ok && channel < skeleton->channel_count; channel++)
        ok = plan_target(u, SINEW_CHANNEL, channel);
    if (ok)
        fill_columns(u, clip);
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
