/* A shot's draws in order, for any graphics API. Each draws one part, for all the
 * instances that share its vertices. */
#ifndef SINEW_RENDER_DRAW_LIST_H
#define SINEW_RENDER_DRAW_LIST_H

#include "figure.h"
#include "shot.h"
#include "streams.h"

/* The blend pass writes no depth, and takes its parts and instances from the back. */
typedef enum pass { PASS_SHADOW, PASS_SOLID, PASS_BLEND, PASS_COUNT } pass;

/* The shaders and the fixed state of a draw. */
typedef struct variant {
    uint32_t features;
    sinew_topology topology;
    bool mirrored; /* its front faces wind clockwise */
    bool culls;
} variant;

typedef struct draw {
    uint32_t mesh, variant;
    size_t offsets[STREAM_COUNT]; /* in bytes, into each stream's buffer */
    float depth;
} draw;

typedef struct draw_list {
    const figure *figure;
    /* All that any shot has needed so far. Each keeps its index. */
    variant *variants;
    uint32_t variant_count, max_variants;

    draw *draws[PASS_COUNT];
    uint32_t counts[PASS_COUNT];
    size_t draws_room; /* for each pass */
    view view;
    instance *instances;                   /* the stream: the shot's, then the same from the back */
    uint32_t instance_count;               /* of each draw */
    size_t instances_size, instances_room; /* in bytes */
} draw_list;

/* Each is false when memory runs out. The list may be closed either way. */
bool draw_list_open(draw_list *list, const figure *f);
/* For a picture that is `height` pixels high. It allocates only when the crowd grows. */
bool draw_list_fill(draw_list *list, const shot *s, uint32_t height);
void draw_list_close(draw_list *list);

#endif
