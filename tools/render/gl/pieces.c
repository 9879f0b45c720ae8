#include "pieces.h"

#include "textures.h"

/* The locations in figure.vert. */
enum {
    IN_POSITION,
    IN_NORMAL,
    IN_TANGENT,
    IN_COLOR,
    IN_ADDRESS,
    IN_UV,
    IN_PLACE = IN_UV + MAP_COUNT,
    IN_SCALE_AND_FACTOR = IN_PLACE + 3,
    IN_FRAMES
};

void gl_fill_buffer(GLenum target, GLuint *buffer, const void *data, size_t size)
{
    if (!*buffer)
        glGenBuffers(1, buffer);
    glBindBuffer(target, *buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static const void *buffer_offset(size_t bytes)
{
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): as OpenGL takes offsets */
}

static void point_at(GLuint location, GLint floats, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                          buffer_offset(offset));
}

static void add_attribute(gl_piece *g, int buffer, GLuint location, GLint floats, const void *data)
{
    if (!data)
        return;
    if (!g->buffers[buffer])
        gl_fill_buffer(GL_ARRAY_BUFFER, &g->buffers[buffer], data,
                       sizeof(float) * floats * g->piece->mesh->vertex_count);
    glBindBuffer(GL_ARRAY_BUFFER, g->buffers[buffer]);
    point_at(location, floats, 0, 0);
}

void gl_piece_open(gl_piece *g, const piece *p, GLuint vertices, sinew_layout layout)
{
    const sinew_mesh_info *mesh = p->mesh;
    *g = (gl_piece){.piece = p};
    glGenVertexArrays(1, &g->vertex_array);
    glBindVertexArray(g->vertex_array);
    gl_fill_buffer(GL_ELEMENT_ARRAY_BUFFER, &g->buffers[BUFFER_INDICES], mesh->indices,
                   mesh->index_count * sizeof *mesh->indices);
    gl_fill_buffer(GL_UNIFORM_BUFFER, &g->buffers[BUFFER_SURFACE], &p->surface, sizeof p->surface);

    size_t stride = layout * sizeof(float), first = p->part->first_vertex * stride;
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    point_at(IN_POSITION, 3, stride, first);
    point_at(IN_NORMAL, 3, stride, first + SINEW_LAYOUT_POSITION * sizeof(float));
    if (layout == SINEW_LAYOUT_TANGENT)
        point_at(IN_TANGENT, 4, stride, first + SINEW_LAYOUT_NORMAL * sizeof(float));

    add_attribute(g, BUFFER_COLORS, IN_COLOR, 4, mesh->colors);
    add_attribute(g, BUFFER_ADDRESSES, IN_ADDRESS, 2, p->addresses);
    for (int map = 0; map < MAP_COUNT; map++) {
        const sinew_texture *texture = &p->maps[map];
        if (texture->image == SINEW_NONE)
            continue;
        add_attribute(g, BUFFER_UVS + (int)texture->uv_set, IN_UV + map, 2,
                      mesh->uvs[texture->uv_set]);
        g->samplers[map] = gl_create_sampler(texture);
    }
}

void gl_piece_close(gl_piece *g)
{
    glDeleteSamplers(MAP_COUNT, g->samplers);
    glDeleteBuffers(BUFFER_COUNT, g->buffers);
    glDeleteVertexArrays(1, &g->vertex_array);
}

static void point_at_instances(GLuint instances)
{
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    for (GLuint row = 0; row < 3; row++)
        point_at(IN_PLACE + row, 4, sizeof(instance), row * sizeof(sinew_vec4));
    point_at(IN_SCALE_AND_FACTOR, 4, sizeof(instance), offsetof(instance, scale));
    glEnableVertexAttribArray(IN_FRAMES);
    glVertexAttribIPointer(IN_FRAMES, 2, GL_INT, sizeof(instance),
                           buffer_offset(offsetof(instance, frames)));
    for (GLuint location = IN_PLACE; location <= IN_FRAMES; location++)
        glVertexAttribDivisor(location, 1);
}

void gl_piece_draw(const gl_piece *g, GLuint instances, uint32_t instance_count)
{
    static const GLenum modes[] = {
        [SINEW_TRIANGLES] = GL_TRIANGLES, [SINEW_LINES] = GL_LINES, [SINEW_POINTS] = GL_POINTS};
    for (GLuint map = 0; map < MAP_COUNT; map++) {
        glActiveTexture(GL_TEXTURE0 + map);
        glBindTexture(GL_TEXTURE_2D, g->textures[map]);
        glBindSampler(map, g->samplers[map]);
    }
    glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_SURFACE, g->buffers[BUFFER_SURFACE]);
    glBindVertexArray(g->vertex_array);
    point_at_instances(instances);
    const sinew_mesh_info *mesh = g->piece->mesh;
    glDrawElementsInstanced(modes[mesh->topology], (GLsizei)mesh->index_count, GL_UNSIGNED_INT,
                            NULL, (GLsizei)instance_count);
}
