/* An action on the upper body, while the legs go on walking.
 *     upper_body assets/demo.glb examples/graphs/upper_body.json */
#include "character.h"

static void play_and_tell(character *c, int frames)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(c->model);
    sinew_affine joints[64];
    character_play(c, frames);
    sinew_pose_to_model(c->pose, 64, joints);
    uint32_t hand = sinew_skeleton_find_joint(skeleton, "RightHand"),
             foot = sinew_skeleton_find_joint(skeleton, "RightFoot");
    if (hand < 64 && foot < 64)
        printf("hand %.2f m up, foot %.2f m ahead\n", joints[hand].m[1][3], joints[foot].m[2][3]);
}

int main(int argc, char **argv)
{
    character c = character_open(argc, argv);
    play_and_tell(&c, 60);

    sinew_request wave = sinew_request_defaults();
    wave.clip = sinew_model_find_clip(c.model, "wave");
    sinew_runner_enqueue(c.runner, c.state, sinew_graph_find_node(c.graph, "actions"), &wave);
    play_and_tell(&c, 60);
    play_and_tell(&c, 120); /* it has faded out by itself */
    character_close(&c);
}
