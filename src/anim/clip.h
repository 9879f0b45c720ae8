/* Clips from inside. */
#ifndef SINEW_ANIM_CLIP_H
#define SINEW_ANIM_CLIP_H

#include "anim/skeleton.h"
#include "anim/track.h"

struct sinew_clip {
    sinew_clip_info info;
    /* What a pose needs to have for every track to find its target. */
    uint32_t joint_count, channel_count;
    uint32_t track_count;
    const sinew_track *tracks;
};

/* Copies valid tracks and their description into `arena`. Tracks with equal times come to share
 * one array, which sampling then searches once. `joint_map` renumbers joints, and may be NULL. */
sinew_clip *sinew_clip_build(sinew_arena *arena, const sinew_clip_info *info,
                             const sinew_track *tracks, uint32_t track_count,
                             const uint32_t *joint_map);

#endif
