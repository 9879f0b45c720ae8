/* Clips from inside. */
#ifndef SINEW_ANIM_CLIP_H
#define SINEW_ANIM_CLIP_H

#include "anim/packed.h"

struct sinew_clip {
    sinew_clip_info info;
    sinew_clip_storage storage;
    /* What a pose must have: at least this many, and for a packed clip exactly. */
    uint32_t joint_count, channel_count;

    /* Packed tracks, in the form that `storage` names. */
    packed_frames frames;
    fast_tracks fast;
    small_tracks small;

    /* Keyed tracks, which apply after them. */
    uint32_t track_count;
    const sinew_track *tracks;

    const sinew_pose *reference; /* that an additive clip is less; or NULL */
};

static inline bool clip_fits(const sinew_clip *clip, const sinew_skeleton *skeleton)
{
    if (clip->reference)
        return clip->reference->skeleton == skeleton;
    if (clip->storage.packing == SINEW_PACK_NONE)
        return clip->joint_count <= skeleton->joint_count &&
               clip->channel_count <= skeleton->channel_count;
    return clip->joint_count == skeleton->joint_count &&
           clip->channel_count == skeleton->channel_count;
}

/* Where a moment is among a packed clip's frames. */
static inline key_place clip_locate(const sinew_clip *clip, float seconds)
{
    double period = clip->info.period;
    return frames_locate(&clip->frames, seconds < period ? (seconds > 0 ? seconds / period : 0)
                                                         : seconds >= period);
}

/* The slot of a track's first float; the others are a row further each. */
static inline size_t track_slot(const sinew_skeleton *skeleton, sinew_property property,
                                uint32_t target)
{
    return property == SINEW_CHANNEL
               ? channel_slot(skeleton, target)
               : joint_slot(target, property == SINEW_TRANSLATION ? ROW_TRANSLATION
                                    : property == SINEW_ROTATION  ? ROW_ROTATION
                                                                  : ROW_SCALE);
}

/* By time, and then by name. */
void sinew_sort_events(sinew_event *events, size_t count);

/* Copies valid tracks and their description into `arena`. Tracks with equal times come to share
 * one array, which sampling then searches once. `joint_map` renumbers joints, and may be NULL. */
sinew_clip *sinew_clip_build(sinew_arena *arena, const sinew_clip_info *info,
                             const sinew_track *tracks, uint32_t track_count,
                             const uint32_t *joint_map);

#endif
