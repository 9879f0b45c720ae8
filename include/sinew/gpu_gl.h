/* Deforming in the caller's own context: OpenGL 3.3 or OpenGL ES 3.0 in the vertex stage, and
 * OpenGL 4.3 by compute.
 *
 * The context that an object was made in must be current for every call on it, with transform
 * feedback not active. Calls clear OpenGL's error flags and leave its other state as it was. */
#ifndef SINEW_GPU_GL_H
#define SINEW_GPU_GL_H

#include "gpu.h"

typedef struct sinew_gl_deformer sinew_gl_deformer;

/* For glBindTexture, on a unit with no sampler object. */
typedef struct sinew_gl_texture {
    uint32_t target; /* GL_TEXTURE_BUFFER or GL_TEXTURE_2D */
    uint32_t name;
} sinew_gl_texture;

/* What the deformer owns. Each is 0 or NULL where the options or the path do without it. */
typedef struct sinew_gl_objects {
    uint32_t vertex_buffer;
    /* For a vertex shader of your own: deform.glsl, to follow your #version line, and the textures
     * of its samplers `sinew_model` and `sinew_poses`. */
    const char *source;
    sinew_gl_texture model, poses;
} sinew_gl_objects;

/* The model and the context's workers must outlive it. */
SINEW_API sinew_gl_deformer *sinew_gl_create(sinew_context *context, const sinew_model *model,
                                             const sinew_gpu_options *options);
SINEW_API void sinew_gl_destroy(sinew_gl_deformer *deformer);

SINEW_API const sinew_gl_objects *sinew_gl_describe(const sinew_gl_deformer *deformer);
SINEW_API const sinew_gpu_report *sinew_gl_report(const sinew_gl_deformer *deformer);

/* One frame of `count` characters; `channels` may be NULL for the rest values. Later commands see
 * the result with no barrier, and earlier ones are not disturbed. Allocates nothing. On failure the
 * report has the reason. */
SINEW_API bool sinew_gl_deform(sinew_gl_deformer *deformer, const sinew_affine *palettes,
                               const float *channels, uint32_t count);

/* Every frame of a mesh whose `morphs_are_frames`, for sinew_mix_frames in frames.glsl. Vertex v of
 * frame f is texel f * vertex_count + v. */
typedef struct sinew_gl_frames {
    const char *source; /* frames.glsl, to follow your #version line */
    /* The first that the device can hold of: an RGB32F buffer texture, an RGBA32F one, and an
     * RGB32F 2D texture. */
    sinew_gl_texture positions, normals;
    uint32_t format; /* GL_RGB32F or GL_RGBA32F */
} sinew_gl_frames;

SINEW_API sinew_gl_frames *sinew_gl_frames_create(sinew_context *context, const sinew_mesh *mesh);
SINEW_API void sinew_gl_frames_destroy(sinew_gl_frames *frames);

#endif
