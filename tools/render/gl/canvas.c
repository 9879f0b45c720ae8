#include "../canvas.h"

#include "device/headless_gl.h"
#include "renderer.h"
#include "target.h"

#include <sinew/gpu_gl.h>

typedef struct gl_canvas {
    bool has_device;
    headless_gl device;
    gl_target target;
    gl_renderer renderer;
    sinew_gl_deformer *deformer; /* or NULL */
    GLuint vertices;             /* from the CPU */
} gl_canvas;

static bool open_canvas(void *canvas, const canvas_options *options, fault *why)
{
    gl_canvas *c = canvas;
    c->has_device = headless_gl_open(&c->device, HEADLESS_GL_3_3, why);
    if (!c->has_device || !gl_target_open(&c->target, options->width, options->height, why) ||
        !gl_renderer_open(&c->renderer, options->figure, why))
        return false;
    if (!options->gpu)
        return true;
    c->deformer = sinew_gl_create(options->context, options->figure->model, options->gpu);
    return c->deformer || FAULT(why, "%s", sinew_context_error(options->context));
}

static const sinew_gpu_report *report(const void *canvas)
{
    return sinew_gl_report(((const gl_canvas *)canvas)->deformer);
}

static bool deform(gl_canvas *c, const shot *s, GLuint *buffer, fault *why)
{
    if (c->deformer && !sinew_gl_deform(c->deformer, s->palette, s->channels, 1))
        return FAULT(why, "%s", report(c)->reason);
    const float *on_host = c->deformer ? report(c)->host_vertices : s->vertices;
    if (on_host)
        gl_fill_buffer(&c->vertices, on_host, figure_deformed_size(c->renderer.figure),
                       GL_STREAM_DRAW);
    *buffer = on_host ? c->vertices : sinew_gl_describe(c->deformer)->vertex_buffer;
    return true;
}

static bool draw_shot(void *canvas, const shot *s, uint8_t *rgba, fault *why)
{
    gl_canvas *c = canvas;
    gl_picture picture = {c->target.drawn, c->target.width, c->target.height};
    GLuint vertices;
    return deform(c, s, &vertices, why) &&
           gl_renderer_draw(&c->renderer, s, vertices, picture, why) &&
           gl_target_read(&c->target, rgba, why);
}

static bool close_canvas(void *canvas, fault *why)
{
    (void)why;
    gl_canvas *c = canvas;
    if (!c->has_device)
        return true;
    sinew_gl_destroy(c->deformer);
    glDeleteBuffers(1, &c->vertices);
    gl_renderer_close(&c->renderer);
    gl_target_close(&c->target);
    headless_gl_close(&c->device);
    return true;
}

const canvas_calls gl_canvas_calls = {sizeof(gl_canvas), open_canvas, draw_shot, report,
                                      close_canvas};
