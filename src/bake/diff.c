/* sinew_diff, which is here because it is the first folder to know both models and bakes. */
#include "bake/bake.h"
#include "compile/pairing.h"

#include <sinew/diff.h>

/* A bake's clip as a performer of its vertices. */
typedef struct bake_performance {
    const sinew_bake *bake;
    uint32_t clip;
    float *vertices; /* for each worker in turn */
} bake_performance;

static const float *perform_bake(const void *performance, uint32_t worker, float seconds)
{
    const bake_performance *p = performance;
    float *vertices = p->vertices + 3 * (size_t)worker * p->bake->mesh.count;
    sinew_bake_deform(p->bake, p->clip == SINEW_NONE ? NULL : &(sinew_vat_moment){p->clip, seconds},
                      SINEW_LAYOUT_POSITION, vertices);
    return vertices;
}

typedef struct side {
    const sinew_diff_side *version;
    const sinew_model *model;
    float period;
    clip_performance of_model;
    bake_performance of_bake;
    performer vertices;
} side;

static bool prepare(sinew_arena *arena, const sinew_diff_side *version, side *s)
{
    const sinew_bake *bake = version->bake;
    *s = (side){.version = version, .model = bake ? bake->model : version->model};
    if (version->clip != SINEW_NONE &&
        !sinew_check_index(arena->context, "clip", version->clip,
                           bake ? bake->info.clip_count : s->model->info.counts.clips))
        return false;
    if (bake) {
        s->vertices = (performer){perform_bake, &s->of_bake};
        s->period = version->clip == SINEW_NONE ? 0 : bake->clips[version->clip].clip->period;
        size_t count = (size_t)sinew_worker_count(arena->context) * bake->mesh.count;
        s->of_bake = (bake_performance){bake, .vertices = SINEW_NEW(arena, float, 3 * count)};
        return s->of_bake.vertices != NULL;
    }
    s->vertices = (performer){sinew_perform_clip, &s->of_model};
    s->period = version->clip == SINEW_NONE ? 0 : s->model->clips[version->clip]->info.period;
    return sinew_prepare_clip_performance(arena, s->model, &s->of_model);
}

static const float *keep_vertices(sinew_arena *arena, side *s, uint32_t clip, float seconds)
{
    s->of_model.clip = sinew_model_clip(s->model, clip);
    s->of_bake.clip = clip;
    return sinew_arena_copy(arena, s->vertices.play(s->vertices.user, 0, seconds),
                            s->model->info.padded_vertex_count, sizeof(sinew_vec3));
}

static bool has_bones(const side *s)
{
    return s->version->bake && s->version->bake->vat.bone_count > 0;
}

/* Leaves the side set to its own clip. Bone textures have no rest pose, so the start stands in. */
static bool find_shape(sinew_arena *arena, side *s, bool from_start, float seconds,
                       model_shape *shape)
{
    shape->model = s->model;
    shape->motion = s->vertices;
    shape->rest = keep_vertices(arena, s, from_start ? s->version->clip : SINEW_NONE, 0);
    shape->moved = keep_vertices(arena, s, s->version->clip, seconds);
    return shape->rest && shape->moved;
}

static bool append_knots(sinew_arena *arena, const side *s, time_list *knots)
{
    const sinew_diff_side *v = s->version;
    if (!SINEW_PUSH(arena, knots, 0) || !SINEW_PUSH(arena, knots, s->period))
        return false;
    if (v->clip == SINEW_NONE)
        return true;
    if (!v->bake)
        return sinew_append_clip_times(arena, knots, s->model->clips[v->clip]);
    const sinew_bake_clip_info *clip = &v->bake->clips[v->clip];
    for (uint32_t i = 0; i < clip->frame_count; i++)
        if (!SINEW_PUSH(arena, knots, vat_record_of(&v->bake->vat, clip->first_frame + i)->time))
            return false;
    return true;
}

