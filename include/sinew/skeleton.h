/* The skeleton: one hierarchy of joints, and the float channels that are animated beside it.
 * It is immutable, and threads may share it. */
#ifndef SINEW_SKELETON_H
#define SINEW_SKELETON_H

#include "base.h"

typedef struct sinew_skeleton sinew_skeleton;

typedef enum sinew_joint_kind {
    SINEW_JOINT_PLAIN, /* a group, a prop, a socket */
    SINEW_JOINT_BONE,  /* what the source calls a joint or a bone */
    SINEW_JOINT_HELPER /* added so that the hierarchy is a plain product of transforms */
} sinew_joint_kind;

typedef struct sinew_joint {
    size_t size;
    const char *name; /* may be empty, and need not be unique */
    uint32_t parent;  /* below this joint's own index, or SINEW_NONE */
    sinew_joint_kind kind;
    sinew_transform rest; /* in the parent's space */
    const char *humanoid; /* its VRM 1 bone name, such as "leftUpperArm", or empty */
} sinew_joint;

/* A named number: a morph weight, or any other value that a clip drives. */
typedef struct sinew_channel {
    size_t size;
    const char *name;
    uint32_t joint; /* whose mesh or property it belongs to, or SINEW_NONE */
    float rest;
} sinew_channel;

static inline sinew_joint sinew_joint_defaults(void)
{
    sinew_joint joint;
    memset(&joint, 0, sizeof joint);
    joint.size = sizeof joint;
    joint.parent = SINEW_NONE;
    joint.rest.rotation.w = 1;
    joint.rest.scale.x = joint.rest.scale.y = joint.rest.scale.z = 1;
    return joint;
}

static inline sinew_channel sinew_channel_defaults(void)
{
    sinew_channel channel;
    memset(&channel, 0, sizeof channel);
    channel.size = sizeof channel;
    channel.joint = SINEW_NONE;
    return channel;
}

SINEW_API uint32_t sinew_skeleton_joint_count(const sinew_skeleton *skeleton);
SINEW_API uint32_t sinew_skeleton_channel_count(const sinew_skeleton *skeleton);

/* Like every getter that takes an index, these return NULL for one out of range. */
SINEW_API const sinew_joint *sinew_skeleton_joint(const sinew_skeleton *skeleton, uint32_t index);
SINEW_API const sinew_channel *sinew_skeleton_channel(const sinew_skeleton *skeleton,
                                                      uint32_t index);

/* The first of that name, or SINEW_NONE. */
SINEW_API uint32_t sinew_skeleton_find_joint(const sinew_skeleton *skeleton, const char *name);
SINEW_API uint32_t sinew_skeleton_find_channel(const sinew_skeleton *skeleton, const char *name);

/* Sets every channel of that name, or adds to it, among a pose's channels or one character's of a
 * crowd: so a morph can be driven on top of the animation. Returns how many there are. */
SINEW_API uint32_t sinew_skeleton_drive_channel(const sinew_skeleton *skeleton, const char *name,
                                                float value, bool add, float *channels);

#endif
