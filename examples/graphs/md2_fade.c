/* Cross-fades an MD2 model from its first clip to its second, with two players and no graph. Its
 * frames are morph targets, so they blend like any other channel.
 *     md2_fade MODEL.md2 */
#include <sinew/assets.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    sinew_context *context = sinew_context_create(NULL);
    sinew_model *model = sinew_model_load(context, argc > 1 ? argv[1] : "tris.md2", NULL);
    if (!model || !sinew_model_clip(model, 1)) {
        fprintf(stderr, "%s\n", model ? "it needs two clips" : sinew_context_error(context));
        return 1;
    }
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    sinew_player players[2];
    sinew_pose *poses[2];
    for (uint32_t i = 0; i < 2; i++) {
        players[i] = sinew_player_start(model, i, SINEW_PLAY_LOOP, 1);
        poses[i] = sinew_pose_create(context, skeleton);
    }
    for (int frame = 0; frame <= 4; frame++) {
        for (uint32_t i = 0; i < 2; i++) {
            sinew_layer now = sinew_player_locate(model, &players[i]).layer;
            sinew_clip_sample(sinew_model_clip(model, now.clip), now.seconds, poses[i]);
            sinew_player_advance(model, &players[i], 0.025, NULL);
        }
        sinew_pose_lerp(poses[0], poses[1], (float)frame / 4, NULL, poses[0]);

        /* These are the channels that sinew_model_deform takes. */
        const float *weights = sinew_pose_channels(poses[0]);
        for (uint32_t i = 0; i < sinew_skeleton_channel_count(skeleton); i++)
            if (weights[i] > 0.001f)
                printf("%s %.2f  ", sinew_skeleton_channel(skeleton, i)->name, weights[i]);
        putchar('\n');
    }
    sinew_pose_destroy(poses[0]);
    sinew_pose_destroy(poses[1]);
    sinew_model_destroy(model);
    sinew_context_destroy(context);
}
