/* A pose: a local transform for each joint of a skeleton, and a value for each of its channels.
 * Only creating one allocates. */
#ifndef SINEW_POSE_H
#define SINEW_POSE_H

#include "context.h"
#include "skeleton.h"

typedef struct sinew_pose sinew_pose;

/* Starts at rest. The skeleton must outlive it. */
SINEW_API sinew_pose *sinew_pose_create(sinew_context *context, const sinew_skeleton *skeleton);
SINEW_API void sinew_pose_destroy(sinew_pose *pose);

/* Returns every joint and channel to rest. */
SINEW_API void sinew_pose_reset(sinew_pose *pose);

/* Returns false, and writes nothing, for poses of different skeletons. */
SINEW_API bool sinew_pose_copy(const sinew_pose *pose, sinew_pose *out);

/* A joint's transform in its parent's space. A joint out of range reads as the identity and
 * ignores writes. */
SINEW_API sinew_transform sinew_pose_joint(const sinew_pose *pose, uint32_t joint);
SINEW_API void sinew_pose_set_joint(sinew_pose *pose, uint32_t joint, const sinew_transform *local);

/* One float for each of the skeleton's channels, to read or write. */
SINEW_API float *sinew_pose_channels(sinew_pose *pose);

/* Writes the model-space matrices of the first `count` joints, or of all if there are fewer. */
SINEW_API void sinew_pose_to_model(const sinew_pose *pose, uint32_t count, sinew_affine *matrices);

/* The other way. Returns false if a joint's local matrix shears, which is then left out, or its
 * parent has a scale of 0, and then it stays as it was. A mirror becomes a negative scale of X. */
SINEW_API bool sinew_pose_from_model(sinew_pose *pose, uint32_t count,
                                     const sinew_affine *matrices);

/* Between local space and binding space, in place. There each joint is relative to its own rest
 * transform, so that the rest pose is all identities, and each channel to its rest value. */
SINEW_API void sinew_pose_to_binding(sinew_pose *pose);
SINEW_API void sinew_pose_from_binding(sinew_pose *pose);

#endif
