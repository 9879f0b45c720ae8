#include "base/context.h"
#include "deform/call.h"
#include "deform/live_morphs.h"
#include "deform/sides.h"

#include <stdalign.h>

const sinew_mesh_info *sinew_mesh_describe(const sinew_mesh *mesh)
{
    return &mesh->info;
}

/* Points the task at its blocks after morphing: in `scratch`, unless no live target moves them. */
static void morph_chunk(skin_task *task, const live_morphs *live, lanes *scratch)
{
    const sinew_mesh *mesh = task->mesh;
    for (uint32_t i = 0, morph = 0; next_live_morph(live, i, &morph); i++) {
        const morph_span *span = find_span(mesh, task->first_block / CHUNK_BLOCKS, morph);
        if (!span)
            continue;
        if (task->blocks != scratch)
            task->blocks =
                memcpy(scratch, task->blocks, sizeof(lanes) * mesh->rows * task->block_count);
        mesh->kernels->morph(mesh, span, live->weights[morph], scratch);
    }
}

void sinew_open_call(deform_call *call, const sinew_mesh *mesh, const sinew_affine *palette,
                     uint32_t matrix_count, const sinew_deform_options *options)
{
    call->options = sinew_deform_defaults();
    sinew_adopt(&call->options, options);
    sinew_split_cache_open(&call->splits, mesh->kernels, palette, matrix_count);
}

float sinew_mesh_deform_within(deform_call *call, const sinew_mesh *mesh, uint32_t first_matrix,
                               const float *weights, float *vertices)
{
    alignas(64) lanes scratch[CHUNK_BLOCKS * MAX_ROWS];
    const sinew_deform_options *options = &call->options;
    if (!is_layout(options->layout))
        return 0;
    sinew_skinning method = method_for(mesh, options->skinning);
    live_morphs live;
    sinew_find_live_morphs(&live, weights, mesh->info.morph_count, options->max_morphs);
    uint32_t step = live.listed > 0 ? CHUNK_BLOCKS : mesh->block_count;
    skin_task task = {
        .rows = mesh->rows,
        .layout = options->layout,
        .normals = options->normals,
        .orthogonal_tangents = options->orthogonal_tangents,
        .streaming = options->streaming && (uintptr_t)vertices % 32 == 0,
        .mesh = mesh,
        .palette = call->splits.palette + first_matrix,
        .splits = &call->splits,
        .first_matrix = first_matrix,
        .shares = method == SINEW_SKINNING_MIXED ? mesh->dual_quaternion_shares : NULL,
    };
    sided_palette sided;
    if (method == SINEW_SKINNING_DUAL_QUATERNION && mesh->info.matrix_count <= MOST_SIDED) {
        sinew_choose_sides(mesh, &call->splits, first_matrix, &sided);
        task.sided = &sided;
    }
    for (; task.first_block < mesh->block_count; task.first_block += step) {
        task.block_count = SINEW_MIN(step, mesh->block_count - task.first_block);
        task.blocks = mesh->vertices + (size_t)task.first_block * mesh->rows;
        task.out = vertices + (size_t)task.first_block * SINEW_LANES * task.layout;
        morph_chunk(&task, &live, scratch);
        if (method == SINEW_SKINNING_LINEAR)
            mesh->kernels->skin(&task);
        else
            mesh->kernels->skin_dual(&task);
    }
    return live.dropped;
}

float sinew_mesh_deform(const sinew_mesh *mesh, const sinew_affine *palette, const float *weights,
                        const sinew_deform_options *options, float *vertices)
{
    deform_call call;
    sinew_open_call(&call, mesh, palette, mesh->info.matrix_count, options);
    float dropped = sinew_mesh_deform_within(&call, mesh, 0, weights, vertices);
    if (call.options.streaming)
        mesh->kernels->fence();
    return dropped;
}
