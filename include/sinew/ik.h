/* Inverse kinematics: stateless calls that turn some joints of a pose, and keep the bones' lengths.
 * Points are in model space. docs/ik.md says how each solver behaves.
 *
 * Each returns its *miss*: how far the result is from the target. For joints that do not fit the
 * pose's skeleton, a parent with a scale of 0 or a number that is not finite, it changes nothing
 * and returns infinity. A weight is clamped to 0..1, and at 0 the pose keeps its bits. None
 * allocates. */
#ifndef SINEW_IK_H
#define SINEW_IK_H

#include "model.h"

#define SINEW_MAX_CHAIN_JOINTS 64 /* from a chain's root to its end */
#define SINEW_MAX_FEET 16

/* An arm or a leg. Each joint lies below the one before, perhaps with twist joints between. */
typedef struct sinew_limb {
    uint32_t root, middle, end;
    sinew_vec3 hinge; /* in the middle joint's axes: turning about it bends the limb */
} sinew_limb;

typedef struct sinew_two_bone {
    size_t size;
    sinew_limb limb;
    sinew_vec3 target;
    sinew_vec3 pole; /* the middle joint points toward it */
    bool has_pole;   /* without one, the limb twists as little as it can */
    float softness;  /* the share of its length over which the limb eases into full stretch */
    float weight;
} sinew_two_bone;

typedef struct sinew_aim {
    size_t size;
    uint32_t root, joint; /* all from one down to the other share the turn; they may be the same */
    sinew_vec3 eye, forward; /* the ray that is aimed, in the joint's axes */
    sinew_vec3 target;
    sinew_vec3 up;   /* in the joint's axes, to be kept toward +Y; or 0 to leave its roll alone */
    float max_angle; /* that the ray is turned by */
    float weight;
} sinew_aim;

/* How far a joint may turn from rest: about an axis, and then with that axis within a cone. A hinge
 * has a swing of 0. */
typedef struct sinew_joint_limit {
    uint32_t joint;
    sinew_vec3 axis;            /* in the joint's axes */
    float min_angle, max_angle; /* within -pi to pi */
    float swing;
} sinew_joint_limit;

typedef struct sinew_chain {
    size_t size;
    uint32_t root, end; /* the root and all below it turn, but not the end */
    sinew_vec3 target;
    const sinew_joint_limit *limits; /* a joint with none is free */
    uint32_t limit_count;
    uint32_t iterations; /* at most */
    float weight;
} sinew_chain;

typedef struct sinew_ground {
    float height;
    sinew_vec3 normal;
} sinew_ground;

/* Finds the ground under or over a foot's ankle. `ground` comes in holding what applies if there is
 * none. */
typedef void sinew_find_ground(void *user, uint32_t foot, sinew_vec3 ankle, sinew_ground *ground);

typedef struct sinew_feet {
    size_t size;
    const sinew_limb *legs;
    uint32_t leg_count;
    uint32_t pelvis; /* above all the legs; SINEW_NONE is the lowest such joint */
    sinew_find_ground *find_ground;
    void *user;
    float floor;    /* the height of the flat ground that the pose was made for */
    float max_step; /* the most that a foot goes up or down, as a share of its leg */
    float max_tilt; /* of a foot, to lie on a slope */
    float weight;
} sinew_feet;

static inline sinew_two_bone sinew_two_bone_defaults(void)
{
    sinew_two_bone goal;
    memset(&goal, 0, sizeof goal);
    goal.size = sizeof goal;
    goal.weight = 1;
    return goal;
}

static inline sinew_aim sinew_aim_defaults(void)
{
    sinew_aim goal;
    memset(&goal, 0, sizeof goal);
    goal.size = sizeof goal;
    goal.forward.z = goal.weight = 1;
    goal.max_angle = 3.14159265f;
    return goal;
}

static inline sinew_chain sinew_chain_defaults(void)
{
    sinew_chain goal;
    memset(&goal, 0, sizeof goal);
    goal.size = sizeof goal;
    goal.iterations = 64;
    goal.weight = 1;
    return goal;
}

static inline sinew_feet sinew_feet_defaults(void)
{
    sinew_feet goal;
    memset(&goal, 0, sizeof goal);
    goal.size = sizeof goal;
    goal.pelvis = SINEW_NONE;
    goal.max_step = 0.5f;
    goal.max_tilt = 0.7f;
    goal.weight = 1;
    return goal;
}

/* Once for each limb: completes one whose `end` is set. A `middle` or `root` of SINEW_NONE becomes
 * a person's own for that hand or foot, or else the next bone up that is no twist joint. A hinge of
 * 0 becomes the axis that the model's clips bend it about. A hand or foot that does not hang from
 * its limb is an error. */
SINEW_API bool sinew_limb_complete(sinew_context *context, const sinew_model *model,
                                   sinew_limb *limb);

/* `matrices` are the pose's in model space, at least up to the limb's end, or NULL to have them
 * worked out. They are not updated, but still serve for another limb. */
SINEW_API float sinew_ik_two_bone(sinew_pose *pose, const sinew_affine *matrices,
                                  const sinew_two_bone *goal);

/* Its miss is an angle. */
SINEW_API float sinew_ik_aim(sinew_pose *pose, const sinew_aim *goal);

SINEW_API float sinew_ik_chain(sinew_pose *pose, const sinew_chain *goal);

/* Puts each foot as far above the ground as it was above the floor, moves the pelvis with the
 * lowest, and tilts those that stand. Its miss is that of the worst foot. */
SINEW_API float sinew_ik_feet(sinew_pose *pose, const sinew_feet *goal);

#endif
