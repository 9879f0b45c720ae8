/* Draws a figure with OpenGL 3.3, in whatever context is current. */
#ifndef SINEW_RENDER_GL_RENDERER_H
#define SINEW_RENDER_GL_RENDERER_H

#include "../draw_list.h"
#include "common.h"

typedef struct gl_renderer {
    const figure *figure;
    draw_list list;
    GLuint *textures;                /* as the figure's */
    GLuint samplers[SAMPLING_KINDS]; /* made on first use */
    GLuint *programs;                /* for each variant, compiled on first use */
    GLuint backdrop;
    GLuint vertex_array, no_vertices;
    GLuint statics, instances, view;
    GLuint shadow_map, shadow_sampler, shadow_framebuffer;
    GLsizei shadow_side;
} gl_renderer;

/* The figure must outlive it. It may be closed whether or not this succeeds. */
bool gl_renderer_open(gl_renderer *r, const figure *f, fault *why);
void gl_renderer_close(gl_renderer *r);

/* Where a picture goes: a framebuffer with sRGB colour, and depth. */
typedef struct gl_picture {
    GLuint framebuffer;
    GLsizei width, height;
} gl_picture;

/* `vertices` is a buffer of the deformed ones. */
bool gl_renderer_draw(gl_renderer *r, const shot *s, GLuint vertices, gl_picture to, fault *why);

#endif
