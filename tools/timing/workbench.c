#include "workbench.h"

#include "aligned.h"

#include <math.h>
#include <stdlib.h>

enum { SKINNED_CHARACTERS = 256 };
#define MOST_OUTPUT_BYTES 1e9

static void run_in_turn(void *user, sinew_job *job, void *data, uint32_t count)
{
    (void)user;
    for (uint32_t i = 0; i < count; i++)
        job(data, i, 0);
}

/* Turns on the first two targets of the first mesh that has any. */
static bool prepare_morphs(workbench *w)
{
    for (uint32_t i = 0; i < w->info->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(w->model, i);
        uint32_t targets = sinew_mesh_describe(sinew_model_mesh(w->model, part->mesh))->morph_count;
        if (targets == 0)
            continue;
        w->two_morphs = calloc(w->info->counts.channels, sizeof(float));
        for (uint32_t k = 0; w->two_morphs && k < targets && k < 2; k++)
            w->two_morphs[part->first_channel + k] = 0.5f;
        return w->two_morphs != NULL;
    }
    return true;
}

static bool prepare_copies(workbench *w)
{
    sinew_context *quiet = sinew_context_create(NULL); /* nobody looks at these tangents */
    w->copies = calloc(w->info->counts.meshes + 1, sizeof *w->copies);
    bool ok = quiet && w->copies;
    for (uint32_t i = 0; ok && i < w->info->counts.meshes; i++) {
        const sinew_mesh *mesh = sinew_model_mesh(w->model, i);
        w->copies[i].plan = sinew_mesh_plan_tangents(quiet, mesh);
        ok = loose_mesh_make(mesh, &w->copies[i].loose);
    }
    sinew_context_destroy(quiet);
    return ok;
}

static bool prepare_skinning(workbench *w)
{
    size_t crowd_bytes = floats_per_character(w, SINEW_LAYOUT_NORMAL) * sizeof(float);
    size_t hot_bytes = floats_per_character(w, SINEW_LAYOUT_TANGENT) * sizeof(float);
    w->skinned_count =
        (uint32_t)fmax(1, fmin(SKINNED_CHARACTERS, MOST_OUTPUT_BYTES / (double)(crowd_bytes + 1)));
    crowd_bytes *= w->skinned_count;
    hot_bytes *= w->workers.worker_count;
    w->vertices =
        allocate_lines(crowd_bytes > hot_bytes ? crowd_bytes : hot_bytes, &w->vertex_block);
    w->no_morphs = calloc((size_t)w->skinned_count * w->info->counts.channels + 1, sizeof(float));
    return w->vertices && w->no_morphs && prepare_morphs(w) && prepare_copies(w);
}

static bool prepare_posing(workbench *w)
{
    size_t posed = w->count > w->skinned_count ? w->count : w->skinned_count;
    w->crowd = sinew_crowd_create(w->context, w->model);
    w->characters = calloc(posed + HOT_POSES, sizeof *w->characters);
    w->layers = calloc(posed + HOT_POSES, sizeof *w->layers);
    w->palettes =
        allocate_lines(posed * w->info->matrix_count * sizeof *w->palettes, &w->palette_block);
    w->scratches = calloc(w->workers.worker_count, sizeof *w->scratches);
    bool ok = w->crowd && w->characters && w->layers && w->palettes && w->scratches;
    for (uint32_t i = 0; ok && i < w->workers.worker_count; i++) {
        w->scratches[i].pose = sinew_pose_create(w->context, sinew_model_skeleton(w->model));
        w->scratches[i].matrices = calloc(w->info->counts.joints + 1, sizeof(sinew_affine));
        ok = w->scratches[i].pose && w->scratches[i].matrices;
    }
    return ok;
}

workbench *workbench_create(sinew_context *context, sinew_workers workers, const sinew_model *model,
                            uint32_t characters)
{
    workbench *w = malloc(sizeof *w);
    if (!w)
        return NULL;
    *w = (workbench){context, model, sinew_model_describe(model),
                     workers.run ? workers : (sinew_workers){run_in_turn, 1}, .count = characters};
    if (!prepare_skinning(w) || !prepare_posing(w)) {
        workbench_destroy(w);
        return NULL;
    }
    cast_crowd(w, w->skinned_count);
    sinew_crowd_pose(w->crowd, w->characters, w->skinned_count, 0, w->palettes, NULL);
    return w;
}

void workbench_destroy(workbench *w)
{
    if (!w)
        return;
    for (uint32_t i = 0; w->scratches && i < w->workers.worker_count; i++) {
        sinew_pose_destroy(w->scratches[i].pose);
        free(w->scratches[i].matrices);
    }
    for (uint32_t i = 0; w->copies && i < w->info->counts.meshes; i++) {
        sinew_tangent_plan_destroy(w->copies[i].plan);
        loose_mesh_free(&w->copies[i].loose);
    }
    free(w->copies);
    free(w->scratches);
    free(w->palette_block);
    free(w->layers);
    free(w->characters);
    sinew_crowd_destroy(w->crowd);
    free(w->two_morphs);
    free(w->no_morphs);
    free(w->vertex_block);
    free(w);
}
