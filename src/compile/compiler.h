/* The steps of compiling a scene. */
#ifndef SINEW_COMPILE_COMPILER_H
#define SINEW_COMPILE_COMPILER_H

#include "model/model.h"
#include "scene/scene.h"

typedef struct model_compiler {
    const sinew_scene *scene;
    sinew_model *model;
    sinew_arena *arena; /* the model's */
    sinew_arena *scratch;

    /* The parts, and the joints of the palette. They count the scene's joints until the skeleton
     * is made. */
    sinew_part *parts;
    uint32_t *palette_joints;

    uint32_t *joint_map; /* from the scene's joints to the model's */
} model_compiler;

/* sinew_scene_compile, with the clips in `clip_arena`, unless it is NULL, for the caller to
 * replace. */
sinew_model *sinew_compile_model(sinew_context *context, const sinew_scene *scene,
                                 sinew_arena *clip_arena);

/* Meshes, parts and the palette. */
bool sinew_compile_parts(model_compiler *c);
/* Orders the joints, and renumbers what came before. */
bool sinew_compile_skeleton(model_compiler *c);

#endif
