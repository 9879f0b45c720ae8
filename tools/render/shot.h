/* What a renderer needs, beside the figure and its deformed vertices, to draw one frame. */
#ifndef SINEW_RENDER_SHOT_H
#define SINEW_RENDER_SHOT_H

#include "camera.h"

typedef struct instance {
    sinew_affine place;
    /* For a baked figure: a clip and the one that it fades to, their times, and the second's share.
     */
    uint32_t clips[2];
    float seconds[2], fade;
} instance;

typedef struct shot {
    view view;
    const sinew_affine *palette; /* that deforms the vertices; NULL for a bake */
    const float *channels;       /* likewise */
    const float *vertices;       /* in the figure's layout; may be NULL if there is a palette */
    const instance *instances;   /* the nearest first */
    uint32_t instance_count;
    bool own_vertices; /* each instance has its own, after those of the one before */
    bool shadeless, untextured;
    bool only_shadows;
} shot;

#endif
