/* What a renderer needs, beside the figure and its deformed vertices, to draw one frame. */
#ifndef SINEW_RENDER_SHOT_H
#define SINEW_RENDER_SHOT_H

#include "camera.h"

typedef struct instance {
    sinew_affine place;
    /* For a baked figure: its clip's scale, and the moment as two frames and a factor. */
    sinew_vec3 scale;
    float factor;
    uint32_t frames[2];
} instance;

typedef struct shot {
    view view;
    const sinew_affine *palette; /* that deforms the vertices; NULL for a bake */
    const float *channels;       /* likewise */
    const float *vertices;       /* in the figure's layout; may be NULL if there is a palette */
    const instance *instances;   /* the nearest first */
    uint32_t instance_count;
} shot;

#endif
