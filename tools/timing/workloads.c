#include "workloads.h"

#include "clock.h"
#include "store_floor.h"
#include "workbench.h"

#include <math.h>

enum { HOT_SKINS = 64, HOT_TANGENTS = 2, CHARACTERS_PER_JOB = 32 };

sinew_character cast_character(const sinew_model *model, uint32_t character, uint32_t frame,
                               sinew_layer layers[BLENDED_CLIPS])
{
    static const float weights[BLENDED_CLIPS] = {0.5f, 0.3f, 0.2f};
    uint32_t clips = sinew_model_describe(model)->counts.clips;
    if (clips == 0)
        return (sinew_character){layers, 0};
    for (uint32_t i = 0; i < BLENDED_CLIPS; i++) {
        uint32_t clip = (character + i) % clips;
        double period = sinew_clip_describe(sinew_model_clip(model, clip))->period;
        double turns = 0.6180339887 * (character * BLENDED_CLIPS + i) +
                       (period > 0 ? frame / (60 * period) : 0);
        layers[i] = (sinew_layer){clip, (float)((turns - floor(turns)) * period), weights[i]};
    }
    return (sinew_character){layers, BLENDED_CLIPS};
}

const char *name_packing(const sinew_model *model)
{
    for (uint32_t i = 0; i < sinew_model_describe(model)->counts.clips; i++) {
        sinew_packing packing = sinew_clip_describe_storage(sinew_model_clip(model, i))->packing;
        if (packing != SINEW_PACK_NONE)
            return packing == SINEW_PACK_FAST ? "fast" : "small";
    }
    return "keyed";
}

/* One character's frames in turn. */
static void cast_hot(workbench *w)
{
    for (uint32_t i = 0; i < HOT_POSES; i++)
        w->characters[i] = cast_character(w->model, 0, i, w->layers[i]);
}

static void sample(const workbench *w, uint32_t character, const scratch *own)
{
    const sinew_layer *layer = w->layers[character];
    if (w->info->counts.clips > 0)
        sinew_clip_sample(sinew_model_clip(w->model, layer->clip), layer->seconds, own->pose);
}

static void pose_skeleton(const workbench *w, uint32_t character, const scratch *own)
{
    sample(w, character, own);
    sinew_pose_to_model(own->pose, w->info->counts.joints, own->matrices);
}

static void skeleton_job(void *data, uint32_t index, uint32_t worker)
{
    const workbench *w = data;
    for (uint32_t i = index * CHARACTERS_PER_JOB; i < w->count && i / CHARACTERS_PER_JOB == index;
         i++)
        pose_skeleton(w, i, &w->scratches[worker]);
}

/* Each of the workloads below returns how many joints, characters or vertices it did. */

static double sample_hot(const workbench *w)
{
    for (uint32_t i = 0; i < HOT_POSES; i++)
        sample(w, i, w->scratches);
    return w->info->counts.clips ? (double)HOT_POSES * w->info->counts.joints : 0;
}

static double hierarchy_hot(const workbench *w)
{
    for (uint32_t i = 0; i < HOT_POSES; i++)
        sinew_pose_to_model(w->scratches->pose, w->info->counts.joints, w->scratches->matrices);
    return (double)HOT_POSES * w->info->counts.joints;
}

static double pose_hot(const workbench *w)
{
    for (uint32_t i = 0; i < HOT_POSES; i++) {
        if (w->info->vertex_count > 0)
            sinew_crowd_pose(w->crowd, &w->characters[i], 1, 0, w->palettes, NULL);
        else
            pose_skeleton(w, i, w->scratches);
    }
    return HOT_POSES;
}

static double pose_crowd(workbench *w)
{
    if (w->info->vertex_count > 0)
        sinew_crowd_pose(w->crowd, w->characters, w->count, 0, w->palettes, NULL);
    else
        w->workers.run(w->workers.user, skeleton_job, w, (w->count - 1) / CHARACTERS_PER_JOB + 1);
    return w->count;
}

static sinew_deform_options skinning(sinew_skinning method, sinew_layout layout)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = layout;
    options.skinning = method;
    return options;
}

typedef struct hot_skinning {
    const workbench *w;
    sinew_deform_options options;
    const float *channels;
} hot_skinning;

static void hot_skin_job(void *data, uint32_t index, uint32_t worker)
{
    const hot_skinning *h = data;
    const workbench *w = h->w;
    sinew_model_deform(w->model,
                       w->palettes + (size_t)(index % w->skinned_count) * w->info->matrix_count,
                       h->channels, &h->options,
                       w->vertices + worker * floats_per_character(w, h->options.layout));
}

static double skin_hot(const workbench *w, sinew_skinning method, sinew_layout layout,
                       const float *channels)
{
    uint32_t count = (uint32_t)fmin(w->skinned_count, HOT_SKINS * w->workers.worker_count);
    w->workers.run(w->workers.user, hot_skin_job,
                   &(hot_skinning){w, skinning(method, layout), channels}, count);
    return (double)count * w->info->vertex_count;
}

static double skin_crowd(const workbench *w)
{
    sinew_deform_options options = skinning(SINEW_SKINNING_LINEAR, SINEW_LAYOUT_NORMAL);
    options.streaming = true;
    sinew_crowd_deform(w->crowd, w->palettes, w->no_morphs, w->skinned_count, &options,
                       w->vertices);
    return (double)w->skinned_count * w->info->vertex_count;
}

