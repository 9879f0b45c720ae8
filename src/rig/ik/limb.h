/* What the solvers of limbs share. */
#ifndef SINEW_RIG_IK_LIMB_H
#define SINEW_RIG_IK_LIMB_H

#include "rig/joints.h"

#include <sinew/ik.h>

static inline bool limb_fits(const sinew_skeleton *skeleton, const sinew_limb *limb)
{
    return limb->end < skeleton->joint_count && joint_is_above(skeleton, limb->middle, limb->end) &&
           joint_is_above(skeleton, limb->root, limb->middle);
}

/* As sinew_ik_two_bone at a weight of 1, for an end that hangs elsewhere and that the caller keeps
 * on the middle joint. The root must be above that. */
void sinew_bend_loose_limb(sinew_pose *pose, const sinew_two_bone *goal);

#endif
