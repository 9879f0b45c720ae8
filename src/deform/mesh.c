#include "base/context.h"
#include "deform/dual_quaternion.h"
#include "deform/live_morphs.h"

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

/* With one influence the methods agree, and without shares there is nothing to mix by. */
static sinew_skinning choose_method(const sinew_mesh *mesh, sinew_skinning asked)
{
    sinew_skinning method = asked == SINEW_SKINNING_DEFAULT ? mesh->info.skinning : asked;
    if (method == SINEW_SKINNING_MIXED && !mesh->dual_quaternion_shares)
        method = mesh->info.skinning;
    return mesh->info.max_influences > 1 ? method : SINEW_SKINNING_LINEAR;
}

float sinew_mesh_deform_unfenced(const sinew_mesh *mesh, const sinew_affine *palette,
                                 const float *weights, const sinew_deform_options *options,
                                 float *vertices)
{
    alignas(64) lanes scratch[CHUNK_BLOCKS * MAX_ROWS];
    sinew_skinning method = choose_method(mesh, options->skinning);
    live_morphs live;
    sinew_find_live_morphs(&live, weights, mesh->info.morph_count, options->max_morphs);
    bool morphing = live.listed > 0;
    uint32_t step = morphing ? CHUNK_BLOCKS : mesh->block_count;
    skin_task task = {
        .mesh = mesh,
        .palette = palette,
        .layout = options->layout,
        .normals = options->normals,
        .orthogonal_tangents = options->orthogonal_tangents,
        .streaming = options->streaming && (uintptr_t)vertices % 32 == 0,
    };
    for (; task.first_block < mesh->block_count; task.first_block += step) {
        task.block_count = SINEW_MIN(step, mesh->block_count - task.first_block);
        task.blocks = mesh->vertices + (size_t)task.first_block * mesh->rows;
        task.out = vertices + (size_t)task.first_block * SINEW_LANES * task.layout;
        if (morphing)
            morph_chunk(&task, &live, scratch);
        if (method == SINEW_SKINNING_LINEAR)
            mesh->kernels->skin(&task);
        else
            sinew_skin_dual_quaternion(&task, method == SINEW_SKINNING_MIXED);
    }
    return live.dropped;
}

void sinew_mesh_fence(const sinew_mesh *mesh)
{
    mesh->kernels->fence();
}

float sinew_mesh_deform(const sinew_mesh *mesh, const sinew_affine *palette, const float *weights,
                        const sinew_deform_options *options, float *vertices)
{
    sinew_deform_options own = sinew_deform_defaults();
    sinew_adopt(&own, options);
    float dropped = sinew_mesh_deform_unfenced(mesh, palette, weights, &own, vertices);
    if (own.streaming)
        sinew_mesh_fence(mesh);
    return dropped;
}
