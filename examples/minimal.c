/* Load a character, play its first clip, and get the deformed vertices. */
#include <sinew/assets.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    sinew_context *context = sinew_context_create(NULL);
    sinew_model *model = sinew_model_load(context, argc > 1 ? argv[1] : "assets/demo.glb", NULL);
    if (!model || !sinew_model_clip(model, 0)) {
        fprintf(stderr, "%s\n", model ? "it has no clips" : sinew_context_error(context));
        return 1;
    }
    const sinew_model_info *info = sinew_model_describe(model);
    sinew_pose *pose = sinew_pose_create(context, sinew_model_skeleton(model));
    sinew_affine *joints = calloc(info->counts.joints, sizeof *joints);
    sinew_affine *palette = calloc(info->matrix_count, sizeof *palette);
    float *vertices = calloc(info->padded_vertex_count + 1, SINEW_LAYOUT_NORMAL * sizeof(float));

    for (int frame = 0; frame < 60; frame++) { /* nothing in here allocates */
        sinew_clip_sample(sinew_model_clip(model, 0), (float)frame / 60, pose);
        sinew_pose_to_model(pose, info->needed_joint_count, joints);
        sinew_model_palette(model, joints, palette);
        sinew_model_deform(model, palette, sinew_pose_channels(pose), NULL, vertices);
        printf("%g %g %g\n", vertices[0], vertices[1], vertices[2]); /* then a normal, and so on */
    }
    free(vertices), free(palette), free(joints);
    sinew_pose_destroy(pose);
    sinew_model_destroy(model);
    sinew_context_destroy(context);
}
