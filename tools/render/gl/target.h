/* An antialiased sRGB picture off screen. */
#ifndef SINEW_RENDER_GL_TARGET_H
#define SINEW_RENDER_GL_TARGET_H

#include "common.h"

typedef struct gl_target {
    GLsizei width, height;
    GLuint drawn, resolved; /* framebuffers */
    GLuint storage[3];
} gl_target;

/* `t` may be closed whether or not this succeeds. */
bool gl_target_open(gl_target *t, uint32_t width, uint32_t height, fault *why);
void gl_target_close(gl_target *t);

/* Makes what was drawn the framebuffer to read from. */
void gl_target_resolve(const gl_target *t);
/* What was drawn, the bottom row first. */
bool gl_target_read(const gl_target *t, uint8_t *rgba, fault *why);

#endif
