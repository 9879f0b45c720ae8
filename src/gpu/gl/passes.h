/* Filling the vertex buffer from the tables, by compute or by transform feedback. All of these
 * calls need the state borrowed. */
#ifndef SINEW_GPU_GL_PASSES_H
#define SINEW_GPU_GL_PASSES_H

#include "gpu/batches.h"
#include "gpu/gl/state.h"

#include <sinew/gpu_gl.h>

typedef struct gl_passes {
    GLuint deform, tangents; /* programs */
    batch_plan batches;
    /* Any draw needs these, though it reads no attribute and writes no pixel. */
    GLuint vertex_array, framebuffer, renderbuffer;
} gl_passes;

/* Sets the report's path. `defines` go before each shader. Close them even if this fails. */
bool sinew_gl_open_passes(gpu_core *core, const gl_abilities *can, const char *defines,
                          gl_passes *passes);
void sinew_gl_close_passes(gl_passes *passes);

/* Failures are left in OpenGL's error flags. */
void sinew_gl_run_passes(gpu_core *core, const gl_passes *passes, const sinew_gl_objects *objects,
                         uint32_t characters);

#endif
