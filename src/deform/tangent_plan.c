#include "deform/tangent_planner.h"

struct sinew_tangent_plan {
    sinew_arena arena; /* holds all of it, this struct too */
    sinew_tangent_plan_info info;
};

static bool read_surface(planner *p, const sinew_surface *given)
{
    sinew_context *context = p->scratch->context;
    sinew_surface s = sinew_surface_defaults();
    sinew_adopt(&s, given);
    p->indices = s.indices;
    p->vertex_count = s.vertex_count;
    p->corner_count = s.indices ? s.index_count : s.vertex_count;
    if (p->corner_count % 3 != 0)
        return sinew_fail(context, "%u corners do not make whole triangles", p->corner_count);
    for (uint32_t i = 0; i < p->corner_count; i++)
        if (vertex_at(p, i) >= s.vertex_count)
            return sinew_fail(context, "index %u names vertex %u of %u", i, vertex_at(p, i),
                              s.vertex_count);
    return sinew_within_limit(context, (uint64_t)p->corner_count + s.vertex_count, INT32_MAX,
                              "corners and vertices") &&
           sinew_find_stream(context, s.streams, s.stream_count, SINEW_USAGE_POSITION,
                             s.vertex_count, &p->positions) &&
           sinew_find_stream(context, s.streams, s.stream_count, SINEW_USAGE_NORMAL, s.vertex_count,
                             &p->normals) &&
           sinew_find_stream(context, s.streams, s.stream_count, SINEW_USAGE_UV, s.vertex_count,
                             &p->uvs);
}

static bool publish(const planner *p, sinew_arena *arena, sinew_tangent_plan_info *info)
{
    *info = (sinew_tangent_plan_info){
        .vertex_count = p->vertex_count,
        .corner_count = p->corner_count,
        .group_count = (uint32_t)p->groups.count,
        .member_count = (uint32_t)p->members.count,
        .groups = SINEW_COPY(arena, p->groups.items, p->groups.count),
        .members = SINEW_COPY(arena, p->members.items, p->members.count),
        .corner_groups = p->corner_groups,
        .vertex_groups = p->vertex_groups,
    };
    bool *counted = SINEW_NEW(p->scratch, bool, p->vertex_count);
    for (uint32_t corner = 0; counted && corner < p->corner_count; corner++) {
        uint32_t vertex = vertex_at(p, corner);
        if (p->corner_groups[corner] != p->vertex_groups[vertex] && !counted[vertex]) {
            counted[vertex] = true;
            info->unsplit_vertex_count++;
        }
    }
    return counted && info->groups && info->members;
}

sinew_tangent_plan *sinew_tangent_plan_create(sinew_context *context, const sinew_surface *surface)
{
    sinew_arena arena = {.context = context}, scratch = {.context = context};
    planner p = {.scratch = &scratch};
    if (!read_surface(&p, surface))
        return NULL;
    sinew_tangent_plan *plan = SINEW_NEW(&arena, sinew_tangent_plan, 1);
    p.corner_groups = new_indices(&arena, p.corner_count);
    p.vertex_groups = new_indices(&arena, p.vertex_count);
    bool ok = plan && p.corner_groups && p.vertex_groups && sinew_find_neighbours(&p) &&
              sinew_group_corners(&p) && publish(&p, &arena, &plan->info);
    sinew_arena_release(&scratch);
    if (!ok) {
        sinew_arena_release(&arena);
        return NULL;
    }
    plan->arena = arena;
    return plan;
}

void sinew_tangent_plan_destroy(sinew_tangent_plan *plan)
{
    if (plan) {
        sinew_arena arena = plan->arena;
        sinew_arena_release(&arena);
    }
}

const sinew_tangent_plan_info *sinew_tangent_plan_describe(const sinew_tangent_plan *plan)
{
    return &plan->info;
}
