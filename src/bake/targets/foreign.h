/* Other tools' layouts. Each has offsets mapped into 0..1 over one range, and normals, at texels
 * that UV sets point to. A bake in one is floats in our own layout while it is in memory. */
#ifndef SINEW_BAKE_TARGETS_FOREIGN_H
#define SINEW_BAKE_TARGETS_FOREIGN_H

#include "bake/bake.h"
#include "io/json.h"

#include <sinew/scene.h>

typedef struct foreign_layout {
    const char *offsets_stem, *normals_stem, *side_file;
    uint32_t uv_sets;   /* sets 1 to this hold the middle of a vertex's texel in the first frame */
    bool frames_across; /* the next frame is a column on, and not a row down */

    /* Sets the sides and `normals_row`. */
    bool (*arrange)(sinew_context *context, const sinew_bake_options *options, uint32_t vertices,
                    uint32_t frames, foreign_shape *shape);
    /* The column and the row of a vertex, counted over all meshes, in the first frame. */
    void (*place)(const foreign_shape *shape, uint32_t frames, uint32_t vertex, uint32_t at[2]);
    /* The range that is stored for offsets within a box. */
    sinew_box (*widen)(sinew_box offsets);
    json_t *(*describe)(json_builder *builder, const sinew_bake *bake, sinew_box range);
    bool (*read_range)(sinew_context *context, const json_t *json, sinew_box *range);
} foreign_layout;

extern const bake_target sinew_openvat_target, sinew_unity_vat_target;

static inline uint32_t power_of_two_from(uint64_t least)
{
    uint32_t power = 1;
    while (power < least && power <= UINT32_MAX / 2)
        power *= 2;
    return power;
}

/* The bake is in the target's axes. These take the place of our textures' files. */
bool sinew_foreign_write(sinew_arena *arena, const sinew_bake *bake, const sinew_scene *mesh,
                         bake_files *files, const char *manifest);
bool sinew_foreign_read(const sinew_bake *bake, const sinew_model *mesh, bake_origin origin);

#endif
