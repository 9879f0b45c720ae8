/* From a scene to a model, and from a posed model back to a scene. Part of sinew-assets. */
#ifndef SINEW_COMPILE_H
#define SINEW_COMPILE_H

#include "scene.h"

/* Makes a model that owes nothing to the scene. Joints, meshes and vertices get a new order, the
 * same on every machine; channels, skins, parts, materials, images and clips keep their indices. */
SINEW_API sinew_model *sinew_scene_compile(sinew_context *context, const sinew_scene *scene);

typedef struct sinew_pack_options {
    size_t size;
    sinew_packing packing;
    /* It holds at every source key and between them, on the deformed vertices in model space; where
     * there are none, on points 1.5% of the size from each joint. An amount of 0 means 0.005% of
     * the size for small clips and 0.01% for fast ones. */
    sinew_budget max_error;
} sinew_pack_options;

static inline sinew_pack_options sinew_pack_defaults(void)
{
    sinew_pack_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.packing = SINEW_PACK_SMALL;
    return options;
}

/* Compiles, and packs the clips. A bound finer than floats can promise is an error that gives the
 * best that they can. */
SINEW_API sinew_model *sinew_scene_pack(sinew_context *context, const sinew_scene *scene,
                                        const sinew_pack_options *options);

/* The scene that a model stands for, in its source's order. Packed tracks become linear keys. */
SINEW_API sinew_scene *sinew_model_to_scene(sinew_context *context, const sinew_model *model);

/* Makes a static scene of deformed `vertices`, as sinew_model_deform wrote them in `layout`: one
 * mesh for each part, in the source's vertex order, with its UVs, colours and material. Faces that
 * `palette` mirrors are turned right side out again; it may be NULL. Vertices that were split for
 * generated tangents stay so if `layout` has tangents. */
SINEW_API sinew_scene *sinew_model_snapshot(sinew_context *context, const sinew_model *model,
                                            const sinew_affine *palette, sinew_layout layout,
                                            const float *vertices);

#endif
