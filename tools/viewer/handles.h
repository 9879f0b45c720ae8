/* IK targets that the user drags. */
#ifndef SINEW_VIEWER_HANDLES_H
#define SINEW_VIEWER_HANDLES_H

#include "asset.h"

enum { MOST_HANDLES = 16 };

typedef enum handle_kind { HANDLE_REACH, HANDLE_AIM, HANDLE_CHAIN, HANDLE_KINDS } handle_kind;

typedef struct handle {
    handle_kind kind;
    sinew_limb limb;    /* but for a reach, only its end */
    uint32_t span;      /* how many joints above the end turn too, for an aim or a chain */
    sinew_vec3 forward; /* of an aim, in its joint's axes */
    sinew_vec3 target;  /* from the character's anchor, so that it goes along */
    float weight, miss;
} handle;

typedef struct handles {
    handle items[MOST_HANDLES];
    uint32_t count;
} handles;

/* Its target starts where the joint is, or where it looks. It replaces any that the joint has. */
bool handles_add(handles *h, sinew_context *context, const asset *a, handle_kind kind,
                 uint32_t joint, sinew_vec3 anchor, fault *why);
void handles_remove(handles *h, uint32_t index);
void handles_carry_over(handles *h, const asset *from, const asset *to);

/* The most that a span from this joint can be. */
uint32_t count_ancestors(const asset *a, uint32_t joint);

void handles_solve(handles *h, const asset *a, sinew_vec3 anchor, sinew_pose *pose);

#endif
