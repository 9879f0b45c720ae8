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

#endif
