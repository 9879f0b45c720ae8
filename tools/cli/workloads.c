#include "workloads.h"

#include "store_floor.h"

#include <math.h>
#include <stdlib.h>

enum { SKINNED_CHARACTERS = 256, CHARACTERS_PER_JOB = 16, VERTEX_BYTES = 24 };
#define MOST_OUTPUT_BYTES 1e9
#define SECONDS_TO_RUN 1.5

/* What each worker needs for itself. */
typedef struct scratch {
    sinew_pose *pose;
    sinew_affine *matrices;
} scratch;

typedef struct crowd {
    const subject *s;
    uint32_t count, skinned_count;
    uint32_t frame; /* at 60 Hz */
    scratch *scratches;
    sinew_affine *palettes; /* for each character */
    float *no_morphs;
    char *vertices; /* for each skinned character */
    size_t character_bytes;
} crowd;

static sinew_affine *palette_of(const crowd *c, uint32_t character)
{
    return c->palettes + (size_t)(character % c->count) * c->s->info->matrix_count;
}

static void pose_character(const crowd *c, uint32_t character, const scratch *own)
{
    const sinew_model_info *info = c->s->info;
    if (info->counts.clips > 0) {
        const sinew_clip *clip = sinew_model_clip(c->s->model, character % info->counts.clips);
        double period = sinew_clip_describe(clip)->period;
        double turns = 0.6180339887 * character + (period > 0 ? c->frame / (60 * period) : 0);
        sinew_clip_sample(clip, (float)((turns - floor(turns)) * period), own->pose);
    }
    sinew_pose_to_model(own->pose,
                        info->vertex_count ? info->needed_joint_count : info->counts.joints,
                        own->matrices);
    sinew_model_palette(c->s->model, own->matrices, palette_of(c, character));
}

static void pose_job(void *data, uint32_t index, uint32_t worker)
{
    const crowd *c = data;
    for (uint32_t i = index * CHARACTERS_PER_JOB; i < c->count && i / CHARACTERS_PER_JOB == index;
         i++)
        pose_character(c, i, &c->scratches[worker]);
}

static void skin(const crowd *c, uint32_t character, uint32_t output, bool streaming)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.skinning = SINEW_SKINNING_LINEAR;
    options.streaming = streaming;
    sinew_model_deform(c->s->model, palette_of(c, character), c->no_morphs, &options,
                       (void *)(c->vertices + output * c->character_bytes));
}

static void skin_job(void *data, uint32_t index, uint32_t worker)
{
    (void)worker;
    skin(data, index, index, true);
}

static void hot_skin_job(void *data, uint32_t index, uint32_t worker)
{
    skin(data, index, worker, false);
}

static void store_job(void *data, uint32_t index, uint32_t worker)
{
    const crowd *c = data;
    (void)worker;
    stream_to_memory(c->vertices + index * c->character_bytes, c->character_bytes);
}

static void time_round(app *a, sinew_job *job, crowd *c, uint32_t jobs, double units, double *best)
{
    double start = seconds_now();
    a->workers.run(a->workers.user, job, c, jobs);
    double each = 1e9 * (seconds_now() - start) / units;
    *best = *best > 0 ? fmin(*best, each) : each;
}

/* The workloads take turns, so that a busy moment on the machine falls on all of them alike. */
static void time_rounds(app *a, crowd *c, timings *t)
{
    const sinew_model_info *info = c->s->info;
    double vertices = (double)c->skinned_count * info->vertex_count;
    double written = (double)c->skinned_count * info->padded_vertex_count;
    double start = seconds_now();
    for (; c->frame < 3 || seconds_now() - start < SECONDS_TO_RUN; c->frame++) {
        time_round(a, pose_job, c, (c->count - 1) / CHARACTERS_PER_JOB + 1, c->count,
                   &t->pose_per_character);
        if (info->vertex_count == 0)
            continue;
        time_round(a, store_job, c, c->skinned_count, written, &t->store_floor_per_vertex);
        time_round(a, skin_job, c, c->skinned_count, vertices, &t->skin_per_vertex);
        time_round(a, hot_skin_job, c, c->skinned_count, vertices, &t->hot_skin_per_vertex);
    }
}

static bool allocate(app *a, crowd *c)
{
    const sinew_model_info *info = c->s->info;
    uint32_t workers = a->workers.worker_count;
    c->character_bytes = (size_t)info->padded_vertex_count * VERTEX_BYTES;
    c->skinned_count = (uint32_t)fmax(
        1, fmin(SKINNED_CHARACTERS, MOST_OUTPUT_BYTES / (double)(c->character_bytes + 1)));
    size_t output_bytes =
        (c->skinned_count > workers ? c->skinned_count : workers) * c->character_bytes + 64;

    c->vertices = aligned_alloc(64, output_bytes);
    c->palettes = calloc((size_t)c->count * info->matrix_count + 1, sizeof *c->palettes);
    c->no_morphs = calloc(info->counts.channels + 1, sizeof *c->no_morphs);
    c->scratches = calloc(workers, sizeof *c->scratches);
    bool ok = c->vertices && c->palettes && c->no_morphs && c->scratches;
    for (uint32_t i = 0; ok && i < workers; i++) {
        c->scratches[i].pose = sinew_pose_create(a->context, sinew_model_skeleton(c->s->model));
        c->scratches[i].matrices = calloc(info->counts.joints + 1, sizeof(sinew_affine));
        ok = c->scratches[i].pose && c->scratches[i].matrices;
    }
    return ok;
}

bool time_workloads(app *a, const subject *s, uint32_t count, timings *result)
{
    crowd c = {.s = s, .count = count};
    bool ok = allocate(a, &c);
    *result = (timings){.skinned_characters = c.skinned_count};
    if (ok)
        time_rounds(a, &c, result);
    else
        app_out_of_memory(a);

    for (uint32_t i = 0; c.scratches && i < a->workers.worker_count; i++) {
        sinew_pose_destroy(c.scratches[i].pose);
        free(c.scratches[i].matrices);
    }
    free(c.scratches);
    free(c.no_morphs);
    free(c.palettes);
    free(c.vertices);
    return ok;
}
