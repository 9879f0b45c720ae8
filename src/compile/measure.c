#include "compile/measure.h"

#include "base/math.h"

typedef struct measuring {
    const comparison *job;
    const float *times;
    distances *at_times;
} measuring;

static void measure_moment(void *data, uint32_t index, uint32_t worker)
{
    const measuring *m = data;
    const comparison *job = m->job;
    float time = m->times[index];
    const float *first = job->first.play(job->first.user, worker, time);
    const float *second = job->second.play(job->second.user, worker, time);

    distances found = {.worst_time = time};
    double sum = 0;
    for (size_t i = 0; i < job->pair_count; i++) {
        float distance = vec3_distance(vec3_load(first + 3 * (size_t)job->pairs[i].first),
                                       vec3_load(second + 3 * (size_t)job->pairs[i].second));
        if (!(distance <= found.largest)) {
            distance = found.largest = isnan(distance) ? INFINITY : distance;
            found.worst_pair = i;
        }
        sum += distance;
    }
    found.mean = (float)(sum / (double)SINEW_MAX(job->pair_count, 1));
    m->at_times[index] = found;
}

bool sinew_measure(sinew_context *context, const comparison *job, const time_list *times,
                   distances *found)
{
    enum { BATCH = 512 };
    distances at_times[BATCH];
    double sum = 0;
    *found = (distances){0};
    for (size_t first = 0; first < times->count; first += BATCH) {
        uint32_t count = (uint32_t)SINEW_MIN(BATCH, times->count - first);
        if (!sinew_progress(context, "measuring", (float)first / (float)times->count))
            return false;
        sinew_parallel_for(context, measure_moment,
                           &(measuring){job, times->items + first, at_times}, count);
        for (uint32_t i = 0; i < count; i++) {
            sum += at_times[i].mean;
            if (at_times[i].largest > found->largest)
                *found = at_times[i];
        }
    }
    found->mean = (float)(sum / (double)SINEW_MAX(times->count, 1));
    return true;
}

bool sinew_prepare_clip_performance(sinew_arena *arena, const sinew_model *model,
                                    clip_performance *performance)
{
    size_t workers = sinew_worker_count(arena->context);
    *performance = (clip_performance){
        .figures = sinew_figures_create(arena, model, SINEW_LAYOUT_POSITION, (uint32_t)workers),
        .points =
            SINEW_NEW(arena, float, workers * model->info.counts.joints * POINTS_PER_JOINT * 3),
        .reach = STAND_IN_REACH * model->info.size,
    };
    return performance->figures && performance->points;
}

const float *sinew_perform_joints(const void *performance, uint32_t worker, float seconds)
{
    const clip_performance *p = performance;
    figure *f = &p->figures[worker];
    size_t count = (size_t)f->model->info.counts.joints * POINTS_PER_JOINT;
    float *points = p->points + worker * count * 3;
    sinew_figure_pose(f, p->clip, seconds);
    for (size_t joint = 0; joint < count / POINTS_PER_JOINT; joint++) {
        const sinew_affine matrix = f->matrices[joint];
        float reaches[4]; /* along each axis, at once */
        for (int axis = 0; axis < 4; axis++) {
            const sinew_vec3 column = affine_column(&matrix, axis);
            reaches[axis] = p->reach / sqrtf(vec3_dot(column, column) + FLT_MIN);
        }
        for (int axis = 0; axis < POINTS_PER_JOINT; axis++)
            vec3_store(points + 3 * (POINTS_PER_JOINT * joint + axis),
                       vec3_add(affine_column(&matrix, 3),
                                vec3_scale(affine_column(&matrix, axis), reaches[axis])));
    }
    return points;
}

const float *sinew_perform_clip(const void *performance, uint32_t worker, float seconds)
{
    const clip_performance *p = performance;
    sinew_figure_play(&p->figures[worker], p->clip, seconds, SINEW_LAYOUT_POSITION);
    return p->figures[worker].vertices;
}
