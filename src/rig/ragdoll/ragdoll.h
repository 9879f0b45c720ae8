/* A ragdoll from inside, and the steps of making one. */
#ifndef SINEW_RIG_RAGDOLL_RAGDOLL_H
#define SINEW_RIG_RAGDOLL_RAGDOLL_H

#include "rig/body/body.h"
#include "rig/joints.h"

#include <sinew/ragdoll.h>

struct sinew_ragdoll {
    sinew_arena arena; /* holds all of it, this struct too, unless it was placed */
    const sinew_skeleton *skeleton;
    uint32_t count;
    sinew_body *bodies; /* in the order of their joints */
    /* Of each body: its position in its joint's space, and its rotation from the joint's
     * orientation. */
    sinew_placement *offsets;
};

/* One in `arena`, which is not destroyed. */
sinew_ragdoll *sinew_ragdoll_place(sinew_arena *arena, const sinew_model *model,
                                   const sinew_ragdoll_options *options);

/* Chooses the bodies, and sets all but their links. `person` is NULL for a model that is none. */
bool sinew_ragdoll_fit_bodies(sinew_arena *arena, sinew_arena *scratch, const sinew_model *model,
                              const rig_body *person, const sinew_ragdoll_options *options,
                              sinew_ragdoll *ragdoll);
bool sinew_ragdoll_fit_links(sinew_arena *scratch, const sinew_model *model, const rig_body *person,
                             sinew_ragdoll *ragdoll);

#endif
