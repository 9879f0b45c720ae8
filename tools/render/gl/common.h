/* What the OpenGL files share. All need a current context. */
#ifndef SINEW_RENDER_GL_COMMON_H
#define SINEW_RENDER_GL_COMMON_H

#include "../figure.h"
#include "../shot.h"

#include <epoxy/gl.h>

/* A material's maps take the first texture units. */
enum { UNIT_SHADOW = MAP_COUNT, UNIT_OFFSETS, UNIT_NORMALS };
enum { BLOCK_VIEW, BLOCK_SURFACE };

static inline uint32_t gl_limit(GLenum name)
{
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return (uint32_t)limit;
}

/* `task` completes "OpenGL could not". */
static inline bool gl_check(fault *why, const char *task)
{
    GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY)
        return FAULT(why, "OpenGL could not %s: out of memory", task);
    return error == GL_NO_ERROR || FAULT(why, "OpenGL could not %s: error 0x%x", task, error);
}

#endif
