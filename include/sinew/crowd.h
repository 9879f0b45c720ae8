/* Crowds: many characters of one model, from clips to palettes and from palettes to vertices.
 *
 * The calls keep no state and allocate nothing. They run on the workers of the context that the
 * crowd was made with, and their results do not depend on how many there are. */
#ifndef SINEW_CROWD_H
#define SINEW_CROWD_H

#include "model.h"

/* Working memory for each worker. One thread uses it at a time. */
typedef struct sinew_crowd sinew_crowd;

/* One of the model's clips at some moment, which is clamped as in sinew_clip_sample. */
typedef struct sinew_layer {
    uint32_t clip; /* or SINEW_NONE for the rest pose */
    float seconds;
    float weight;
} sinew_layer;

/* Its pose is the weighted mean of its layers, whatever their order. A layer counts if its clip
 * exists and its weight is finite and above 0; with none the character is at rest. */
typedef struct sinew_character {
    const sinew_layer *layers;
    uint32_t layer_count;
} sinew_character;

/* The model and the context's workers must outlive it. */
SINEW_API sinew_crowd *sinew_crowd_create(sinew_context *context, const sinew_model *model);
SINEW_API void sinew_crowd_destroy(sinew_crowd *crowd);

/* Writes the model's `matrix_count` matrices for each character in turn, and its channels too
 * unless `channels` is NULL. At a `detail` above 0, minor joints stay at rest: see
 * sinew_model_info. */
SINEW_API void sinew_crowd_pose(sinew_crowd *crowd, const sinew_character *characters,
                                uint32_t count, uint32_t detail, sinew_affine *palettes,
                                float *channels);

/* sinew_model_deform for each character in turn, from what sinew_crowd_pose wrote. Each gets the
 * model's `padded_vertex_count` vertices. Returns the most weight that any call dropped. */
SINEW_API float sinew_crowd_deform(sinew_crowd *crowd, const sinew_affine *palettes,
                                   const float *channels, uint32_t count,
                                   const sinew_deform_options *options, float *vertices);

#endif
