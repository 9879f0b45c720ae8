#include "gpu/gl/table.h"

#include "shaders/layout.h"

#include <inttypes.h>

enum { LEAST_ROW_BITS = 8 };

bool sinew_gl_shape_table(sinew_context *context, const gl_abilities *can, uint64_t count,
                          uint32_t *row_bits)
{
    uint64_t side = can->max_texture_size;
    bool addressable = count <= SINEW_MAX_TEXELS;
    *row_bits = 0;
    if (addressable && count <= can->max_buffer_texels)
        return true;
    for (*row_bits = LEAST_ROW_BITS; addressable && side >> *row_bits > 0; ++*row_bits)
        if (count <= side << *row_bits)
            return true;
    return sinew_fail_as(context, SINEW_ERROR_LIMIT,
                         "%" PRIu64 " texels are more than any of the device's textures holds",
                         count);
}

uint32_t sinew_gl_table_size(uint32_t row_bits, uint32_t count)
{
    return (((count - 1) >> row_bits) + 1) << row_bits;
}

gl_table sinew_gl_open_table(gl_format format, uint32_t row_bits, uint32_t count, GLenum usage)
{
    gl_table table = {format, row_bits, {row_bits ? GL_TEXTURE_2D : GL_TEXTURE_BUFFER}};
    glGenTextures(1, &table.texture.name);
    glBindTexture(table.texture.target, table.texture.name);
    if (row_bits) {
        GLsizei rows = (GLsizei)(sinew_gl_table_size(row_bits, count) >> row_bits);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format.internal, 1 << row_bits, rows, 0,
                     format.layout, format.type, NULL);
    } else {
        glGenBuffers(1, &table.buffer);
        glBindBuffer(GL_COPY_WRITE_BUFFER, table.buffer);
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)count * format.bytes, NULL, usage);
        glTexBuffer(GL_TEXTURE_BUFFER, format.internal, table.buffer);
    }
    return table;
}

/* The end of a row, whole rows, and the start of a row. */
static void write_rows(const gl_table *table, uint32_t first, uint32_t count, const char *texels)
{
    uint32_t row_size = 1U << table->row_bits;
    while (count > 0) {
        uint32_t column = first % row_size, width = SINEW_MIN(count, row_size - column);
        uint32_t rows = width == row_size ? count / row_size : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)column, (GLint)(first / row_size), (GLsizei)width,
                        (GLsizei)rows, table->format.layout, table->format.type, texels);
        first += width * rows;
        count -= width * rows;
        texels += (size_t)width * rows * table->format.bytes;
    }
}

void sinew_gl_write_table(const gl_table *table, uint32_t first, uint32_t count, const void *texels)
{
    glBindTexture(table->texture.target, table->texture.name);
    if (table->row_bits) {
        write_rows(table, first, count, texels);
        return;
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, table->buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)first * table->format.bytes,
                    (GLsizeiptr)count * table->format.bytes, texels);
}

void sinew_gl_close_table(gl_table *table)
{
    glDeleteTextures(1, &table->texture.name);
    glDeleteBuffers(1, &table->buffer);
    *table = (gl_table){0};
}
