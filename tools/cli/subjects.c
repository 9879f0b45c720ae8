#include "subject.h"

#include "clips.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Takes one of the two. Neither means that making it failed. */
static bool adopt(app *a, subject *s, sinew_model *model, sinew_bake *bake)
{
    s->own_model = model;
    s->bake = bake;
    s->model = bake ? sinew_bake_describe(bake)->model : model;
    if (s->model)
        s->pose = sinew_pose_create(a->context, sinew_model_skeleton(s->model));
    if (!s->pose) {
        app_fail(a);
        return false;
    }
    s->info = sinew_model_describe(s->model);
    s->clip_count = bake ? sinew_bake_describe(bake)->clip_count : s->info->counts.clips;
    s->matrices = calloc(s->info->counts.joints + 1, sizeof *s->matrices);
    s->palette = calloc(s->info->matrix_count + 1, sizeof *s->palette);
    s->vertices = calloc(s->info->padded_vertex_count + 1, SINEW_LAYOUT_TANGENT * sizeof(float));
    if (!s->matrices || !s->palette || !s->vertices) {
        app_out_of_memory(a);
        return false;
    }
    return true;
}

bool subject_open(app *a, const char *path, subject *s)
{
    *s = (subject){.path = path};
    if (is_folder(path))
        return adopt(a, s, NULL, sinew_bake_load(a->context, path));
    sinew_model *model = app_load_model(a, path);
    return model && adopt(a, s, model, NULL);
}

bool subject_replace(app *a, subject *s, sinew_model *model, sinew_bake *bake)
{
    subject_close(s);
    *s = (subject){.path = s->path};
    return adopt(a, s, model, bake);
}

bool subject_open_model(app *a, const char *path, subject *s)
{
    if (!is_folder(path))
        return subject_open(a, path, s);
    *s = (subject){0};
    app_refuse(a, "%s: it is a folder, and this command needs a model's file", path);
    return false;
}

void subject_close(subject *s)
{
    free(s->vertices);
    free(s->palette);
    free(s->matrices);
    sinew_pose_destroy(s->pose);
    sinew_model_destroy(s->own_model);
    sinew_bake_destroy(s->bake);
}

sinew_clip_info subject_clip(const subject *s, uint32_t clip)
{
    return s->bake ? sinew_bake_clip(s->bake, clip)->clip
                   : *sinew_clip_describe(sinew_model_clip(s->model, clip));
}

static const char *name_clip(const void *s, uint32_t clip)
{
    return subject_clip(s, clip).name;
}

bool subject_find_clip(app *a, const subject *s, const char *word, uint32_t *clip)
{
    return find_clip(a, &(clip_list){s->path, s->clip_count, name_clip, s}, word, clip);
}

uint32_t *subject_find_clips(app *a, const subject *s, word_list words, uint32_t *count)
{
    return find_clips(a, &(clip_list){s->path, s->clip_count, name_clip, s}, words, count);
}

void subject_pose(subject *s, uint32_t clip, float seconds)
{
    if (clip == SINEW_NONE)
        sinew_pose_reset(s->pose);
    else
        sinew_clip_sample(sinew_model_clip(s->model, clip), seconds, s->pose);
    sinew_pose_to_model(s->pose, s->info->counts.joints, s->matrices);
    sinew_model_palette(s->model, s->matrices, s->palette);
}

void subject_play(subject *s, uint32_t clip, float seconds, const sinew_deform_options *options)
{
    if (s->bake) {
        sinew_bake_deform(s->bake, clip == SINEW_NONE ? NULL : &(sinew_vat_moment){clip, seconds},
                          options ? options->layout : SINEW_LAYOUT_NORMAL, s->vertices);
        return;
    }
    subject_pose(s, clip, seconds);
    sinew_model_deform(s->model, s->palette, sinew_pose_channels(s->pose), options, s->vertices);
}
