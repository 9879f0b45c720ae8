#include "deformer_api.h"
#include "headless_gl.h"

#include <epoxy/gl.h>
#include <sinew/gpu_gl.h>

typedef struct on_gl {
    device_deformer base;
    headless_gl gl;
    bool has_context;
    sinew_gl_deformer *deformer;
} on_gl;

static bool open_gl(device_deformer *base, sinew_context *context, const sinew_model *model,
                    const sinew_gpu_options *options, fault *why)
{
    on_gl *d = (on_gl *)base;
    fault of_desktop;
    d->has_context = headless_gl_open(&d->gl, HEADLESS_GL_3_3, &of_desktop) ||
                     headless_gl_open(&d->gl, HEADLESS_ES_3_0, &(fault){0});
    if (!d->has_context)
        return FAULT(why, "%s", of_desktop.text);
    d->deformer = sinew_gl_create(context, model, options);
    if (!d->deformer)
        return FAULT(why, "%s", sinew_context_error(context));
    base->report = sinew_gl_report(d->deformer);
    base->name = (const char *)glGetString(GL_RENDERER);
    return true;
}

static bool deform_gl(device_deformer *base, const sinew_affine *palettes, const float *channels,
                      uint32_t count, float *vertices, size_t bytes, fault *why)
{
    on_gl *d = (on_gl *)base;
    if (!sinew_gl_deform(d->deformer, palettes, channels, count))
        return FAULT(why, "%s", base->report->reason);
    glFinish();
    if (bytes == 0)
        return true;
    glBindBuffer(GL_COPY_READ_BUFFER, sinew_gl_describe(d->deformer)->vertex_buffer);
    const void *mapped =
        glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
    if (mapped)
        memcpy(vertices, mapped, bytes);
    return (mapped && glUnmapBuffer(GL_COPY_READ_BUFFER)) ||
           FAULT(why, "OpenGL could not read the vertices back");
}

static bool close_gl(device_deformer *base, fault *why)
{
    (void)why;
    on_gl *d = (on_gl *)base;
    sinew_gl_destroy(d->deformer);
    if (d->has_context)
        headless_gl_close(&d->gl);
    return true;
}

const deformer_api gl_deformer_api = {sizeof(on_gl), open_gl, deform_gl, close_gl};
