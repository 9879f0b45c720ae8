/* An OpenGL 3.3 core context without a display, through EGL. */
#ifndef SINEW_RENDER_GL_HEADLESS_H
#define SINEW_RENDER_GL_HEADLESS_H

#include "../shot.h"

typedef struct headless_gl {
    void *display, *context;
} headless_gl;

/* Makes one current, on a GPU if there is one, and otherwise in software. */
bool headless_gl_open(headless_gl *gl, fault *why);
void headless_gl_close(headless_gl *gl);

#endif
