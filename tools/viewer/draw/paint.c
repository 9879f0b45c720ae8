#include "paint.h"

#include "../texts.h"
#include "render/gl/programs.h"

#include <embedded_shaders.h>

enum { AT_POSITION, AT_DIRECTION, AT_COLOR, AT_HEAT, ATTRIBUTE_COUNT };

#define WHISKER 0.012f
#define WIRE_FILL 0xF2F0EBFFU
#define WIRE_COLOR 0x1B2A3CE0U
#define NORMAL_COLOR 0x1560FFFFU
#define TANGENT_COLOR 0xFF2A2AFFU

const ui_color heat_colors[HEAT_STOPS] = {0x232B69FF, 0x7A2A8CFF, 0xD2455BFF, 0xF78F25FF,
                                          0xFAF06BFF};

bool painter_open(painter *p, fault *why)
{
    glGenVertexArrays(1, &p->vertex_array);
    glGenBuffers(1, &p->scratch);
    p->program = gl_program(0, shader_paint_vert, shader_paint_frag, why);
    return p->program != 0;
}

void painter_close(painter *p)
{
    glDeleteProgram(p->program);
    glDeleteVertexArrays(1, &p->vertex_array);
    glDeleteBuffers(1, &p->scratch);
}

static void unpack(ui_color color, float *out, int count)
{
    for (int i = 0; i < count; i++)
        out[i] = (float)(color >> (24 - 8 * i) & 255) / 255;
}

typedef struct brush {
    ui_color color;
    bool is_heat, is_lit, on_top;
    float whisker;
} brush;

static void begin(const painter *p, const lens *l, brush b)
{
    float stops[HEAT_STOPS][3], color[4];
    for (int i = 0; i < HEAT_STOPS; i++)
        unpack(heat_colors[i], stops[i], 3);
    unpack(b.color, color, 4);
    glUseProgram(p->program);
    glUniformMatrix4fv(glGetUniformLocation(p->program, "to_clip"), 1, GL_FALSE,
                       l->view.to_clip[0]);
    glUniformMatrix3x4fv(glGetUniformLocation(p->program, "to_world"), 1, GL_FALSE,
                         l->to_world.m[0]);
    glUniform3fv(glGetUniformLocation(p->program, "eye"), 1, &l->view.eye.x);
    glUniform3fv(glGetUniformLocation(p->program, "heat_colors"), HEAT_STOPS, stops[0]);
    glUniform1i(glGetUniformLocation(p->program, "is_heat"), b.is_heat);
    glUniform1i(glGetUniformLocation(p->program, "is_lit"), b.is_lit);
    glUniform1f(glGetUniformLocation(p->program, "whisker"), b.whisker);
    glBindVertexArray(p->vertex_array);
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++)
        glDisableVertexAttribArray(i);
    glVertexAttrib4fv(AT_COLOR, color);
    gl_set_enabled(GL_DEPTH_TEST, !b.on_top);
    glDepthFunc(GL_LEQUAL);
    gl_set_enabled(GL_BLEND, !b.is_lit);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

static void end(void)
{
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
}

/* Floats, or four bytes for a colour, from the bound buffer. */
static void feed(GLuint location, GLint components, size_t stride, size_t offset, GLuint divisor)
{
    glEnableVertexAttribArray(location);
    glVertexAttribDivisor(location, divisor);
    glVertexAttribPointer(location, components, location == AT_COLOR ? GL_UNSIGNED_BYTE : GL_FLOAT,
                          GL_TRUE, (GLsizei)stride, gl_offset(offset));
}

static void fill_scratch(const painter *p, const void *data, size_t size)
{
    glBindBuffer(GL_ARRAY_BUFFER, p->scratch);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

void add_line(line_list *lines, sinew_vec3 from, sinew_vec3 to, ui_color color)
{
    if (lines->count + 2 > lines->room) {
        lines->room = 2 * lines->room + 256;
        lines->ends = grow_block(lines->ends, lines->room, sizeof *lines->ends);
    }
    for (int i = 0; i < 2; i++)
        lines->ends[lines->count++] = (line_end){i ? to : from,
                                                 {(uint8_t)(color >> 24), (uint8_t)(color >> 16),
                                                  (uint8_t)(color >> 8), (uint8_t)color}};
}

void paint_lines(const painter *p, const lens *l, line_list *lines, bool on_top)
{
    begin(p, l, (brush){.on_top = on_top});
    fill_scratch(p, lines->ends, lines->count * sizeof *lines->ends);
    feed(AT_POSITION, 3, sizeof(line_end), 0, 0);
    feed(AT_COLOR, 4, sizeof(line_end), offsetof(line_end, color), 0);
    glDrawArrays(GL_LINES, 0, (GLsizei)lines->count);
    lines->count = 0;
    end();
}

static void feed_vertices(painted what, size_t direction, GLuint divisor)
{
    const size_t stride = what.renderer->figure->layout * sizeof(float);
    glBindBuffer(GL_ARRAY_BUFFER, what.vertices);
    feed(AT_POSITION, 3, stride, 0, divisor);
    feed(AT_DIRECTION, 3, stride, direction * sizeof(float), divisor);
}

static void draw_parts(painted what)
{
    const figure *f = what.renderer->figure;
    feed_vertices(what, SINEW_LAYOUT_POSITION, 0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, what.renderer->statics);
    for (uint32_t i = 0; i < f->info->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(f->model, i);
        const look *l = &f->looks[part->mesh];
        glDrawElementsBaseVertex(gl_topology(l->mesh->topology), (GLsizei)l->mesh->index_count,
                                 GL_UNSIGNED_INT, gl_offset(l->indices_at),
                                 (GLint)part->first_vertex);
    }
}

void paint_wires(const painter *p, const lens *l, painted what)
{
    begin(p, l, (brush){WIRE_FILL, .is_lit = true});
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    draw_parts(what);
    glDisable(GL_POLYGON_OFFSET_FILL);
    begin(p, l, (brush){WIRE_COLOR});
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    draw_parts(what);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    end();
}

void paint_heat(const painter *p, const lens *l, painted what, const float *heats)
{
    begin(p, l, (brush){UI_TEXT, .is_heat = true, .is_lit = true});
    fill_scratch(p, heats, what.renderer->figure->info->padded_vertex_count * sizeof *heats);
    feed(AT_HEAT, 1, sizeof *heats, 0, 0);
    draw_parts(what);
    end();
}

void paint_whiskers(const painter *p, const lens *l, painted what, sinew_usage usage)
{
    const bool normals = usage == SINEW_USAGE_NORMAL;
    begin(p, l, (brush){normals ? NORMAL_COLOR : TANGENT_COLOR, .whisker = WHISKER});
    feed_vertices(what, normals ? SINEW_LAYOUT_POSITION : SINEW_LAYOUT_NORMAL, 1);
    glDrawArraysInstanced(GL_LINES, 0, 2,
                          (GLsizei)what.renderer->figure->info->padded_vertex_count);
    end();
}
