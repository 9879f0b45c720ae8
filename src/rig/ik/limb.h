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

/* The joints that a body stands on: its left and right foot, and then its hands if it is on all
 * fours. A rig that is no body has none. */
bool sinew_find_standing_ends(sinew_arena *scratch, const sinew_model *model, uint32_t ends[4],
                              uint32_t *count);

/* As sinew_ik_two_bone at a weight of 1, for an end that hangs elsewhere and that the caller keeps
 * on the middle joint. The root must be above that. */
void sinew_bend_loose_limb(sinew_pose *pose, const sinew_two_bone *goal);

#endif
