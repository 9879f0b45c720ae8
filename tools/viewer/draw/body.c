#include "body.h"

#include <stdlib.h>

static void close_deformers(body *b)
{
    sinew_gl_destroy(b->deformer);
    mikktspace_close(&b->mikktspace);
    free(b->host_vertices);
    b->deformer = NULL;
    b->mikktspace = (mikktspace){0};
    b->host_vertices = NULL;
    b->fallback = NULL;
    b->capacity = 0;
}

void body_close(body *b)
{
    if (!b->asset)
        return;
    close_deformers(b);
    sinew_crowd_destroy(b->crowd);
    gl_renderer_close(&b->crowd_renderer);
    gl_renderer_close(&b->renderer);
    glDeleteBuffers(1, &b->uploaded);
    asset_release(b->asset);
    *b = (body){0};
}

bool body_wear(body *b, asset *a, fault *why)
{
    if (b->asset == a)
        return true;
    body_close(b);
    b->asset = asset_share(a);
    return gl_renderer_open(&b->renderer, &a->figure, why);
}

sinew_deform_options deform_options_for(deforming how)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_TANGENT;
    options.normals = SINEW_NORMALS_EXACT;
    options.skinning = (sinew_skinning)how.skinning;
    options.orthogonal_tangents = how.tangents != TANGENTS_SKINNED;
    return options;
}

static bool open_deformers(body *b, sinew_context *context, uint32_t count, fault *why)
{
    const sinew_model *model = b->asset->subject.model;
    const bool recomputes = b->how.tangents == TANGENTS_MIKKTSPACE;
    if (b->how.on_gpu) {
        const sinew_deform_options deform = deform_options_for(b->how);
        sinew_gpu_options options = sinew_gpu_defaults();
        options.deform = &deform;
        options.max_characters = count;
        options.mikktspace = recomputes;
        b->deformer = sinew_gl_create(context, model, &options);
        return b->deformer || FAULT(why, "%s", sinew_context_error(context));
    }
    b->crowd = b->crowd ? b->crowd : sinew_crowd_create(context, model);
    b->host_vertices = calloc(count, figure_deformed_size(&b->asset->figure));
    return (b->crowd && b->host_vertices &&
            (!recomputes || mikktspace_open(&b->mikktspace, context, &b->asset->figure))) ||
           FAULT(why, "there is no memory to deform it in");
}

static void upload(body *b, const float *vertices, uint32_t count)
{
    gl_fill_buffer(&b->uploaded, vertices, count * figure_deformed_size(&b->asset->figure),
                   GL_STREAM_DRAW);
    b->vertices = b->uploaded;
}

static void deform_on_cpu(body *b, const sinew_affine *palettes, const float *channels,
                          uint32_t count)
{
    const sinew_deform_options options = deform_options_for(b->how);
    const size_t floats = figure_deformed_size(&b->asset->figure) / sizeof(float);
    sinew_crowd_deform(b->crowd, palettes, channels, count, &options, b->host_vertices);
    for (uint32_t i = 0; b->mikktspace.plans && i < count; i++)
        mikktspace_apply(&b->mikktspace, b->host_vertices + i * floats);
    upload(b, b->host_vertices, count);
}

bool body_deform(body *b, sinew_context *context, deforming how, const sinew_affine *palettes,
                 const float *channels, uint32_t count, fault *why)
{
    if (count > b->capacity || count < b->capacity / 4 || memcmp(&how, &b->how, sizeof how) != 0) {
        const uint32_t capacity = count + count / 4; /* so that a slider seldom passes it */
        close_deformers(b);
        b->how = how;
        if (!open_deformers(b, context, capacity, why))
            return false;
        b->capacity = capacity;
    }
    if (!b->deformer) {
        deform_on_cpu(b, palettes, channels, count);
        return true;
    }
    const sinew_gpu_report *report = sinew_gl_report(b->deformer);
    if (!sinew_gl_deform(b->deformer, palettes, channels, count))
        return FAULT(why, "%s", report->reason);
    b->fallback = *report->reason ? report->reason : NULL;
    b->vertices = sinew_gl_describe(b->deformer)->vertex_buffer;
    if (report->host_vertices)
        upload(b, report->host_vertices, count);
    return true;
}

void body_play_bake(body *b, uint32_t clip, float seconds)
{
    const sinew_deform_options options = deform_options_for((deforming){0});
    subject_play(&b->asset->subject, clip, seconds, &options);
    upload(b, b->asset->subject.vertices, 1);
}

gl_renderer *body_crowd_renderer(body *b, fault *why)
{
    gl_renderer *r = &b->crowd_renderer;
    body_play_bake(b, SINEW_NONE, 0);
    if (r->figure || gl_renderer_open(r, &b->asset->crowd_figure, why))
        return r;
    gl_renderer_close(r);
    *r = (gl_renderer){0};
    return NULL;
}
