/* An OpenGL or OpenGL ES context without a display, through EGL. It has no framebuffer. */
#ifndef SINEW_DEVICE_HEADLESS_GL_H
#define SINEW_DEVICE_HEADLESS_GL_H

#include "fault.h"

/* The least that will do. A driver may give a later version. */
typedef enum gl_flavour { HEADLESS_GL_3_3, HEADLESS_ES_3_0, HEADLESS_ES_2_0 } gl_flavour;

typedef struct headless_gl {
    void *display, *context;
} headless_gl;

/* Makes one current, on a GPU if there is one, and otherwise in software. */
bool headless_gl_open(headless_gl *gl, gl_flavour flavour, fault *why);
void headless_gl_close(headless_gl *gl);

#endif
