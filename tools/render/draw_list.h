/* A shot's draws in order, for any graphics API. Each draws one piece for every instance. */
#ifndef SINEW_RENDER_DRAW_LIST_H
#define SINEW_RENDER_DRAW_LIST_H

#include "figure.h"
#include "shot.h"

/* The blend pass writes no depth, and takes its pieces and instances from the back. */
typedef enum pass { PASS_SHADOW, PASS_SOLID, PASS_BLEND, PASS_COUNT } pass;

typedef struct draw {
    uint32_t piece, features;
    bool mirrored; /* its front faces wind clockwise */
    bool culls;
    float depth;
} draw;

/* Starts zeroed, and serves one figure. */
typedef struct draw_list {
    draw *draws[PASS_COUNT];
    uint32_t counts[PASS_COUNT];
    instance *reversed_instances;
} draw_list;

/* False when memory runs out. */
bool draw_list_fill(draw_list *list, const figure *f, const shot *s);
void draw_list_close(draw_list *list);

#endif
