/* The path of a character's root, in the ground's space. */
#ifndef SINEW_VIEWER_TRAIL_H
#define SINEW_VIEWER_TRAIL_H

#include "puppet.h"

enum { TRAIL_POINTS = 512 };

/* Zeroed, it is empty. */
typedef struct trail {
    sinew_vec3 points[TRAIL_POINTS];
    uint32_t count;
    const live_graph *graph; /* that it follows, or else */
    uint32_t clip;
    uint32_t joint;
} trail;

/* For a clip it is the whole path, and for a graph where it has lately been. Call it once the
 * puppet is posed. */
void trail_follow(trail *t, const puppet *p);

#endif
