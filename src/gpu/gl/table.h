/* An array of texels for a shader to fetch: a buffer texture, or the rows of a 2D one. All of these
 * calls need the state borrowed, and bind the texture to the active unit. */
#ifndef SINEW_GPU_GL_TABLE_H
#define SINEW_GPU_GL_TABLE_H

#include "gpu/gl/state.h"

#include <sinew/gpu_gl.h>

typedef struct gl_format {
    GLenum internal, layout, type;
    uint32_t bytes;
} gl_format;

typedef struct gl_table {
    gl_format format;
    uint32_t row_bits; /* of a 2D texture's width; 0 for a buffer texture */
    sinew_gl_texture texture;
    GLuint buffer;
} gl_table;

/* How to hold `count` texels, as `row_bits`. Fails if the device cannot. */
bool sinew_gl_shape_table(sinew_context *context, const gl_abilities *can, uint64_t count,
                          uint32_t *row_bits);
/* How many texels such a table has: whole rows. */
uint32_t sinew_gl_table_size(uint32_t row_bits, uint32_t count);

/* Failures are left in OpenGL's error flags. `usage` is a buffer's. */
gl_table sinew_gl_open_table(gl_format format, uint32_t row_bits, uint32_t count, GLenum usage);
void sinew_gl_write_table(const gl_table *table, uint32_t first, uint32_t count,
                          const void *texels);
/* Accepts a zeroed one. */
void sinew_gl_close_table(gl_table *table);

#endif
