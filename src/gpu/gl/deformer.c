#include "embedded_pass_texts.h"
#include "gpu/gl/passes.h"
#include "gpu/gl/table.h"
#include "gpu/model_table.h"

struct sinew_gl_deformer {
    gpu_core core;
    gl_abilities can;
    sinew_gl_objects objects;
    gl_table model, poses;
    gl_passes passes;
    texel *packed; /* a frame on its way up */
};

static const gl_format words = {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, sizeof(texel)};

static bool open_vertex_buffer(sinew_gl_deformer *d)
{
    uint64_t bytes = sinew_gpu_vertex_bytes(&d->core, d->core.options.max_characters);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, NULL,
                 sinew_gpu_on_cpu(&d->core) ? GL_STREAM_DRAW : GL_DYNAMIC_COPY);
    if (sinew_gl_check(&d->core.context, "make the vertex buffer"))
        d->objects.vertex_buffer = buffer;
    else
        glDeleteBuffers(1, &buffer);
    return d->objects.vertex_buffer != 0;
}

/* Both tables take one shape, so that one shader reads them. */
static bool open_tables(sinew_gl_deformer *d, const model_table *model)
{
    gpu_core *core = &d->core;
    uint32_t row_bits;
    if (!sinew_gl_shape_table(&core->context, &d->can,
                              SINEW_MAX(model->count, core->poses.texel_count), &row_bits))
        return false;
    d->poses =
        sinew_gl_open_table(words, row_bits, (uint32_t)core->poses.texel_count, GL_STREAM_DRAW);
    d->model = sinew_gl_open_table(words, row_bits, (uint32_t)model->count, GL_STATIC_DRAW);
    sinew_gl_write_table(&d->model, 0, (uint32_t)model->count, model->items);
    d->objects.model = d->model.texture;
    d->objects.poses = d->poses.texture;
    core->report.model_bytes = model->count * sizeof(texel);
    return sinew_gl_check(&core->context, "upload the model");
}

static bool open_device(sinew_gl_deformer *d)
{
    gpu_core *core = &d->core;
    sinew_arena scratch = {.context = &core->context};
    model_table model;
    bool ok = sinew_gpu_build_model_table(core, (const char *)glGetString(GL_RENDERER), &scratch,
                                          &model) &&
              open_tables(d, &model);
    sinew_arena_release(&scratch);
    if (!ok)
        return false;

    const char *defines =
        d->model.row_bits
            ? sinew_arena_format(&core->arena, "#define SINEW_ROW_BITS %u\n", d->model.row_bits)
            : "";
    d->objects.source =
        defines ? sinew_arena_format(&core->arena, "%s%s", defines, pass_text_deform_glsl) : NULL;
    d->packed = SINEW_NEW(&core->arena, texel, (size_t)core->poses.frame_texels);
    if (!d->objects.source || !d->packed)
        return false;
    core->report.path = SINEW_GPU_VERTEX_STAGE;
    return core->options.direct ||
           (sinew_gl_open_passes(core, &d->can, defines, &d->passes) &&
            sinew_gl_check(&core->context, "prepare its shaders") && open_vertex_buffer(d));
}

/* All but the vertex buffer. */
static void close_device(sinew_gl_deformer *d)
{
    sinew_gl_close_passes(&d->passes);
    sinew_gl_close_table(&d->model);
    sinew_gl_close_table(&d->poses);
    d->objects = (sinew_gl_objects){d->objects.vertex_buffer};
}

static bool start(sinew_gl_deformer *d)
{
    gpu_core *core = &d->core;
    if (!sinew_gl_examine(&core->context, &d->can))
        return sinew_gpu_hand_over(core) && sinew_gpu_use_host(core);
    gl_state saved;
    sinew_gl_borrow(&saved, &d->can);
    bool ok = open_device(d);
    if (!ok) {
        close_device(d);
        ok = sinew_gpu_hand_over(core) && (open_vertex_buffer(d) || sinew_gpu_use_host(core));
    }
    sinew_gl_give_back(&saved);
    return ok;
}

