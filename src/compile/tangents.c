#include "compile/tangents.h"

#include "base/table.h"
#include "deform/streams.h"
#include "deform/tangents.h"

typedef struct surface_vertex {
    sinew_vec3 position, normal;
    sinew_vec2 uv;
} surface_vertex;

static const sinew_vec4 *split(sinew_arena *arena, const sinew_tangent_plan_info *plan,
                               const sinew_vec4 *of_groups, kept_vertices *kept)
{
    sinew_table copies = {0};
    sinew_vec4 *tangents = SINEW_NEW(arena, sinew_vec4, plan->corner_count);
    for (uint32_t corner = 0; tangents && corner < plan->corner_count; corner++) {
        const uint32_t vertex = kept->kept_at[corner], group = plan->corner_groups[corner];
        if (group != plan->vertex_groups[vertex]) {
            const uint32_t key[] = {vertex, group};
            uint32_t copy = sinew_table_intern(arena, &copies, key, sizeof key, kept->count);
            if (copy == SINEW_NONE)
                return NULL;
            if (copy == kept->count)
                kept->source_of[kept->count++] = kept->source_of[vertex];
            kept->kept_at[corner] = copy;
        }
        tangents[kept->kept_at[corner]] = of_groups[group];
    }
    return tangents;
}

const sinew_vec4 *sinew_split_for_tangents(sinew_arena *arena, const sinew_geometry *source,
                                           uint32_t uv_set, kept_vertices *kept)
{
    surface_vertex *vertices = SINEW_NEW(arena, surface_vertex, kept->count);
    if (!vertices)
        return NULL;
    for (uint32_t i = 0; i < kept->count; i++) {
        uint32_t from = kept->source_of[i];
        vertices[i] =
            (surface_vertex){source->positions[from],
                             kept->flat_normals ? kept->flat_normals[i] : source->normals[from],
                             source->uvs[uv_set][from]};
    }
    const sinew_stream streams[] = {
        float_stream(SINEW_USAGE_POSITION, &vertices->position, sizeof *vertices),
        float_stream(SINEW_USAGE_NORMAL, &vertices->normal, sizeof *vertices),
        float_stream(SINEW_USAGE_UV, &vertices->uv, sizeof *vertices)};
    sinew_surface surface = {sizeof surface,       kept->count,         streams,
                             SINEW_COUNT(streams), source->index_count, kept->kept_at};
    sinew_tangent_plan *plan = sinew_tangent_plan_create(arena->context, &surface);
    const sinew_vec4 *of_groups = plan ? sinew_group_tangents(arena, plan, &surface) : NULL;
    const sinew_vec4 *tangents =
        of_groups ? split(arena, sinew_tangent_plan_describe(plan), of_groups, kept) : NULL;
    sinew_tangent_plan_destroy(plan);
    return tangents;
}
