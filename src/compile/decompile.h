/* From a model back to a scene. Each adds to the scene. */
#ifndef SINEW_COMPILE_DECOMPILE_H
#define SINEW_COMPILE_DECOMPILE_H

#include "model/model.h"
#include "scene/scene.h"

/* Into an empty scene. */
bool sinew_decompile(sinew_scene *scene, const sinew_model *model);

bool sinew_decompile_mesh(sinew_arena *scratch, sinew_scene *scene, const sinew_mesh *mesh);
bool sinew_decompile_clip(sinew_arena *scratch, sinew_scene *scene, const sinew_model *model,
                          const sinew_clip *clip);

#endif
