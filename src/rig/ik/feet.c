/* Feet on uneven ground. */
#include "rig/ik/limb.h"

/* Shares of a leg: the highest ankle of a foot that stands, and the lift at which one is clear of a
 * slope. */
#define HIGHEST_ANKLE 0.2f
#define CLEAR_LIFT 0.2f

static const sinew_vec3 up = {0, 1, 0};

typedef struct foothold {
    sinew_vec3 ankle;
    float wanted, rise; /* of the ankle: by the ground, and within the limit */
    sinew_quat orientation;
} foothold;

/* SINEW_NONE if the legs are not valid, or do not all hang from it. */
static uint32_t find_pelvis(const sinew_skeleton *skeleton, const sinew_feet *goal)
{
    uint32_t common = SINEW_NONE;
    for (uint32_t i = 0; i < goal->leg_count; i++) {
        if (!limb_fits(skeleton, &goal->legs[i]))
            return SINEW_NONE;
        const uint32_t above = skeleton->parents[goal->legs[i].root];
        common = i == 0 ? above : sinew_common_joint(skeleton, common, above);
    }
    if (goal->pelvis == SINEW_NONE || goal->pelvis == common || common == SINEW_NONE)
        return common;
    return joint_is_above(skeleton, goal->pelvis, common) ? goal->pelvis : SINEW_NONE;
}

static bool find_foothold(const sinew_pose *pose, const sinew_feet *goal, uint32_t foot,
                          foothold *out)
{
    const sinew_limb *leg = &goal->legs[foot];
    const sinew_pose rest = rest_pose_of(pose->skeleton);
    const sinew_vec3 ankle = sinew_joint_position(pose, leg->end),
                     knee = sinew_joint_position(pose, leg->middle);
    const float length =
        vec3_distance(sinew_joint_position(pose, leg->root), knee) + vec3_distance(knee, ankle);
    sinew_ground ground = {goal->floor, up};
    if (goal->find_ground)
        goal->find_ground(goal->user, foot, ankle, &ground);

    const float sole = float_clamp(sinew_joint_position(&rest, leg->end).y - goal->floor, 0,
                                   HIGHEST_ANKLE * length);
    const float standing =
        1 - float_clamp((ankle.y - goal->floor - sole) / (CLEAR_LIFT * length), 0, 1);
    const float slope = sinew_vec3_angle(up, ground.normal);
    const sinew_quat tilt =
        sinew_quat_slerp(QUAT_IDENTITY, sinew_quat_arc(up, ground.normal),
                         standing * (slope > goal->max_tilt ? goal->max_tilt / slope : 1));
    /* An ankle that keeps its distance from a slope is higher above it. */
    const float wanted =
        ground.height - goal->floor + sole * (1 / SINEW_MAX(quat_rotate(tilt, up).y, 0.5f) - 1);
    *out = (foothold){ankle, wanted,
                      float_clamp(wanted, -goal->max_step * length, goal->max_step * length),
                      quat_mul(sinew_quat_slerp(QUAT_IDENTITY, tilt, goal->weight),
                               sinew_joint_orientation(pose, leg->end))};
    return isfinite(wanted + length + vec3_length(ground.normal));
}

static sinew_vec3 raised(sinew_vec3 point, float rise)
{
    return (sinew_vec3){point.x, point.y + rise, point.z};
}

float sinew_ik_feet(sinew_pose *pose, const sinew_feet *goal)
{
    sinew_feet own = sinew_feet_defaults();
    sinew_adopt(&own, goal);
    const uint32_t pelvis = find_pelvis(pose->skeleton, &own);
    if (pelvis == SINEW_NONE || own.leg_count > SINEW_MAX_FEET || isnan(own.weight) ||
        !(own.max_step >= 0 && own.max_tilt >= 0))
        return INFINITY;
    own.weight = float_clamp(own.weight, 0, 1);
    foothold holds[SINEW_MAX_FEET];
    float lowest = FLT_MAX, miss = 0;
    for (uint32_t i = 0; i < own.leg_count; i++) {
        if (!find_foothold(pose, &own, i, &holds[i]))
            return INFINITY;
        lowest = SINEW_MIN(lowest, holds[i].rise);
    }
    if (own.weight > 0)
        sinew_joint_move(pose, pelvis, raised(sinew_joint_position(pose, pelvis), lowest),
                         own.weight);
    for (uint32_t i = 0; i < own.leg_count; i++) {
        sinew_two_bone leg = sinew_two_bone_defaults();
        leg.limb = own.legs[i];
        leg.target = raised(holds[i].ankle, own.weight * holds[i].rise);
        if (own.weight > 0) {
            sinew_ik_two_bone(pose, NULL, &leg);
            sinew_joint_orient(pose, leg.limb.end, holds[i].orientation, 1);
        }
        miss = float_max(miss, vec3_distance(sinew_joint_position(pose, leg.limb.end),
                                             raised(holds[i].ankle, holds[i].wanted)));
    }
    return miss;
}
