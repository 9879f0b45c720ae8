#include "../canvas.h"

#include "device/headless_gl.h"
#include "renderer.h"
#include "target.h"

typedef struct gl_canvas {
    bool has_device;
    headless_gl device;
    gl_target target;
    gl_renderer renderer;
    GLuint vertices; /* from the CPU */
} gl_canvas;

static bool open_canvas(void *canvas, const canvas_options *options, fault *why)
{
    gl_canvas *c = canvas;
    c->has_device = headless_gl_open(&c->device, HEADLESS_GL_3_3, why);
    return c->has_device && gl_target_open(&c->target, options->width, options->height, why) &&
           gl_renderer_open(&c->renderer, options->figure, why);
}

static bool draw_shot(void *canvas, const shot *s, uint8_t *rgba, fault *why)
{
    gl_canvas *c = canvas;
    if (s->vertices)
        gl_fill_buffer(&c->vertices, s->vertices, figure_deformed_size(c->renderer.figure),
                       GL_STREAM_DRAW);
    gl_picture picture = {c->target.drawn, c->target.width, c->target.height};
    return gl_renderer_draw(&c->renderer, s, c->vertices, picture, why) &&
           gl_target_read(&c->target, rgba, why);
}

static bool close_canvas(void *canvas, fault *why)
{
    (void)why;
    gl_canvas *c = canvas;
    if (!c->has_device)
        return true;
    glDeleteBuffers(1, &c->vertices);
    gl_renderer_close(&c->renderer);
    gl_target_close(&c->target);
    headless_gl_close(&c->device);
    return true;
}

const canvas_calls gl_canvas_calls = {sizeof(gl_canvas), open_canvas, draw_shot, NULL,
                                      close_canvas};
