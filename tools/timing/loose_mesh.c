#include "loose_mesh.h"

#include <stdlib.h>

enum { JOINTS_INPUT = 3, WEIGHTS_INPUT };

typedef struct placed_vertex {
    uint32_t source, place;
} placed_vertex;

static int compare_sources(const void *a, const void *b)
{
    uint32_t left = ((const placed_vertex *)a)->source, right = ((const placed_vertex *)b)->source;
    return (left > right) - (left < right);
}

static void *at(const sinew_stream *stream, size_t vertex)
{
    return (char *)stream->data + vertex * stream->stride;
}

static bool make_streams(loose_mesh *loose, uint32_t influences)
{
    bool narrow = loose->matrix_count <= UINT16_MAX;
    const sinew_stream forms[LOOSE_INPUTS] = {
        {SINEW_USAGE_POSITION, SINEW_FLOAT32, 3},
        {SINEW_USAGE_NORMAL, SINEW_FLOAT32, 3},
        {SINEW_USAGE_TANGENT, SINEW_FLOAT32, 4},
        {SINEW_USAGE_JOINTS, narrow ? SINEW_UINT16 : SINEW_UINT32, influences},
        {SINEW_USAGE_WEIGHTS, SINEW_FLOAT32, influences}};
    bool ok = true;
    for (int i = 0; i < LOOSE_INPUTS; i++) {
        sinew_stream *stream = &loose->inputs[i];
        *stream = forms[i];
        stream->stride = (size_t)stream->components * (stream->type == SINEW_UINT16 ? 2 : 4);
        stream->data = calloc(loose->vertex_count, stream->stride);
        ok = ok && stream->data;
    }
    return ok;
}

static void set_vertex(const loose_mesh *loose, size_t vertex, const float *rest,
                       const sinew_influence *influences)
{
    const sinew_stream *joints = &loose->inputs[JOINTS_INPUT];
    for (size_t i = 0; i < JOINTS_INPUT; i++)
        memcpy(at(&loose->inputs[i], vertex), rest + 3 * i, loose->inputs[i].stride);
    for (uint32_t k = 0; k < joints->components; k++) {
        if (joints->type == SINEW_UINT16)
            ((uint16_t *)at(joints, vertex))[k] = (uint16_t)influences[k].joint;
        else
            ((uint32_t *)at(joints, vertex))[k] = influences[k].joint;
        ((float *)at(&loose->inputs[WEIGHTS_INPUT], vertex))[k] = influences[k].weight;
    }
}

bool loose_mesh_make(const sinew_mesh *mesh, loose_mesh *loose)
{
    const sinew_mesh_info *info = sinew_mesh_describe(mesh);
    const uint32_t each = info->max_influences > 0 ? info->max_influences : 1;
    *loose = (loose_mesh){info->vertex_count, info->matrix_count};
    float *rest = calloc(info->padded_vertex_count, SINEW_LAYOUT_TANGENT * sizeof *rest);
    sinew_influence *influences = calloc(info->padded_vertex_count, each * sizeof *influences);
    placed_vertex *order = calloc(info->vertex_count, sizeof *order);
    bool ok = rest && influences && order && make_streams(loose, each);
    if (ok) {
        sinew_mesh_copy_rest(mesh, SINEW_LAYOUT_TANGENT, rest);
        sinew_mesh_copy_influences(mesh, each, influences);
        for (uint32_t i = 0; i < info->vertex_count; i++)
            order[i] = (placed_vertex){info->source_vertices[i], i};
        qsort(order, info->vertex_count, sizeof *order, compare_sources);
        for (uint32_t i = 0; i < info->vertex_count; i++)
            set_vertex(loose, i, rest + (size_t)order[i].place * SINEW_LAYOUT_TANGENT,
                       influences + (size_t)order[i].place * each);
    }
    free(order);
    free(influences);
    free(rest);
    return ok;
}

void loose_mesh_free(loose_mesh *loose)
{
    for (int i = 0; i < LOOSE_INPUTS; i++)
        free((void *)loose->inputs[i].data);
}

sinew_deform_job loose_mesh_job(const loose_mesh *loose, const sinew_affine *palette,
                                sinew_layout layout, float *vertices, sinew_stream outputs[3])
{
    sinew_deform_job job = sinew_deform_job_defaults();
    job.vertex_count = loose->vertex_count;
    job.inputs = loose->inputs;
    job.input_count = LOOSE_INPUTS;
    job.outputs = outputs;
    job.output_count = (uint32_t)layout / 3;
    job.palette = palette;
    job.matrix_count = loose->matrix_count;
    for (size_t i = 0; i < job.output_count; i++) {
        outputs[i] = loose->inputs[i];
        outputs[i].data = vertices + 3 * i;
        outputs[i].stride = layout * sizeof *vertices;
    }
    return job;
}
