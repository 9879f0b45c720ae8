/* A model from inside. */
#ifndef SINEW_MODEL_MODEL_H
#define SINEW_MODEL_MODEL_H

#include "anim/clip.h"
#include "deform/mesh.h"

#include <sinew/model.h>

struct sinew_model {
    sinew_arena arena; /* holds all of it, this struct too */
    sinew_model_info info;
    const sinew_skeleton *skeleton;
    const sinew_clip *const *clips;
    const sinew_mesh *meshes;
    const sinew_skin *skins;
    const sinew_part *parts;
    const sinew_material *materials;
    const sinew_image *images;

    /* For each matrix of the palette. A rigid part's is its joint with the identity. */
    const uint32_t *palette_joints;
    const sinew_affine *inverse_binds;
};

#endif