static bool list_times(sinew_arena *arena, const side sides[2], time_list *times)
{
    time_list between = {0};
    if (!append_knots(arena, &sides[0], times) || !append_knots(arena, &sides[1], times) ||
        !sinew_append_times_between(arena, times, &between))
        return false;
    for (size_t i = 0; i < between.count; i++)
        if (!SINEW_PUSH(arena, times, between.items[i]))
            return false;
    return true;
}

static void place_vertex(const sinew_model *model, uint32_t vertex, sinew_difference *difference)
{
    uint32_t part = model->info.counts.parts - 1;
    while (model->parts[part].first_vertex > vertex)
        part--;
    difference->part = part;
    difference->vertex = model->meshes[model->parts[part].mesh]
                             .info.source_vertices[vertex - model->parts[part].first_vertex];
}

/* Also lists the times at which to compare them. */
static bool pair_vertices(sinew_arena *arena, side sides[2], time_list *times, pair_list *pairs)
{
    const float some_moment = 0.382f * fminf(sides[0].period, sides[1].period);
    const bool from_start = has_bones(&sides[0]) || has_bones(&sides[1]);
    model_shape shapes[2];
    return list_times(arena, sides, times) &&
           find_shape(arena, &sides[0], from_start, some_moment, &shapes[0]) &&
           find_shape(arena, &sides[1], from_start, some_moment, &shapes[1]) &&
           sinew_pair_vertices(arena, &shapes[0], &shapes[1], times, pairs);
}

static bool diff(sinew_arena *arena, side sides[2], sinew_difference *difference)
{
    pair_list pairs = {0};
    time_list times = {0};
    if (!pair_vertices(arena, sides, &times, &pairs))
        return false;

    comparison job = {sides[0].vertices, sides[1].vertices, NULL, 0};
    bool by_joints = pairs.count == 0;
    if (by_joints && !sides[0].version->bake && !sides[1].version->bake) {
        if (!sinew_pair_joints(arena, sides[0].model, sides[1].model, &pairs))
            return false;
        job.first.play = job.second.play = sinew_perform_joints;
        sides[1].of_model.reach = sides[0].of_model.reach;
    }
    if (pairs.count == 0)
        return sinew_fail(arena->context,
                          "they have neither the same mesh nor a joint's name in common");
    job.pairs = pairs.items;
    job.pair_count = pairs.count;

    distances found;
    if (!sinew_measure(arena->context, &job, &times, &found))
        return false;
    difference->largest = found.largest;
    difference->mean = found.mean;
    difference->time = found.worst_time;
    if (by_joints)
        difference->joint = pairs.items[found.worst_pair].first / POINTS_PER_JOINT;
    else
        place_vertex(sides[0].model, pairs.items[found.worst_pair].first, difference);
    return isfinite(found.largest) || sinew_fail(arena->context, "a pose is too large for floats");
}

bool sinew_diff(sinew_context *context, const sinew_diff_side *first, const sinew_diff_side *second,
                sinew_difference *difference)
{
    sinew_arena scratch = {.context = context};
    sinew_difference own = sinew_difference_defaults();
    side sides[2];
    bool ok = prepare(&scratch, first, &sides[0]) && prepare(&scratch, second, &sides[1]) &&
              diff(&scratch, sides, &own);
    sinew_arena_release(&scratch);
    if (ok)
        sinew_hand_back(difference, &own);
    return ok;
}

bool sinew_diff_pair(sinew_context *context, const sinew_diff_side *first,
                     const sinew_diff_side *second, uint32_t *partners)
{
    sinew_arena scratch = {.context = context};
    side sides[2];
    pair_list pairs = {0};
    const bool ok = prepare(&scratch, first, &sides[0]) && prepare(&scratch, second, &sides[1]) &&
                    pair_vertices(&scratch, sides, &(time_list){0}, &pairs) &&
                    (pairs.count > 0 || sinew_fail(context, "they do not have the same mesh"));
    for (uint32_t i = 0; ok && i < sides[0].model->info.padded_vertex_count; i++)
        partners[i] = SINEW_NONE;
    for (size_t i = 0; ok && i < pairs.count; i++)
        partners[pairs.items[i].first] = pairs.items[i].second;
    sinew_arena_release(&scratch);
    return ok;
}
