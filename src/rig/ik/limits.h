/* A turn as a twist about an axis, and then a swing of that axis. */
#ifndef SINEW_RIG_IK_LIMITS_H
#define SINEW_RIG_IK_LIMITS_H

#include "base/math.h"

#include <sinew/ik.h>

typedef struct swing_twist {
    float twist, swing; /* -pi to pi, and 0 to pi */
    sinew_vec3 swing_axis;
} swing_twist;

/* `axis` has unit length. */
swing_twist sinew_split_turn(sinew_quat turn, sinew_vec3 axis);

/* Why it is not valid, or NULL. Its joint is not looked at. */
const char *sinew_limit_fault(const sinew_joint_limit *limit);

/* The nearest turn from rest that a limit allows. Its axis has unit length. */
sinew_quat sinew_limit_turn(const sinew_joint_limit *limit, sinew_quat turn);

#endif
