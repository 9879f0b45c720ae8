/* Play one rig's clip on another, frame by frame, with planted feet. Give MOTION CHARACTER. */
#include <sinew/assets.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    sinew_context *context = sinew_context_create(NULL);
    sinew_model *motion = argc == 3 ? sinew_model_load(context, argv[1], NULL) : NULL;
    sinew_model *character = motion ? sinew_model_load(context, argv[2], NULL) : NULL;
    sinew_retarget *retarget =
        character ? sinew_retarget_create(context, motion, character, NULL) : NULL;
    if (!retarget || !sinew_model_clip(motion, 0)) {
        fprintf(stderr, "Give a motion and a character. %s\n", sinew_context_error(context));
        return 1;
    }
    sinew_pose *source = sinew_pose_create(context, sinew_model_skeleton(motion));
    sinew_pose *target = sinew_pose_create(context, sinew_model_skeleton(character));
    sinew_footing footing = {{0}};

    for (int frame = 0; frame <= 60; frame++) { /* nothing in here allocates */
        sinew_clip_sample(sinew_model_clip(motion, 0), (float)frame / 60, source);
        sinew_retarget_pose(retarget, source, target);
        sinew_retarget_plant(retarget, source, 1.0f / 60, &footing, target);
    }
    const sinew_vec3 at = sinew_pose_joint(target, 0).translation;
    printf("After a second the first joint is at %.2f %.2f %.2f\n", at.x, at.y, at.z);

    sinew_pose_destroy(target);
    sinew_pose_destroy(source);
    sinew_retarget_destroy(retarget);
    sinew_model_destroy(character);
    sinew_model_destroy(motion);
    sinew_context_destroy(context);
}
