/* Blending local poses. Float channels blend along with the joints.
 *
 * Each call returns false, and writes nothing, unless all its poses and its mask are of one
 * skeleton. `out` may be one of the inputs unless stated. None allocates. A weight that is NaN or
 * infinite counts as 0. */
#ifndef SINEW_BLEND_H
#define SINEW_BLEND_H

#include "pose.h"

/* A weight from 0 to 1 for each joint and channel, by which a blend acts on part of the body. Where
 * a call takes one, NULL means 1 for all. */
typedef struct sinew_mask sinew_mask;

/* Starts at 0 for all. The skeleton must outlive it. */
SINEW_API sinew_mask *sinew_mask_create(sinew_context *context, const sinew_skeleton *skeleton);
SINEW_API void sinew_mask_destroy(sinew_mask *mask);

/* Sets a joint, every joint below it, and the channels that belong to those. Setting a lower joint
 * afterwards overrides its part. Both ignore an index out of range. */
SINEW_API void sinew_mask_set_branch(sinew_mask *mask, uint32_t joint, float weight);
SINEW_API void sinew_mask_set_channel(sinew_mask *mask, uint32_t channel, float weight);

/* From `a` at a `t` of 0 to `b` at 1; `t` is clamped. Rotations take the short arc: lerp mixes and
 * normalises them, and slerp, which is several times slower, turns at an even rate. */
SINEW_API bool sinew_pose_lerp(const sinew_pose *a, const sinew_pose *b, float t,
                               const sinew_mask *mask, sinew_pose *out);
SINEW_API bool sinew_pose_slerp(const sinew_pose *a, const sinew_pose *b, float t,
                                const sinew_mask *mask, sinew_pose *out);

/* The weighted mean of the poses whose weight is above 0, with the same bits in any order. With
 * none it is the rest pose. With `normalize` the weights are shares of their sum. Without it the
 * rest pose makes up their sum to 1, so a sum above 1 exaggerates. `out` is not one of `poses`. */
SINEW_API bool sinew_pose_average(const sinew_pose *const *poses, const float *weights,
                                  uint32_t count, bool normalize, sinew_pose *out);

/* The additive pose that takes `reference` to `pose`: translations and channels differ, scales
 * divide, and rotations are in the reference joint's own axes. Nothing can be made of a reference
 * scale of 0, which gives 1. A NULL reference is the rest pose. */
SINEW_API bool sinew_pose_subtract(const sinew_pose *pose, const sinew_pose *reference,
                                   sinew_pose *out);

/* Adds `weight` times an additive pose. A negative weight takes away what its opposite adds. */
SINEW_API bool sinew_pose_add(const sinew_pose *base, const sinew_pose *additive, float weight,
                              const sinew_mask *mask, sinew_pose *out);

#endif
