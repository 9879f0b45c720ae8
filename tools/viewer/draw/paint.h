/* Drawing that has no materials: lines, wires, whiskers and heat maps. It goes into the framebuffer
 * that the renderer left bound. */
#ifndef SINEW_VIEWER_PAINT_H
#define SINEW_VIEWER_PAINT_H

#include "../orbit.h"
#include "render/gl/renderer.h"

enum { HEAT_STOPS = 5 };
/* From 0 to 1. They rise in lightness, and so read without telling hues apart. */
extern const ui_color heat_colors[HEAT_STOPS];

typedef struct painter {
    GLuint program, vertex_array, scratch;
} painter;

bool painter_open(painter *p, fault *why);
void painter_close(painter *p);

typedef struct line_end {
    sinew_vec3 position;
    uint8_t color[4];
} line_end;

typedef struct line_list {
    line_end *ends;
    size_t count, room;
} line_list;

void add_line(line_list *lines, sinew_vec3 from, sinew_vec3 to, ui_color color);
/* Draws them and empties the list. Those `on_top` show through the character. */
void paint_lines(const painter *p, const lens *l, line_list *lines, bool on_top);

/* A character's meshes, and a buffer of its deformed vertices. */
typedef struct painted {
    const gl_renderer *renderer;
    GLuint vertices;
} painted;

void paint_wires(const painter *p, const lens *l, painted what);
/* `heats` has one for each vertex. */
void paint_heat(const painter *p, const lens *l, painted what, const float *heats);
/* A short line from each vertex, along its normal or its tangent. */
void paint_whiskers(const painter *p, const lens *l, painted what, sinew_usage usage);

#endif
