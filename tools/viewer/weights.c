#include "weights.h"

#include <stdlib.h>

static bool weigh_part(const sinew_model *model, const sinew_part *part, uint32_t joint,
                       float *weights)
{
    const sinew_mesh *mesh = sinew_model_mesh(model, part->mesh);
    const sinew_mesh_info *info = sinew_mesh_describe(mesh);
    const sinew_skin *skin = sinew_model_skin(model, part->skin);
    const uint32_t each = info->max_influences > 0 ? info->max_influences : 1;
    sinew_influence *influences = calloc(info->padded_vertex_count + 1, each * sizeof *influences);
    if (!influences)
        return false;
    sinew_mesh_copy_influences(mesh, each, influences);
    for (size_t i = 0; i < (size_t)info->padded_vertex_count * each; i++) {
        const uint32_t entry = influences[i].joint;
        if (joint == (skin && entry < skin->joint_count ? skin->joints[entry] : part->joint))
            weights[i / each] += influences[i].weight;
    }
    free(influences);
    return true;
}

bool find_weights(const sinew_model *model, uint32_t joint, float *weights)
{
    memset(weights, 0, sinew_model_describe(model)->padded_vertex_count * sizeof *weights);
    for (uint32_t i = 0; sinew_model_part(model, i); i++) {
        const sinew_part *part = sinew_model_part(model, i);
        if (!weigh_part(model, part, joint, weights + part->first_vertex))
            return false;
    }
    return true;
}
