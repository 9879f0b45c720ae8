#include "compile/figure.h"

figure *sinew_figures_create(sinew_arena *arena, const sinew_model *model, sinew_layout layout,
                             uint32_t count)
{
    const sinew_model_info *info = &model->info;
    figure *figures = SINEW_NEW(arena, figure, count);
    for (uint32_t i = 0; figures && i < count; i++) {
        figure *f = &figures[i];
        *f = (figure){
            .model = model,
            .matrices = SINEW_NEW(arena, sinew_affine, info->counts.joints),
            .palette = SINEW_NEW(arena, sinew_affine, info->matrix_count),
            .vertices = sinew_arena_take(arena, info->padded_vertex_count, layout * sizeof(float)),
        };
        if (!sinew_pose_place(arena, model->skeleton, &f->pose) || !f->matrices || !f->palette ||
            !f->vertices)
            return NULL;
    }
    return figures;
}

void sinew_figure_pose(figure *f, const sinew_clip *clip, float seconds)
{
    if (clip)
        sinew_clip_sample(clip, seconds, &f->pose);
    else
        sinew_pose_reset(&f->pose);
    sinew_pose_to_model(&f->pose, UINT32_MAX, f->matrices);
    sinew_model_palette(f->model, f->matrices, f->palette);
}

void sinew_figure_play(figure *f, const sinew_clip *clip, float seconds, sinew_layout layout)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = layout;
    options.normals = SINEW_NORMALS_EXACT;
    sinew_figure_pose(f, clip, seconds);
    sinew_model_deform(f->model, f->palette, f->pose.channels, &options, f->vertices);
}
