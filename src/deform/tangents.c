#include "deform/tangents.h"

#include "deform/kernels.h"
#include "deform/streams.h"

/* Groups that wait for the lanes to fill, and where their tangents go. */
typedef struct batch {
    tangent_task task;
    const deform_kernels *kernels;
    uint32_t count, groups[SINEW_LANES];
    void *places[SINEW_LANES];
} batch;

static void flush(batch *b)
{
    sinew_vec4 tangents[SINEW_LANES];
    if (b->count > 0)
        b->kernels->solve_tangents(&b->task, b->groups, tangents);
    for (uint32_t i = 0; i < b->count; i++)
        memcpy(b->places[i], &tangents[i], sizeof *tangents);
    b->count = 0;
}

static void enqueue(batch *b, uint32_t group, void *place)
{
    b->groups[b->count] = group;
    b->places[b->count++] = place;
    if (b->count == SINEW_LANES)
        flush(b);
}

static bool find_inputs(sinew_context *context, const sinew_stream *streams, uint32_t count,
                        tangent_task *task)
{
    uint32_t vertices = task->plan->vertex_count;
    return sinew_find_stream(context, streams, count, SINEW_USAGE_POSITION, vertices,
                             &task->positions) &&
           sinew_find_stream(context, streams, count, SINEW_USAGE_NORMAL, vertices, &task->normals);
}

/* The vertex to copy a tangent from, so that many copies of one do not each sum it again. */
static uint32_t leader_of(const sinew_tangent_plan_info *plan, uint32_t vertex)
{
    uint32_t group = plan->vertex_groups[vertex], leader = plan->groups[group].vertex;
    return plan->vertex_groups[leader] == group ? leader : vertex;
}

bool sinew_tangents_recompute(sinew_context *context, const sinew_tangent_plan *plan,
                              const sinew_stream *streams, uint32_t stream_count)
{
    const sinew_tangent_plan_info *info = sinew_tangent_plan_describe(plan);
    batch b = {{info}, sinew_deform_kernels(sinew_context_simd(context))};
    sinew_stream out;
    if (!find_inputs(context, streams, stream_count, &b.task) ||
        !sinew_find_stream(context, streams, stream_count, SINEW_USAGE_TANGENT, info->vertex_count,
                           &out))
        return false;
    for (uint32_t vertex = 0; vertex < info->vertex_count; vertex++)
        if (leader_of(info, vertex) == vertex)
            enqueue(&b, info->vertex_groups[vertex], output_at(&out, vertex));
    flush(&b);
    for (uint32_t vertex = 0; vertex < info->vertex_count; vertex++)
        if (leader_of(info, vertex) != vertex)
            memcpy(output_at(&out, vertex), stream_at(&out, leader_of(info, vertex)),
                   sizeof(sinew_vec4));
    return true;
}

sinew_vec4 *sinew_group_tangents(sinew_arena *arena, const sinew_tangent_plan *plan,
                                 const sinew_surface *surface)
{
    batch b = {{sinew_tangent_plan_describe(plan)}, sinew_deform_kernels(SINEW_SIMD_NONE)};
    sinew_vec4 *tangents = SINEW_NEW(arena, sinew_vec4, b.task.plan->group_count);
    if (!tangents || !find_inputs(arena->context, surface->streams, surface->stream_count, &b.task))
        return NULL;
    for (uint32_t group = 0; group < b.task.plan->group_count; group++)
        enqueue(&b, group, &tangents[group]);
    flush(&b);
    return tangents;
}

bool sinew_tangents_generate(sinew_context *context, const sinew_surface *surface,
                             sinew_vec4 *tangents)
{
    sinew_tangent_plan *plan = sinew_tangent_plan_create(context, surface);
    if (!plan)
        return false;
    const sinew_tangent_plan_info *info = sinew_tangent_plan_describe(plan);
    sinew_arena scratch = {.context = context};
    const sinew_vec4 *of_groups = sinew_group_tangents(&scratch, plan, surface);
    for (uint32_t corner = 0; of_groups && corner < info->corner_count; corner++)
        tangents[corner] = of_groups[info->corner_groups[corner]];
    sinew_arena_release(&scratch);
    sinew_tangent_plan_destroy(plan);
    return of_groups != NULL;
}
