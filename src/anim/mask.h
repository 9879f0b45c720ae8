/* A mask from inside. */
#ifndef SINEW_ANIM_MASK_H
#define SINEW_ANIM_MASK_H

#include "anim/skeleton.h"

#include <sinew/blend.h>

struct sinew_mask {
    const sinew_skeleton *skeleton;
    float *weights; /* of the joints in whole groups, then of the channels in whole rows */
    bool *below;    /* for each joint, to work in */
};

/* One in `arena`, which is not destroyed. */
sinew_mask *sinew_mask_place(sinew_arena *arena, const sinew_skeleton *skeleton);

static inline size_t mask_channel_slot(const sinew_skeleton *skeleton, uint32_t channel)
{
    return (size_t)groups_for(skeleton->joint_count) * SINEW_LANES + channel;
}

#endif
