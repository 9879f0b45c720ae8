#include "anim/blend.h"
#include "model/model.h"

/* Characters in one job: enough to hide the cost of handing it out, and whole batches of lanes. */
enum { POSED_PER_JOB = 32, VERTICES_PER_JOB = 1 << 15 };

typedef struct workspace {
    sinew_pose spares[MOST_TERMS];
    float *poses;    /* one for each lane */
    float *matrices; /* of each joint, for each lane */
    float dropped;   /* the most morph weight, in the call in hand */
} workspace;

struct sinew_crowd {
    sinew_arena arena; /* holds all of it, this struct too */
    const sinew_model *model;
    sinew_workers workers;
    workspace *workspaces;
};

static bool prepare(sinew_arena *arena, const sinew_skeleton *skeleton, workspace *w)
{
    w->poses = sinew_arena_new(arena, skeleton->float_count, SINEW_LANES * sizeof(float));
    w->matrices = sinew_arena_new(arena, skeleton->joint_count, SINEW_LANES * sizeof(sinew_affine));
    bool ok = w->poses && w->matrices;
    for (int i = 0; ok && i < MOST_TERMS; i++)
        ok = sinew_pose_place(arena, skeleton, &w->spares[i]);
    return ok;
}

sinew_crowd *sinew_crowd_create(sinew_context *context, const sinew_model *model)
{
    sinew_arena arena = {.context = context};
    sinew_crowd *crowd = SINEW_NEW(&arena, sinew_crowd, 1);
    workspace *workspaces = SINEW_NEW(&arena, workspace, sinew_worker_count(context));
    bool ok = crowd && workspaces;
    for (uint32_t i = 0; ok && i < sinew_worker_count(context); i++)
        ok = prepare(&arena, model->skeleton, &workspaces[i]);
    if (!ok) {
        sinew_arena_release(&arena);
        return NULL;
    }
    *crowd = (sinew_crowd){arena, model, context->options.workers, workspaces};
    return crowd;
}

void sinew_crowd_destroy(sinew_crowd *crowd)
{
    if (crowd) {
        sinew_arena arena = crowd->arena;
        sinew_arena_release(&arena);
    }
}

/* Runs `job` for each `per_job` of `count` characters; a single one on this thread. */
static void run(const sinew_crowd *crowd, sinew_job *job, void *data, uint32_t count,
                uint32_t per_job)
{
    if (count > per_job)
        crowd->workers.run(crowd->workers.user, job, data, (count - 1) / per_job + 1);
    else
        job(data, 0, 0);
}

typedef struct posing {
    const sinew_crowd *crowd;
    const palette_recipe *recipe;
    const sinew_character *characters;
    uint32_t count;
    sinew_affine *palettes;
    float *channels;
} posing;

static void blend(const posing *p, size_t character, workspace *w, float *pose)
{
    const sinew_model *model = p->crowd->model;
    const sinew_skeleton *skeleton = model->skeleton;
    blend_task task = {pose, groups_for(p->recipe->joint_count), groups_for(skeleton->joint_count),
                       p->channels ? groups_for(skeleton->channel_count) : 0};
    sinew_blend_layers(&task, model->clips, model->info.counts.clips, p->characters[character],
                       w->spares);
    if (p->channels)
        memcpy(p->channels + character * skeleton->channel_count, pose + channel_slot(skeleton, 0),
               skeleton->channel_count * sizeof *pose);
}

static void pose_job(void *data, uint32_t index, uint32_t worker)
{
    const posing *p = data;
    const palette_recipe *recipe = p->recipe;
    const sinew_skeleton *skeleton = p->crowd->model->skeleton;
    const anim_kernels *kernels = skeleton->kernels;
    workspace *w = &p->crowd->workspaces[worker];
    size_t next = (size_t)index * POSED_PER_JOB, end = SINEW_MIN(next + POSED_PER_JOB, p->count);

    for (; kernels->batch > 0 && end - next >= kernels->batch; next += kernels->batch) {
        for (size_t lane = 0; lane < kernels->batch; lane++)
            blend(p, next + lane, w, w->poses + lane * skeleton->float_count);
        kernels->to_palettes(recipe, w->poses, skeleton->float_count, w->matrices,
                             p->palettes + next * recipe->matrix_count);
    }
    for (; next < end; next++) {
        sinew_affine *matrices = (void *)w->matrices;
        blend(p, next, w, w->poses);
        kernels->to_model((const void *)w->poses, recipe->parents, recipe->joint_count, matrices);
        kernels->bind(matrices, recipe->joints, recipe->inverse_binds, recipe->matrix_count,
                      p->palettes + next * recipe->matrix_count);
    }
}

void sinew_crowd_pose(sinew_crowd *crowd, const sinew_character *characters, uint32_t count,
                      uint32_t detail, sinew_affine *palettes, float *channels)
{
    const palette_recipe *recipe =
        &crowd->model->recipes[SINEW_MIN(detail, SINEW_DETAIL_LEVELS - 1)];
    run(crowd, pose_job, &(posing){crowd, recipe, characters, count, palettes, channels}, count,
        POSED_PER_JOB);
}

typedef struct deforming {
    const sinew_model *model;
    const sinew_affine *palettes;
    const float *channels;
    uint32_t count, per_job;
    sinew_deform_options options;
    float *vertices;
    workspace *workspaces;
} deforming;

static void deform_job(void *data, uint32_t index, uint32_t worker)
{
    const deforming *d = data;
    const sinew_model_info *info = &d->model->info;
    size_t first = (size_t)index * d->per_job;
    for (size_t i = first; i < d->count && i < first + d->per_job; i++) {
        float dropped = sinew_model_deform_unfenced(
            d->model, d->palettes + i * info->matrix_count,
            d->channels ? d->channels + i * info->counts.channels : NULL, &d->options,
            d->vertices + i * info->padded_vertex_count * d->options.layout);
        if (dropped > d->workspaces[worker].dropped)
            d->workspaces[worker].dropped = dropped;
    }
    sinew_model_fence(d->model, &d->options);
}

float sinew_crowd_deform(sinew_crowd *crowd, const sinew_affine *palettes, const float *channels,
                         uint32_t count, const sinew_deform_options *options, float *vertices)
{
    uint32_t per_job = VERTICES_PER_JOB / (crowd->model->info.padded_vertex_count + 1) + 1;
    deforming d = {crowd->model, palettes,         channels,
                   count,        per_job,          sinew_deform_defaults(),
                   vertices,     crowd->workspaces};
    sinew_adopt(&d.options, options);
    run(crowd, deform_job, &d, count, per_job);
    float dropped = 0;
    for (workspace *w = crowd->workspaces; w < crowd->workspaces + crowd->workers.worker_count;
         w++) {
        dropped = SINEW_MAX(dropped, w->dropped);
        w->dropped = 0;
    }
    return dropped;
}