static double skin_alone(const workbench *w, sinew_skinning method)
{
    sinew_deform_options options = skinning(method, SINEW_LAYOUT_NORMAL);
    double done = 0;
    for (size_t character = 0; character < HOT_SKINS && character < w->skinned_count; character++) {
        for (uint32_t i = 0; i < w->info->counts.parts; i++) {
            const sinew_part *part = sinew_model_part(w->model, i);
            sinew_stream outputs[3];
            sinew_deform_job job = loose_mesh_job(
                &w->copies[part->mesh].loose,
                w->palettes + character * w->info->matrix_count + part->first_matrix,
                options.layout, w->vertices + (size_t)part->first_vertex * options.layout, outputs);
            done += sinew_deform(w->context, &job, &options) ? job.vertex_count : 0;
        }
    }
    return done;
}

static void deform_for_tangents(const workbench *w)
{
    sinew_deform_options options = skinning(SINEW_SKINNING_LINEAR, SINEW_LAYOUT_TANGENT);
    sinew_model_deform(w->model, w->palettes, NULL, &options, w->vertices);
}

static double recompute_tangents(const workbench *w)
{
    double done = 0;
    for (uint32_t i = 0; i < HOT_TANGENTS * w->info->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(w->model, i / HOT_TANGENTS);
        const mesh_copy *copy = &w->copies[part->mesh];
        sinew_stream streams[3];
        loose_mesh_job(&copy->loose, NULL, SINEW_LAYOUT_TANGENT,
                       w->vertices + (size_t)part->first_vertex * SINEW_LAYOUT_TANGENT, streams);
        if (copy->plan && sinew_tangents_recompute(w->context, copy->plan, streams, 3))
            done += copy->loose.vertex_count;
    }
    return done;
}

static double find_bounds(const workbench *w)
{
    for (size_t i = 0; i < w->skinned_count; i++)
        sinew_model_bounds(w->model, w->palettes + i * w->info->matrix_count, w->no_morphs, NULL);
    return w->info->vertex_count > 0 ? w->skinned_count : 0;
}

static void store_job(void *data, uint32_t index, uint32_t worker)
{
    const workbench *w = data;
    size_t floats = floats_per_character(w, SINEW_LAYOUT_NORMAL);
    (void)worker;
    stream_to_memory(w->vertices + index * floats, floats * sizeof(float));
}

static double store_floor(workbench *w)
{
    w->workers.run(w->workers.user, store_job, w, w->skinned_count);
    return (double)w->skinned_count * w->info->padded_vertex_count;
}

static double perform(workbench *w, workload work)
{
    switch (work) {
    case WORK_SAMPLE:
        return sample_hot(w);
    case WORK_HIERARCHY:
        return hierarchy_hot(w);
    case WORK_POSE_HOT:
        return pose_hot(w);
    case WORK_POSE_CROWD:
        return pose_crowd(w);
    case WORK_SKIN_POSITIONS_HOT:
        return skin_hot(w, SINEW_SKINNING_LINEAR, SINEW_LAYOUT_POSITION, w->no_morphs);
    case WORK_SKIN_HOT:
        return skin_hot(w, SINEW_SKINNING_LINEAR, SINEW_LAYOUT_NORMAL, w->no_morphs);
    case WORK_SKIN_TANGENTS_HOT:
        return skin_hot(w, SINEW_SKINNING_LINEAR, SINEW_LAYOUT_TANGENT, w->no_morphs);
    case WORK_MORPH_HOT:
        return w->two_morphs
                   ? skin_hot(w, SINEW_SKINNING_LINEAR, SINEW_LAYOUT_NORMAL, w->two_morphs)
                   : 0;
    case WORK_SKIN_DUAL_HOT:
        return skin_hot(w, SINEW_SKINNING_DUAL_QUATERNION, SINEW_LAYOUT_NORMAL, w->no_morphs);
    case WORK_SKIN_ALONE:
        return skin_alone(w, SINEW_SKINNING_LINEAR);
    case WORK_SKIN_DUAL_ALONE:
        return skin_alone(w, SINEW_SKINNING_DUAL_QUATERNION);
    case WORK_TANGENTS:
        return recompute_tangents(w);
    case WORK_BOUNDS:
        return find_bounds(w);
    case WORK_SKIN_CROWD:
        return skin_crowd(w);
    default:
        return store_floor(w);
    }
}

void workbench_run(workbench *w, workload work)
{
    if (work == WORK_POSE_CROWD)
        cast_crowd(w, w->count);
    else if (work == WORK_SAMPLE || work == WORK_POSE_HOT)
        cast_hot(w);
    else if (work == WORK_TANGENTS)
        deform_for_tangents(w);
    double start = seconds_now();
    double units = perform(w, work);
    double nanoseconds = 1e9 * (seconds_now() - start);
    if (units > 0 && (w->best[work] == 0 || nanoseconds / units < w->best[work]))
        w->best[work] = nanoseconds / units;
}

double workbench_best(const workbench *w, workload work)
{
    return w->best[work];
}

uint32_t workbench_skinned_characters(const workbench *w)
{
    return w->skinned_count;
}
