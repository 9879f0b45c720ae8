/* All that a renderer uploads once to draw a character, for any graphics API. */
#ifndef SINEW_RENDER_FIGURE_H
#define SINEW_RENDER_FIGURE_H

#include "environment.h"
#include "look.h"

/* The textures that are bound for a whole frame, but for the shadow map. */
enum { FRAME_TEXTURE_COUNT = FRAME_SHADOW_MAP };

typedef struct decoded_image {
    sinew_pixels *pixels; /* or NULL */
    bool tried;
    uint32_t textures[2]; /* as linear and as sRGB, or 0 */
} decoded_image;

typedef struct figure {
    const sinew_model *model;
    const sinew_model_info *info;
    sinew_layout layout; /* of its deformed vertices */
    look *looks;         /* for each mesh; zeroed for one that no part shows */

    texture *textures; /* the first is flat, and so can stand in for a map that is never read */
    uint32_t texture_count;
    texture_use frame_textures[FRAME_TEXTURE_COUNT]; /* by binding */

    char *statics; /* each look's uniform block, indices and static stream */
    size_t statics_size;

    decoded_image *images;
} figure;

typedef struct figure_options {
    sinew_layout layout;
    const sinew_bake_info *bake; /* to play in the vertex shader, or NULL */
    environment *light;
    /* Hears of each image that is left out. */
    void (*undecodable)(void *user, uint32_t image, const char *why);
    void *user;
} figure_options;

/* False when memory runs out. `f` may be closed either way. */
bool figure_open(sinew_context *context, const sinew_model *model, const figure_options *options,
                 figure *f);
void figure_close(figure *f);

static inline size_t figure_deformed_size(const figure *f)
{
    return sizeof(float) * f->layout * f->info->padded_vertex_count;
}

#endif
