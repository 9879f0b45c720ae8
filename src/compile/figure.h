/* One character of a model, with room for every step from a clip to vertices. */
#ifndef SINEW_COMPILE_FIGURE_H
#define SINEW_COMPILE_FIGURE_H

#include "model/model.h"

typedef struct figure {
    const sinew_model *model;
    sinew_pose pose;
    sinew_affine *matrices; /* of every joint */
    sinew_affine *palette;
    float *vertices;
} figure;

/* `count` of them, each with room for vertices in `layout` or a smaller one. */
figure *sinew_figures_create(sinew_arena *arena, const sinew_model *model, sinew_layout layout,
                             uint32_t count);

/* Sets its matrices and palette, at rest if `clip` is NULL. */
void sinew_figure_pose(figure *f, const sinew_clip *clip, float seconds);
/* And deforms it, with exact normals. */
void sinew_figure_play(figure *f, const sinew_clip *clip, float seconds, sinew_layout layout);

#endif
