#include "rig/ik/limits.h"

swing_twist sinew_split_turn(sinew_quat turn, sinew_vec3 axis)
{
    turn = turn.w < 0 ? quat_scale(turn, -1) : turn;
    const float along = vec3_dot((sinew_vec3){turn.x, turn.y, turn.z}, axis);
    const sinew_quat twist =
        quat_normalize((sinew_quat){axis.x * along, axis.y * along, axis.z * along, turn.w});
    const sinew_quat swing = quat_mul(turn, quat_conjugate(twist));
    const sinew_vec3 across = {swing.x, swing.y, swing.z};
    return (swing_twist){(float)(2 * sinew_atan2(along, fabsf(turn.w))),
                         (float)(2 * sinew_atan2(vec3_length(across), swing.w)),
                         vec3_normalize(across)};
}

const char *sinew_limit_fault(const sinew_joint_limit *limit)
{
    const float half_turn = 3.1416f, length = vec3_length(limit->axis);
    if (!(length > 0 && length <= FLT_MAX))
        return "its axis is 0, or not finite";
    if (!(-half_turn <= limit->min_angle && limit->min_angle <= limit->max_angle &&
          limit->max_angle <= half_turn))
        return "its min_angle and max_angle must rise, in radians from -pi to pi";
    return limit->swing >= 0 && limit->swing <= half_turn
               ? NULL
               : "its swing must be in radians from 0 to pi";
}

sinew_quat sinew_limit_turn(const sinew_joint_limit *limit, sinew_quat turn)
{
    const swing_twist own = sinew_split_turn(turn, limit->axis);
    if (own.twist >= limit->min_angle && own.twist <= limit->max_angle && own.swing <= limit->swing)
        return turn;
    /* The nearer end may lie the other way round the circle. */
    const float off_middle = own.twist - (limit->min_angle + limit->max_angle) / 2;
    const float twist = fabsf(off_middle) > SINEW_PI
                            ? own.twist - copysignf((float)(2 * SINEW_PI), off_middle)
                            : own.twist;
    return quat_mul(
        sinew_quat_from_axis(own.swing_axis, SINEW_MIN(own.swing, limit->swing)),
        sinew_quat_from_axis(limit->axis, float_clamp(twist, limit->min_angle, limit->max_angle)));
}
