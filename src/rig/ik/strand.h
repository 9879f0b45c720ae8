/* A run of joints, each the parent of the next, copied out of a pose to be worked on. Its space is
 * that of the first one's parent, in which it is rigid whatever lies above. */
#ifndef SINEW_RIG_IK_STRAND_H
#define SINEW_RIG_IK_STRAND_H

#include "rig/joints.h"

#include <sinew/ik.h>

typedef struct strand {
    uint32_t count;
    sinew_affine to_model, from_model;
    uint32_t joints[SINEW_MAX_CHAIN_JOINTS];
    sinew_transform locals[SINEW_MAX_CHAIN_JOINTS];
    sinew_affine
        spaces[SINEW_MAX_CHAIN_JOINTS + 1]; /* of each joint's parent, and then of the last */
} strand;

/* How many joints there are from `root` to `end`, both included; 0 if they make no strand. */
uint32_t sinew_strand_count(const sinew_skeleton *skeleton, uint32_t root, uint32_t end);

bool sinew_strand_open(const sinew_pose *pose, uint32_t root, uint32_t end, strand *s);
/* After the locals from `first` on have changed. */
void sinew_strand_refresh(strand *s, uint32_t first);
/* Takes the pose `weight` of the way to the first `count` rotations, and the strand to the result.
 * Returns false, and leaves the pose alone, if any is not finite. */
bool sinew_strand_close(strand *s, uint32_t count, float weight, sinew_pose *pose);

static inline sinew_vec3 strand_position(const strand *s, uint32_t index)
{
    return affine_column(&s->spaces[index + 1], 3);
}

#endif
