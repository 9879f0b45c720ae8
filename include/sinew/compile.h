/* From a scene to a model, and from a posed model back to a scene. Part of sinew-assets. */
#ifndef SINEW_COMPILE_H
#define SINEW_COMPILE_H

#include "scene.h"

/* Makes a model that owes nothing to the scene. Joints, meshes and vertices get a new order, the
 * same on every machine; channels, skins, parts, materials, images and clips keep their indices. */
SINEW_API sinew_model *sinew_scene_compile(sinew_context *context, const sinew_scene *scene);

/* Makes a static scene of deformed `vertices`, as sinew_model_deform wrote them in `layout`: one
 * mesh for each part, in the source's vertex order, with its UVs, colours and material. Faces that
 * `palette` mirrors are turned right side out again; it may be NULL. */
SINEW_API sinew_scene *sinew_model_snapshot(sinew_context *context, const sinew_model *model,
                                            const sinew_affine *palette, sinew_layout layout,
                                            const float *vertices);

#endif
