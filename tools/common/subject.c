#include "subject.h"

#include <stdlib.h>

bool subject_adopt(sinew_context *context, subject *s, sinew_model *model, sinew_bake *bake)
{
    s->own_model = model;
    s->bake = bake;
    s->model = bake ? sinew_bake_describe(bake)->model : model;
    s->info = sinew_model_describe(s->model);
    s->clip_count = bake ? sinew_bake_describe(bake)->clip_count : s->info->counts.clips;
    s->pose = sinew_pose_create(context, sinew_model_skeleton(s->model));
    s->matrices = calloc(s->info->counts.joints + 1, sizeof *s->matrices);
    s->palette = calloc(s->info->matrix_count + 1, sizeof *s->palette);
    s->vertices = calloc(s->info->padded_vertex_count + 1, SINEW_LAYOUT_TANGENT * sizeof(float));
    return s->pose && s->matrices && s->palette && s->vertices;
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
    return s->bake ? *sinew_bake_clip(s->bake, clip)->clip
                   : *sinew_clip_describe(sinew_model_clip(s->model, clip));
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
                          options->layout, s->vertices);
        return;
    }
    subject_pose(s, clip, seconds);
    sinew_model_deform(s->model, s->palette, sinew_pose_channels(s->pose), options, s->vertices);
}
