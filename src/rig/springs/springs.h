/* Springs from inside. */
#ifndef SINEW_RIG_SPRINGS_SPRINGS_H
#define SINEW_RIG_SPRINGS_SPRINGS_H

#include "rig/joints.h"

#include <sinew/springs.h>

/* Indices, or SINEW_NONE. */
typedef struct spring_links {
    uint32_t above;  /* the nearest spring that carries it */
    uint32_t center; /* among the centers */
} spring_links;

struct sinew_springs {
    sinew_arena arena; /* holds all of it, this struct too, unless it was placed */
    const sinew_skeleton *skeleton;
    sinew_spring_set set; /* parents first */
    const spring_links *links;
    SINEW_LIST(uint32_t) centers;
    float size; /* of the model */
};

/* One in `arena`, which is not destroyed. A state of zeros is a reset one. */
sinew_springs *sinew_springs_place(sinew_arena *arena, const sinew_model *model,
                                   const sinew_spring_set *set);

/* The world's origin has moved by `shift`. */
void sinew_springs_rebase(void *state, sinew_vec3 shift);

#endif
