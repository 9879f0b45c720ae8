/* What the OpenGL files share. All need a current context. */
#ifndef SINEW_RENDER_GL_COMMON_H
#define SINEW_RENDER_GL_COMMON_H

#include "../shaders.h"
#include "device/fault.h"

#include <epoxy/gl.h>
#include <sinew/mesh.h>

/* The frame's textures take the first units, by their bindings, and a look's maps the next. */
enum { UNIT_MAPS = FRAME_SHADOW_MAP + 1 };
enum { BLOCK_VIEW, BLOCK_SURFACE };

static inline uint32_t gl_limit(GLenum name)
{
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return (uint32_t)limit;
}

/* `action` completes "OpenGL could not". */
static inline bool gl_check(fault *why, const char *action)
{
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        return FAULT(why, "OpenGL could not %s: out of memory", action);
    return error == GL_NO_ERROR || FAULT(why, "OpenGL could not %s: error 0x%x", action, error);
}

static inline const void *gl_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): as OpenGL takes offsets */
}

static inline void gl_set_enabled(GLenum capability, bool enabled)
{
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

static inline GLenum gl_topology(sinew_topology topology)
{
    return topology == SINEW_TRIANGLES ? GL_TRIANGLES
           : topology == SINEW_LINES   ? GL_LINES
                                       : GL_POINTS;
}

/* Makes the buffer if it is 0. */
static inline void gl_fill_buffer(GLuint *buffer, const void *data, size_t size, GLenum usage)
{
    if (!*buffer)
        glGenBuffers(1, buffer);
    glBindBuffer(GL_ARRAY_BUFFER, *buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, usage);
}

#endif