sinew_gl_deformer *sinew_gl_create(sinew_context *context, const sinew_model *model,
                                   const sinew_gpu_options *options)
{
    sinew_gl_deformer *d = sinew_gpu_open(context, sizeof *d, model, options);
    return d ? sinew_gpu_deliver(&d->core, context, start(d)) : NULL;
}

void sinew_gl_destroy(sinew_gl_deformer *deformer)
{
    if (!deformer)
        return;
    if (deformer->core.report.path != SINEW_GPU_CPU_ONLY) {
        close_device(deformer);
        glDeleteBuffers(1, &deformer->objects.vertex_buffer);
    }
    sinew_gpu_close(&deformer->core);
}

const sinew_gl_objects *sinew_gl_describe(const sinew_gl_deformer *deformer)
{
    return &deformer->objects;
}

const sinew_gpu_report *sinew_gl_report(const sinew_gl_deformer *deformer)
{
    return &deformer->core.report;
}

static bool deform_on_device(sinew_gl_deformer *d, const frame *f)
{
    gpu_core *core = &d->core;
    frame_place place = sinew_gpu_pack(core, f, d->packed);
    sinew_gl_write_table(&d->poses, 0, SINEW_FRAME_TEXELS, d->packed);
    sinew_gl_write_table(&d->poses, place.first, place.count, d->packed + SINEW_FRAME_TEXELS);
    if (!core->options.direct)
        sinew_gl_run_passes(core, &d->passes, &d->objects, f->count);
    return sinew_gl_check(&core->context, "deform a frame");
}

static bool deform_into_buffer(sinew_gl_deformer *d, const frame *f)
{
    gpu_core *core = &d->core;
    GLsizeiptr bytes = (GLsizeiptr)sinew_gpu_vertex_bytes(core, f->count);
    if (bytes == 0)
        return true;
    GLbitfield access = GL_MAP_WRITE_BIT |
                        (core->options.mikktspace ? GL_MAP_READ_BIT : GL_MAP_INVALIDATE_BUFFER_BIT);
    glBindBuffer(GL_COPY_WRITE_BUFFER, d->objects.vertex_buffer);
    float *vertices = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, bytes, access);
    if (vertices)
        sinew_gpu_deform_on_cpu(core, f, vertices);
    return (vertices && glUnmapBuffer(GL_COPY_WRITE_BUFFER)) ||
           (sinew_gl_check(&core->context, "upload the vertices") &&
            sinew_fail_as(&core->context, SINEW_ERROR_MEMORY, "OpenGL lost the vertices"));
}

static bool deform(sinew_gl_deformer *d, const frame *f)
{
    if (!sinew_gpu_on_cpu(&d->core)) {
        if (deform_on_device(d, f))
            return true;
        if (d->core.options.direct || !sinew_gpu_hand_over(&d->core))
            return false;
    }
    return deform_into_buffer(d, f);
}

bool sinew_gl_deform(sinew_gl_deformer *deformer, const sinew_affine *palettes,
                     const float *channels, uint32_t count)
{
    gpu_core *core = &deformer->core;
    const frame f = {palettes, channels, count};
    bool ok = sinew_gpu_begin_frame(core, &f);
    if (ok && core->report.path == SINEW_GPU_CPU_ONLY) {
        sinew_gpu_deform_on_cpu(core, &f, core->host_vertices);
    } else if (ok) {
        gl_state saved;
        sinew_gl_borrow(&saved, &deformer->can);
        ok = deform(deformer, &f);
        sinew_gl_give_back(&saved);
    }
    /* Only now, since the caller's state may have named them. */
    if (core->report.path == SINEW_GPU_CPU && deformer->objects.source)
        close_device(deformer);
    return sinew_gpu_end_frame(core, ok);
}
