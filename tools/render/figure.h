/* A character as a list of things to draw, for any graphics API. */
#ifndef SINEW_RENDER_FIGURE_H
#define SINEW_RENDER_FIGURE_H

#include <sinew/assets.h>

/* The maps that shade: the first of sinew_map. */
enum { MAP_COUNT = SINEW_MAP_EMISSIVE + 1 };

/* The Surface block of shaders/render/blocks.glsl. */
typedef struct surface {
    sinew_vec4 base_color, emissive;
    sinew_vec4 uv_rows[MAP_COUNT][2];
    float metallic, roughness, normal_scale, occlusion_strength;
    float alpha_cutoff;
    uint32_t rows_per_frame, frames_per_page, padding;
} surface;

/* What selects a shader. The low bits say which maps there are. */
enum {
    FEATURE_MAPS = (1 << MAP_COUNT) - 1,
    FEATURE_BAKED = 1 << MAP_COUNT,
    FEATURE_NORMALS = FEATURE_BAKED << 1,
    FEATURE_TANGENTS = FEATURE_BAKED << 2,
    FEATURE_COLORS = FEATURE_BAKED << 3,
    FEATURE_CUTOFF = FEATURE_BAKED << 4,
    FEATURE_UNLIT = FEATURE_BAKED << 5,
    FEATURE_SHADOW_PASS = FEATURE_BAKED << 6,
    FEATURE_BLEND_PASS = FEATURE_BAKED << 7,
    FEATURE_SETS = FEATURE_BAKED << 8
};

/* One of the model's parts. */
typedef struct piece {
    const sinew_part *part;
    const sinew_mesh_info *mesh;
    const sinew_vec2 *addresses;   /* in the figure's `vat` */
    sinew_texture maps[MAP_COUNT]; /* each `image` is one that was decoded, or SINEW_NONE */
    surface surface;
    uint32_t features;
    bool double_sided, blends;
} piece;

typedef struct decoded_image {
    sinew_pixels *pixels; /* or NULL */
    bool tried;
} decoded_image;

typedef struct figure {
    const sinew_model *model;
    const sinew_model_info *info;
    sinew_layout layout;     /* of its vertices */
    const sinew_vat *vat;    /* that moves them from rest; NULL if they come deformed */
    piece *pieces;           /* for each part */
    decoded_image *pictures; /* for each image */
} figure;

typedef struct figure_options {
    sinew_layout layout;
    const sinew_bake_info *bake; /* to play on the GPU, or NULL */
    /* Hears of each image that cannot be decoded. The context has the reason. */
    void (*undecodable)(void *user, uint32_t image);
    void *user;
} figure_options;

/* False when memory runs out. `f` may be closed either way. */
bool figure_open(sinew_context *context, const sinew_model *model, const figure_options *options,
                 figure *f);
void figure_close(figure *f);

static inline bool map_is_srgb(int map)
{
    return map == SINEW_MAP_BASE_COLOR || map == SINEW_MAP_EMISSIVE;
}

#endif
