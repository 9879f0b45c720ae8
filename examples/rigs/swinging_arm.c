/* An arm on springs trails when the character sets off, and settles when it stops.
 *     swinging_arm assets/demo.glb */
#include "figure.h"

int main(int argc, char **argv)
{
    figure f = figure_open(argc, argv);
    const sinew_limb arm = figure_limb(&f, "RightHand");
    const sinew_spring loose[] = {sinew_spring_for(f.skeleton, arm.root),
                                  sinew_spring_for(f.skeleton, arm.middle)};
    /* NULL would take those of a VRM. */
    sinew_springs *springs =
        sinew_springs_create(f.context, f.model, &(sinew_spring_set){loose, .spring_count = 2});
    figure_require(&f, springs != NULL);
    void *state = malloc(sinew_springs_state_bytes(springs));
    sinew_springs_reset(springs, state);

    sinew_affine place = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    for (int frame = 0; frame <= 200; frame++) {
        place.m[2][3] += frame > 0 && frame <= 50 ? 0.03f : 0;
        figure_sample(&f, "idle", 0);
        sinew_springs_update(springs, state, f.matrices, &place, 0.01);
        sinew_springs_apply(springs, state, 1, f.pose);
        if (frame == 0 || frame == 50 || frame == 200)
            figure_print(&f, frame == 0 ? "at first" : frame == 50 ? "moving" : "at last", arm.end);
    }
    free(state);
    sinew_springs_destroy(springs);
    figure_close(&f);
}
