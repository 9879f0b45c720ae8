/* Who stands where, and plays what. */
#ifndef SINEW_RENDER_CROWD_H
#define SINEW_RENDER_CROWD_H

#include <sinew/base.h>

typedef struct member {
    sinew_vec3 spot;
    float heading;
    uint32_t motion;
    float phase; /* a share of the period */
} member;

typedef struct crowd_plan {
    uint32_t count, motion_count, seed;
    float radius; /* that each member needs to itself */
    float slope;  /* how fast the camera's view widens with distance, to each side */
} crowd_plan;

/* Fills a wedge that widens as the view does, row by row from the front. */
void crowd_arrange(const crowd_plan *plan, member *members);

#endif
