/* One hand reaches for a point, and the head looks at it.
 *     reach_and_look assets/demo.glb */
#include "figure.h"

int main(int argc, char **argv)
{
    figure f = figure_open(argc, argv);
    figure_sample(&f, "idle", 0);

    sinew_two_bone reach = sinew_two_bone_defaults();
    reach.limb = figure_limb(&f, "RightHand");
    reach.target = (sinew_vec3){-0.2f, 1.2f, 0.3f};
    reach.pole = (sinew_vec3){-1, 0.5f, 0};
    reach.has_pole = true;
    sinew_ik_two_bone(f.pose, f.matrices, &reach);
    figure_print(&f, "hand", reach.limb.end);

    sinew_aim look = sinew_aim_defaults();
    look.root = figure_joint(&f, "Neck");
    look.joint = figure_joint(&f, "Head");
    look.up = (sinew_vec3){0, 1, 0};
    look.target = reach.target;
    printf("The gaze misses by %.3f radians\n", sinew_ik_aim(f.pose, &look));
    figure_close(&f);
}
