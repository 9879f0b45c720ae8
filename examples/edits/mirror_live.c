/* Wave with the other hand. */
#include <sinew/assets.h>
#include <stdio.h>
#include <stdlib.h>

static void print_higher_hand(const sinew_model *model, const sinew_pose *pose,
                              sinew_affine *joints)
{
    const uint32_t left = sinew_skeleton_find_joint(sinew_model_skeleton(model), "LeftHand");
    const uint32_t right = sinew_skeleton_find_joint(sinew_model_skeleton(model), "RightHand");
    sinew_pose_to_model(pose, sinew_model_describe(model)->counts.joints, joints);
    if (left != SINEW_NONE && right != SINEW_NONE)
        puts(joints[left].m[1][3] > joints[right].m[1][3] ? "left" : "right");
}

int main(int argc, char **argv)
{
    sinew_context *context = sinew_context_create(NULL);
    sinew_model *model = sinew_model_load(context, argc > 1 ? argv[1] : "assets/demo.glb", NULL);
    sinew_mirror *mirror = model ? sinew_mirror_create(context, model, NULL) : NULL;
    const sinew_clip *wave =
        mirror ? sinew_model_clip(model, sinew_model_find_clip(model, "wave")) : NULL;
    if (!wave) {
        fprintf(stderr, "%s\n", mirror ? "it has no clip \"wave\"" : sinew_context_error(context));
        return 1;
    }
    sinew_pose *pose = sinew_pose_create(context, sinew_model_skeleton(model));
    sinew_affine *joints = calloc(sinew_model_describe(model)->counts.joints, sizeof *joints);

    sinew_clip_sample(wave, 1, pose);
    print_higher_hand(model, pose, joints);
    sinew_mirror_pose(mirror, pose, pose);
    print_higher_hand(model, pose, joints);

    free(joints);
    sinew_pose_destroy(pose);
    sinew_mirror_destroy(mirror);
    sinew_model_destroy(model);
    sinew_context_destroy(context);
}
