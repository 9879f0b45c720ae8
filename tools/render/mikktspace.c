#include "mikktspace.h"

#include <stdlib.h>

static bool needs_plan(const look *l)
{
    return l->features & FEATURE_TANGENTS &&
           l->features & (1U << MAP_NORMAL | 1U << MAP_CLEARCOAT_NORMAL) &&
           l->mesh->topology == SINEW_TRIANGLES && l->mesh->uvs[l->mesh->tangent_uv_set];
}

bool mikktspace_open(mikktspace *m, sinew_context *context, const figure *f)
{
    *m = (mikktspace){context, f, calloc(f->info->counts.meshes + 1, sizeof *m->plans)};
    for (uint32_t i = 0; m->plans && i < f->info->counts.meshes; i++) {
        if (!needs_plan(&f->looks[i]))
            continue;
        m->plans[i] = sinew_mesh_plan_tangents(context, sinew_model_mesh(f->model, i));
        if (!m->plans[i])
            return false;
    }
    return m->plans != NULL;
}

void mikktspace_close(mikktspace *m)
{
    for (uint32_t i = 0; m->plans && i < m->figure->info->counts.meshes; i++)
        sinew_tangent_plan_destroy(m->plans[i]);
    free(m->plans);
}

void mikktspace_apply(const mikktspace *m, float *vertices)
{
    const figure *f = m->figure;
    for (uint32_t i = 0; i < f->info->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(f->model, i);
        if (!m->plans[part->mesh])
            continue;
        /* A mesh's own streams always make sense, so this cannot fail. */
        sinew_stream streams[SINEW_MAX_MESH_STREAMS];
        uint32_t count =
            sinew_mesh_streams(sinew_model_mesh(f->model, part->mesh), f->layout,
                               vertices + (size_t)part->first_vertex * f->layout, streams);
        sinew_tangents_recompute(m->context, m->plans[part->mesh], streams, count);
    }
}
