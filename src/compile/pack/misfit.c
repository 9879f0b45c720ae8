#include "compile/pack/misfit.h"

#include "compile/longest.h"

/* One pass does not see how the vertices themselves round. That may take this share of the bound.
 */
#define ROUNDING_SHARE 0.01f

typedef struct gauging {
    const misfit_gauge *gauge;
    const float *times;
    float *distances;
} gauging;

bool sinew_prepare_gauge(sinew_arena *arena, const sinew_model *model, float bound,
                         misfit_gauge *gauge)
{
    gauge->precise_within = ROUNDING_SHARE * bound / FLT_EPSILON - model->info.size;
    gauge->linear = true;
    for (uint32_t i = 0; i < model->info.counts.meshes; i++)
        gauge->linear = gauge->linear && model->meshes[i].info.skinning <= SINEW_SKINNING_LINEAR;
    return sinew_prepare_clip_performance(arena, model, &gauge->source) &&
           sinew_prepare_clip_performance(arena, model, &gauge->packed);
}

static void subtract(float *from, const float *amounts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        from[i] -= amounts[i];
}

/* Magnitudes are in the order of their bits, with NaN above all. */
static bool any_beyond(const float *floats, size_t count, float limit)
{
    int32_t limit_bits, bits, margins = 0;
    memcpy(&limit_bits, &limit, sizeof limit);
    for (size_t i = 0; i < count; i++) {
        memcpy(&bits, &floats[i], sizeof bits);
        margins |= limit_bits - (bits & INT32_MAX);
    }
    return margins < 0;
}

static float longest_of(const float *vectors, size_t count)
{
    longest found = {{0}};
    for (size_t first = 0; first < 3 * count; first += LONGEST_RUN) {
        const size_t size = SINEW_MIN(LONGEST_RUN, 3 * count - first);
        for (size_t i = 0; i < size; i++)
            found.squares[i] = vectors[first + i] * vectors[first + i];
        longest_take(&found, size);
    }
    return longest_length(&found);
}

static float misfit_of_vertices(const misfit_gauge *gauge, uint32_t worker, float time)
{
    figure *source = &gauge->source.figures[worker], *packed = &gauge->packed.figures[worker];
    const sinew_model *model = source->model;
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_POSITION;
    sinew_figure_pose(source, gauge->source.clip, time);
    sinew_figure_pose(packed, gauge->packed.clip, time);
    const size_t floats = 12 * (size_t)model->info.matrix_count;
    const bool at_once =
        gauge->linear && gauge->precise_within > 0 &&
        !any_beyond((const float *)source->palette, floats, gauge->precise_within) &&
        memcmp(source->pose.channels, packed->pose.channels,
               model->info.counts.channels * sizeof(float)) == 0;
    if (at_once)
        subtract((float *)packed->palette, (const float *)source->palette, floats);
    sinew_model_deform(model, packed->palette, packed->pose.channels, &options, packed->vertices);
    if (!at_once) {
        sinew_model_deform(model, source->palette, source->pose.channels, &options,
                           source->vertices);
        subtract(packed->vertices, source->vertices, 3 * (size_t)model->info.padded_vertex_count);
    }
    return longest_of(packed->vertices, model->info.padded_vertex_count);
}

static float misfit_of_joints(const misfit_gauge *gauge, uint32_t worker, float time)
{
    const size_t count =
        (size_t)gauge->source.figures->model->info.counts.joints * POINTS_PER_JOINT;
    float *points = gauge->packed.points + worker * count * 3;
    sinew_perform_joints(&gauge->packed, worker, time);
    subtract(points, sinew_perform_joints(&gauge->source, worker, time), 3 * count);
    return longest_of(points, count);
}

static void gauge_moment(void *data, uint32_t index, uint32_t worker)
{
    const gauging *job = data;
    const bool has_mesh = job->gauge->source.figures->model->info.vertex_count > 0;
    job->distances[index] =
        (has_mesh ? misfit_of_vertices : misfit_of_joints)(job->gauge, worker, job->times[index]);
}

const float *sinew_gauge_misfit(sinew_arena *arena, const misfit_gauge *gauge,
                                const time_list *times, float *largest)
{
    enum { BATCH = 512 };
    float *found = SINEW_NEW(arena, float, times->count);
    for (size_t first = 0; found && first < times->count; first += BATCH) {
        if (!sinew_progress(arena->context, "measuring", (float)first / (float)times->count))
            return NULL;
        sinew_parallel_for(arena->context, gauge_moment,
                           &(gauging){gauge, times->items + first, found + first},
                           (uint32_t)SINEW_MIN(BATCH, times->count - first));
    }
    for (size_t i = 0; found && i < times->count; i++)
        *largest = fmaxf(*largest, found[i]);
    return found;
}
