/* A model from inside. */
#ifndef SINEW_MODEL_MODEL_H
#define SINEW_MODEL_MODEL_H

#include "anim/clip.h"
#include "anim/kernels.h"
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
    sinew_spring_set springs;
    sinew_bytes graph; /* a blueprint, which is checked when it is read */

    /* For each matrix of the palette. A rigid part's is its joint with the identity. */
    const uint32_t *palette_joints;
    const sinew_affine *inverse_binds;
    palette_recipe recipes[SINEW_DETAIL_LEVELS];
};

/* Puts a part's vertices after those that `info` counts so far. Fails past the limit. */
bool sinew_model_place_part(sinew_context *context, sinew_model_info *info,
                            const sinew_mesh_info *mesh, sinew_part *part);

/* Sets `recipes` from the rest. No level leaves out a root. */
bool sinew_model_derive_recipes(sinew_arena *arena, sinew_model *model);

/* The two halves of sinew_model_deform, with whole options. */
float sinew_model_deform_unfenced(const sinew_model *model, const sinew_affine *palette,
                                  const float *channels, const sinew_deform_options *options,
                                  float *vertices);
void sinew_model_fence(const sinew_model *model, const sinew_deform_options *options);

#endif
