/* Standing with one foot on a step, and the other in a dip.
 *     stairs assets/demo.glb */
#include "figure.h"

/* A game casts a ray here. */
static void find_ground(void *user, uint32_t foot, sinew_vec3 ankle, sinew_ground *ground)
{
    (void)user, (void)foot;
    ground->height = ankle.x > 0 ? 0.15f : -0.1f;
}

int main(int argc, char **argv)
{
    figure f = figure_open(argc, argv);
    const sinew_limb legs[] = {figure_limb(&f, "LeftFoot"), figure_limb(&f, "RightFoot")};
    sinew_feet feet = sinew_feet_defaults();
    feet.legs = legs;
    feet.leg_count = 2;
    feet.find_ground = find_ground;

    figure_sample(&f, "idle", 0);
    figure_print(&f, "left before", legs[0].end);
    figure_print(&f, "right before", legs[1].end);
    sinew_ik_feet(f.pose, &feet);
    figure_print(&f, "left after", legs[0].end);
    figure_print(&f, "right after", legs[1].end);
    figure_close(&f);
}
