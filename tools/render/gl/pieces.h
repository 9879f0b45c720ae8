/* A figure's piece in GPU memory. */
#ifndef SINEW_RENDER_GL_PIECES_H
#define SINEW_RENDER_GL_PIECES_H

#include "common.h"

enum {
    BUFFER_INDICES,
    BUFFER_SURFACE,
    BUFFER_COLORS,
    BUFFER_ADDRESSES,
    BUFFER_UVS,
    BUFFER_COUNT = BUFFER_UVS + SINEW_MAX_UV_SETS
};

typedef struct gl_piece {
    const piece *piece;
    GLuint vertex_array, buffers[BUFFER_COUNT], samplers[MAP_COUNT];
    GLuint textures[MAP_COUNT]; /* not its own */
} gl_piece;

/* `vertices` is the buffer that will hold the whole figure's, in `layout`. */
void gl_piece_open(gl_piece *g, const piece *p, GLuint vertices, sinew_layout layout);
/* Accepts a zeroed one. */
void gl_piece_close(gl_piece *g);

/* Draws it with the current program, once for each instance in the buffer. */
void gl_piece_draw(const gl_piece *g, GLuint instances, uint32_t instance_count);

/* Makes the buffer if it is 0. */
void gl_fill_buffer(GLenum target, GLuint *buffer, const void *data, size_t size);

#endif
