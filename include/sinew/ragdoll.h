/* A ragdoll: capsules and joint limits fitted to a model, for any physics engine, and the way
 * between a pose and the places of its bodies. It is immutable, and threads may share it. Only
 * creating one allocates. */
#ifndef SINEW_RAGDOLL_H
#define SINEW_RAGDOLL_H

#include "model.h"

typedef struct sinew_ragdoll sinew_ragdoll;

/* Rotates, then translates. */
typedef struct sinew_placement {
    sinew_vec3 position;
    sinew_quat rotation;
} sinew_placement;

/* A capsule along its own Y, with its middle at its origin. Lengths are the model's. */
typedef struct sinew_body {
    uint32_t joint;  /* that it moves */
    uint32_t parent; /* an earlier body, or SINEW_NONE */
    float radius;
    float length; /* between the centres of its two caps */
    float mass;   /* its share of the whole */

    /* Its link to its parent: one frame in each body's space, whose origins stay together. Their X
     * axes may part by `swing`, and they may turn about X by `twist` either way. A hinge has a
     * swing near 0. */
    sinew_placement in_body, in_parent;
    float swing, twist;
} sinew_body;

typedef struct sinew_ragdoll_options {
    size_t size;
    /* The joints that get a body. With none, each does that carries `min_share` of the surface,
     * with what the joints below it that have no body carry. */
    const uint32_t *joints;
    uint32_t joint_count;
    float min_share;
} sinew_ragdoll_options;

static inline sinew_ragdoll_options sinew_ragdoll_defaults(void)
{
    sinew_ragdoll_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.min_share = 0.015f;
    return options;
}

/* The model, which must have faces, must outlive it. */
SINEW_API sinew_ragdoll *sinew_ragdoll_create(sinew_context *context, const sinew_model *model,
                                              const sinew_ragdoll_options *options);
SINEW_API void sinew_ragdoll_destroy(sinew_ragdoll *ragdoll);

SINEW_API uint32_t sinew_ragdoll_body_count(const sinew_ragdoll *ragdoll);
SINEW_API const sinew_body *sinew_ragdoll_body(const sinew_ragdoll *ragdoll, uint32_t index);

/* In both, `bodies` has one for each, in the world. `place` takes model space there, with no mirror
 * and no uneven scale, and NULL is the identity. They return false, and write nothing, for a pose
 * of another skeleton. */

SINEW_API bool sinew_ragdoll_from_pose(const sinew_ragdoll *ragdoll, const sinew_pose *pose,
                                       const sinew_affine *place, sinew_placement *bodies);

/* Takes the pose `weight` of the way to the bodies. It only turns joints, so bones keep their
 * lengths, but a body with no parent also moves its joint. Other joints stay as they are. Also
 * false if a number is not finite. */
SINEW_API bool sinew_ragdoll_to_pose(const sinew_ragdoll *ragdoll, const sinew_placement *bodies,
                                     const sinew_affine *place, float weight, sinew_pose *pose);

#endif
