#include "anim/mask.h"

#include "base/math.h"

/* A mask is one block of rows: its header, its weights, then its flags. */
enum { ROW_BYTES = SINEW_LANES * sizeof(float) };
_Static_assert(sizeof(sinew_mask) <= ROW_BYTES, "a mask's header has outgrown its place");

static size_t count_weight_rows(const sinew_skeleton *skeleton)
{
    return (size_t)groups_for(skeleton->joint_count) + groups_for(skeleton->channel_count);
}

static size_t count_rows(const sinew_skeleton *skeleton)
{
    return 1 + count_weight_rows(skeleton) + skeleton->joint_count * sizeof(bool) / ROW_BYTES + 1;
}

static sinew_mask *start_mask(void *memory, const sinew_skeleton *skeleton)
{
    sinew_mask *mask = memory;
    if (!mask)
        return NULL;
    memset(memory, 0, count_rows(skeleton) * ROW_BYTES);
    mask->skeleton = skeleton;
    mask->weights = (float *)memory + SINEW_LANES;
    mask->below = (bool *)(mask->weights + count_weight_rows(skeleton) * SINEW_LANES);
    return mask;
}

sinew_mask *sinew_mask_create(sinew_context *context, const sinew_skeleton *skeleton)
{
    return start_mask(sinew_allocate(context, count_rows(skeleton), ROW_BYTES), skeleton);
}

sinew_mask *sinew_mask_place(sinew_arena *arena, const sinew_skeleton *skeleton)
{
    return start_mask(sinew_arena_take(arena, count_rows(skeleton), ROW_BYTES), skeleton);
}

void sinew_mask_destroy(sinew_mask *mask)
{
    sinew_release(mask);
}

void sinew_mask_set_branch(sinew_mask *mask, uint32_t joint, float weight)
{
    const sinew_skeleton *skeleton = mask->skeleton;
    for (uint32_t i = 0; i < skeleton->joint_count; i++) {
        uint32_t parent = skeleton->parents[i];
        mask->below[i] = i == joint || (parent != SINEW_NONE && mask->below[parent]);
        if (mask->below[i])
            mask->weights[i] = share_or_zero(weight);
    }
    for (uint32_t i = 0; i < skeleton->channel_count; i++)
        if (skeleton->channels[i].joint != SINEW_NONE && mask->below[skeleton->channels[i].joint])
            sinew_mask_set_channel(mask, i, weight);
}

void sinew_mask_set_channel(sinew_mask *mask, uint32_t channel, float weight)
{
    if (channel < mask->skeleton->channel_count)
        mask->weights[mask_channel_slot(mask->skeleton, channel)] = share_or_zero(weight);
}
