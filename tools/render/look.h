/* How one mesh is shaded: its material, as the shaders take it. */
#ifndef SINEW_RENDER_LOOK_H
#define SINEW_RENDER_LOOK_H

#include "shaders.h"
#include "texture.h"

typedef struct look {
    const sinew_mesh_info *mesh;
    surface_block surface;
    uint32_t features;
    bool double_sided, blends;
    texture_use maps[MAP_COUNT]; /* one that `features` lacks is zeroed */

    /* The UV sets that the maps read, in the order of the vertex. NULL reads as zeros. */
    const sinew_vec2 *uvs[2 * MAX_UV_PAIRS];
    uint32_t uv_count;
    const sinew_vec2 *addresses; /* in a bake's textures */

    size_t surface_at, indices_at, attributes_at; /* among the figure's `statics` */
} look;

typedef struct look_source {
    const sinew_model *model;
    sinew_layout layout;
    const sinew_bake_info *bake; /* or NULL */
    /* The texture that shows an image, or SINEW_NONE if there can be none. */
    uint32_t (*find_texture)(void *user, uint32_t image, bool srgb);
    void *user;
} look_source;

/* All but the places among the statics. */
look look_of(const look_source *source, uint32_t mesh);

#endif
