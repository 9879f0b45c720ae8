/* An asset on the device: its renderers, and its vertices as last deformed. */
#ifndef SINEW_VIEWER_BODY_H
#define SINEW_VIEWER_BODY_H

#include "../asset.h"
#include "render/gl/renderer.h"
#include "render/mikktspace.h"

#include <sinew/gpu_gl.h>

enum { TANGENTS_ORTHOGONAL, TANGENTS_SKINNED, TANGENTS_MIKKTSPACE, TANGENT_MODES };

typedef struct deforming {
    uint32_t skinning; /* a sinew_skinning, up to dual quaternions */
    uint32_t tangents;
    uint32_t on_gpu;
} deforming;

/* Zeroed, it holds nothing. */
typedef struct body {
    asset *asset;
    gl_renderer renderer;
    gl_renderer crowd_renderer; /* of a bake, once it is asked for */
    GLuint vertices;            /* the buffer that has them now */
    const char *fallback;       /* why the CPU does the GPU's work, or NULL */

    deforming how;
    uint32_t capacity; /* in characters */
    sinew_gl_deformer *deformer;
    sinew_crowd *crowd;
    mikktspace mikktspace;
    float *host_vertices;
    GLuint uploaded;
} body;

/* Shares the asset, in place of any other. It may be closed whether or not this succeeds. */
bool body_wear(body *b, asset *a, fault *why);
void body_close(body *b);

sinew_deform_options deform_options_for(deforming how);

/* Each sets `vertices`: of `count` characters of a model, or of one at a moment of a bake. A bake's
 * are also left in its subject. */
bool body_deform(body *b, sinew_context *context, deforming how, const sinew_affine *palettes,
                 const float *channels, uint32_t count, fault *why);
void body_play_bake(body *b, uint32_t clip, float seconds);

/* That plays the bake in its vertex shader, from the vertices at rest. NULL on failure. */
gl_renderer *body_crowd_renderer(body *b, fault *why);

#endif
