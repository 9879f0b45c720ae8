/* The caller's OpenGL context: what it can do, and borrowing its state. */
#ifndef SINEW_GPU_GL_STATE_H
#define SINEW_GPU_GL_STATE_H

#include "base/context.h"

#include <epoxy/gl.h>

typedef struct gl_abilities {
    bool desktop, compute, rgb_buffer_textures;
    uint32_t max_buffer_texels; /* 0 without buffer textures */
    uint32_t max_texture_size;
} gl_abilities;

/* Fails if no context is current, or an older one than OpenGL 3.3 or ES 3.0. */
bool sinew_gl_examine(sinew_context *context, gl_abilities *can);

/* Fails if OpenGL has an error to tell. `task` completes "OpenGL could not". */
bool sinew_gl_check(sinew_context *context, const char *task);

enum { UNIT_MODEL, UNIT_POSES, UNIT_COUNT };
enum { UNPACK_SETTINGS = 5 };

typedef struct gl_range {
    GLint buffer, general_buffer;
    GLint64 start, size;
} gl_range;

/* All that sinew-gpu changes. */
typedef struct gl_state {
    const gl_abilities *can;
    GLint program, vertex_array, framebuffer, renderbuffer, copy_buffer, unpack_buffer;
    GLint active_texture, textures[UNIT_COUNT], buffer_textures[UNIT_COUNT], samplers[UNIT_COUNT];
    GLint unpack[UNPACK_SETTINGS];
    gl_range feedback, storage;
    bool discarding;
} gl_state;

/* Saves the state, clears the error flags, and sets what uploads and fetches depend on to its
 * defaults. The first texture unit is left active. */
void sinew_gl_borrow(gl_state *saved, const gl_abilities *can);
void sinew_gl_give_back(const gl_state *saved);

#endif
