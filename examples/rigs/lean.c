/* A point beyond the arm's reach, which the stiff back helps it to.
 *     lean assets/demo.glb */
#include "figure.h"

int main(int argc, char **argv)
{
    figure f = figure_open(argc, argv);
    const sinew_limb arm = figure_limb(&f, "RightHand");
    const sinew_joint_limit limits[] = {
        {figure_joint(&f, "Spine"), {0, 1, 0}, -0.2f, 0.2f, 0.3f},
        {figure_joint(&f, "Chest"), {0, 1, 0}, -0.2f, 0.2f, 0.3f},
        {figure_joint(&f, "RightShoulder"), {1, 0, 0}, 0, 0, 0.2f},
        {arm.middle, arm.hinge, 0, 2.4f, 0},
    };
    sinew_chain chain = sinew_chain_defaults();
    chain.root = limits[0].joint;
    chain.end = arm.end;
    chain.target = (sinew_vec3){-0.2f, 1.1f, 0.5f};
    chain.limits = limits;
    chain.limit_count = 4;
    figure_sample(&f, "idle", 0);
    sinew_ik_chain(f.pose, &chain);
    figure_print(&f, "hand", arm.end);
    figure_close(&f);
}
