/* Blending clips into a pose. */
#ifndef SINEW_ANIM_BLEND_H
#define SINEW_ANIM_BLEND_H

#include "anim/clip.h"
#include "anim/kernels.h"

#include <float.h>
#include <sinew/crowd.h>

static inline bool weight_counts(float weight)
{
    return weight > 0 && weight <= FLT_MAX;
}

/* Sets the task's sum to the weighted mean of a character's layers. `spares` are poses to work in,
 * of the skeleton that the clips are for. */
void sinew_blend_layers(const blend_task *task, const sinew_clip *const *clips, uint32_t clip_count,
                        sinew_character character, sinew_pose spares[MOST_TERMS]);

#endif
