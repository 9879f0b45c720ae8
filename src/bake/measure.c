/* A bake's error against its source. */
#include "bake/bake.h"
#include "base/math.h"

bool sinew_prepare_bake_performance(sinew_arena *arena, const sinew_bake *bake,
                                    bake_performance *performance)
{
    size_t count =
        (size_t)sinew_worker_count(arena->context) * bake->model->info.padded_vertex_count;
    *performance = (bake_performance){bake, 0, SINEW_NEW(arena, float, 3 * count)};
    return performance->vertices != NULL;
}

bool sinew_append_frame_times(sinew_arena *arena, time_list *times, const sinew_vat_clip *clip)
{
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        if (!SINEW_PUSH(arena, times, vat_frame_time(clip, frame)))
            return false;
    return true;
}

const float *sinew_perform_bake(const void *performance, uint32_t worker, float seconds)
{
    const bake_performance *p = performance;
    float *vertices = p->vertices + 3 * (size_t)worker * p->bake->model->info.padded_vertex_count;
    sinew_bake_deform(p->bake, p->clip, seconds, SINEW_LAYOUT_POSITION, vertices);
    return vertices;
}

/* A baked vertex's address says which of the source's it is. */
static point_pair *pair_vertices(sinew_arena *arena, const sinew_bake *bake,
                                 const sinew_model *model)
{
    uint32_t count = bake->model->info.padded_vertex_count;
    point_pair *pairs = SINEW_NEW(arena, point_pair, count);
    for (uint32_t i = 0; pairs && i < count; i++) {
        uint32_t source =
            (uint32_t)bake->addresses[i].y * bake->vat.width + (uint32_t)bake->addresses[i].x;
        if (source >= model->info.padded_vertex_count) {
            sinew_set_error(arena->context, SINEW_ERROR_DATA, "an address is of no source vertex");
            return NULL;
        }
        pairs[i] = (point_pair){source, i};
    }
    return pairs;
}

static bool list_times(sinew_arena *arena, const sinew_vat_clip *clip, const sinew_clip *source,
                       time_list *frames, time_list *between)
{
    time_list knots = {0};
    return sinew_append_frame_times(arena, frames, clip) &&
           sinew_append_clip_times(arena, between, source) &&
           sinew_append_frame_times(arena, &knots, clip) &&
           sinew_append_clip_times(arena, &knots, source) &&
           sinew_append_times_between(arena, &knots, between);
}

static bool measure_clip(sinew_bake *bake, uint32_t clip, const sinew_clip *source,
                         const comparison *job)
{
    sinew_context *context = bake->arena.context;
    sinew_arena scratch = {.context = context};
    time_list frames = {0}, between = {0};
    distances on_frames, between_frames;
    bool ok = list_times(&scratch, &bake->clips[clip], source, &frames, &between) &&
              sinew_measure(context, job, &frames, &on_frames) &&
              sinew_measure(context, job, &between, &between_frames);
    sinew_arena_release(&scratch);
    if (!ok)
        return false;
    bake->errors[clip] = (sinew_bake_error){on_frames.largest, between_frames.largest};
    return (isfinite(on_frames.largest) && isfinite(between_frames.largest)) ||
           sinew_fail(context, "clip \"%s\" is too large for floats", source->info.name);
}

bool sinew_bake_measure(sinew_bake *bake, const sinew_model *model,
                        const sinew_bake_options *options)
{
    sinew_arena scratch = {.context = bake->arena.context};
    clip_performance source;
    bake_performance baked = {0};
    comparison job = {{sinew_perform_clip, &source},
                      {sinew_perform_bake, &baked},
                      pair_vertices(&scratch, bake, model),
                      bake->model->info.padded_vertex_count};
    bool ok = job.pairs && sinew_prepare_clip_performance(&scratch, model, &source) &&
              sinew_prepare_bake_performance(&scratch, bake, &baked);
    for (; ok && baked.clip < bake->info.clip_count; baked.clip++) {
        source.clip = bake_source_clip(model, options, baked.clip);
        ok = measure_clip(bake, baked.clip, source.clip, &job);
    }
    sinew_arena_release(&scratch);
    bake->info.measured = ok;
    return ok;
}
