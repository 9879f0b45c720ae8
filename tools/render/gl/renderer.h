/* Draws a figure with OpenGL 3.3, in whatever context is current. */
#ifndef SINEW_RENDER_GL_RENDERER_H
#define SINEW_RENDER_GL_RENDERER_H

#include "common.h"

typedef struct gl_renderer gl_renderer;

/* The figure must outlive it. */
gl_renderer *gl_renderer_create(const figure *f, fault *why);
void gl_renderer_destroy(gl_renderer *r);

/* The framebuffer has sRGB colour, and depth. */
bool gl_renderer_draw(gl_renderer *r, const shot *s, GLuint framebuffer, GLsizei width,
                      GLsizei height, fault *why);

#endif
