#include "rig/ragdoll/ragdoll.h"

sinew_ragdoll *sinew_ragdoll_place(sinew_arena *arena, const sinew_model *model,
                                   const sinew_ragdoll_options *options)
{
    sinew_ragdoll_options own = sinew_ragdoll_defaults();
    sinew_adopt(&own, options);
    sinew_arena scratch = {.context = arena->context};
    sinew_ragdoll *ragdoll = SINEW_NEW(arena, sinew_ragdoll, 1);
    if (ragdoll)
        ragdoll->skeleton = sinew_model_skeleton(model);
    rig_body found;
    bool ok = ragdoll && sinew_find_body(&scratch, model, &(role_claims){0}, &found);
    const rig_body *person = ok && sinew_body_is_whole(&found) ? &found : NULL;
    ok = ok && sinew_ragdoll_fit_bodies(arena, &scratch, model, person, &own, ragdoll) &&
         sinew_ragdoll_fit_links(&scratch, model, person, ragdoll);
    sinew_arena_release(&scratch);
    return ok ? ragdoll : NULL;
}

sinew_ragdoll *sinew_ragdoll_create(sinew_context *context, const sinew_model *model,
                                    const sinew_ragdoll_options *options)
{
    sinew_arena arena = {.context = context};
    sinew_ragdoll *ragdoll = sinew_ragdoll_place(&arena, model, options);
    if (ragdoll)
        ragdoll->arena = arena;
    else
        sinew_arena_release(&arena);
    return ragdoll;
}

void sinew_ragdoll_destroy(sinew_ragdoll *ragdoll)
{
    if (ragdoll) {
        sinew_arena arena = ragdoll->arena;
        sinew_arena_release(&arena);
    }
}

uint32_t sinew_ragdoll_body_count(const sinew_ragdoll *ragdoll)
{
    return ragdoll->count;
}

const sinew_body *sinew_ragdoll_body(const sinew_ragdoll *ragdoll, uint32_t index)
{
    return index < ragdoll->count ? &ragdoll->bodies[index] : NULL;
}

bool sinew_ragdoll_from_pose(const sinew_ragdoll *ragdoll, const sinew_pose *pose,
                             const sinew_affine *place, sinew_placement *bodies)
{
    if (pose->skeleton != ragdoll->skeleton)
        return false;
    const sinew_affine to_world = place ? *place : AFFINE_IDENTITY;
    const sinew_quat heading = sinew_affine_to_transform(&to_world).rotation;
    for (uint32_t i = 0; i < ragdoll->count; i++) {
        const sinew_affine matrix = find_matrix(pose, ragdoll->bodies[i].joint);
        bodies[i] = (sinew_placement){
            affine_point(&to_world, affine_point(&matrix, ragdoll->offsets[i].position)),
            quat_mul(quat_mul(heading, sinew_affine_to_transform(&matrix).rotation),
                     ragdoll->offsets[i].rotation)};
    }
    return true;
}

/* That of a body's joint, in the world. */
static sinew_quat orientation_of(const sinew_ragdoll *ragdoll, const sinew_placement *bodies,
                                 uint32_t index)
{
    return quat_mul(quat_normalize(bodies[index].rotation),
                    quat_conjugate(ragdoll->offsets[index].rotation));
}

/* Each joint is turned as its body is from the parent body, so a part weight blends local
 * rotations. */
bool sinew_ragdoll_to_pose(const sinew_ragdoll *ragdoll, const sinew_placement *bodies,
                           const sinew_affine *place, float weight, sinew_pose *pose)
{
    sinew_affine to_model = AFFINE_IDENTITY;
    if (pose->skeleton != ragdoll->skeleton ||
        !floats_are_finite(bodies, ragdoll->count * sizeof *bodies / sizeof(float)) ||
        (place && !sinew_affine_invert(place, &to_model)))
        return false;
    const sinew_quat heading = sinew_affine_to_transform(&to_model).rotation;
    weight = share_or_zero(weight);
    for (uint32_t i = 0; weight > 0 && i < ragdoll->count; i++) {
        const sinew_body *body = &ragdoll->bodies[i];
        const sinew_quat frame =
            body->parent == SINEW_NONE
                ? heading
                : quat_mul(sinew_joint_orientation(pose, ragdoll->bodies[body->parent].joint),
                           quat_conjugate(orientation_of(ragdoll, bodies, body->parent)));
        const sinew_quat orientation = quat_mul(frame, orientation_of(ragdoll, bodies, i));
        if (body->parent == SINEW_NONE) {
            const sinew_affine matrix = find_matrix(pose, body->joint);
            const sinew_quat turn =
                quat_mul(orientation, quat_conjugate(sinew_affine_to_transform(&matrix).rotation));
            const sinew_vec3 to_middle =
                quat_rotate(turn, affine_direction(&matrix, ragdoll->offsets[i].position));
            sinew_joint_move(pose, body->joint,
                             vec3_sub(affine_point(&to_model, bodies[i].position), to_middle),
                             weight);
        }
        sinew_joint_orient(pose, body->joint, orientation, weight);
    }
    return true;
}
