/* Scalar curves and Euler angles. */
#ifndef SINEW_ANIM_CURVE_H
#define SINEW_ANIM_CURVE_H

#include <sinew/clip.h>

/* The curve's value; `absent` if it has no keys. */
float sinew_curve_evaluate(const sinew_curve *curve, float time, float absent);

/* `angles` are about X, Y and Z, whatever the order. */
sinew_quat sinew_quat_from_euler(sinew_vec3 angles, sinew_euler_order order);

#endif
