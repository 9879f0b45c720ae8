#include "graph/travel.h"

/* Whole turns are dropped past this, which keeps the trigonometry precise. */
#define MOST_RADIANS 1e4

static double limit_turn(double turn)
{
    return fabs(turn) < MOST_RADIANS ? turn : double_is_finite(turn) ? fmod(turn, 2 * SINEW_PI) : 0;
}

ground_frame sinew_frame_then(ground_frame first, ground_frame second)
{
    double sine = 0, cosine = 1;
    if (first.turn != 0)
        sinew_sin_cos(limit_turn(first.turn), &sine, &cosine);
    return (ground_frame){first.x + cosine * second.x + sine * second.z, first.y + second.y,
                          first.z + cosine * second.z - sine * second.x,
                          limit_turn(first.turn + second.turn)};
}

ground_frame sinew_frame_invert(ground_frame frame)
{
    return sinew_frame_then((ground_frame){.turn = -frame.turn},
                            (ground_frame){-frame.x, -frame.y, -frame.z, 0});
}

ground_frame sinew_frame_repeat(ground_frame frame, int64_t times)
{
    ground_frame total = {0};
    frame = times < 0 ? sinew_frame_invert(frame) : frame;
    for (; times != 0; times /= 2, frame = sinew_frame_then(frame, frame))
        if (times % 2 != 0)
            total = sinew_frame_then(total, frame);
    return total;
}

sinew_travel sinew_travel_then(sinew_travel first, sinew_travel second)
{
    return travel_of_frame(sinew_frame_then(frame_of_travel(first), frame_of_travel(second)));
}

sinew_travel sinew_travel_invert(sinew_travel travel)
{
    return travel_of_frame(sinew_frame_invert(frame_of_travel(travel)));
}

sinew_affine sinew_travel_to_affine(sinew_travel travel)
{
    sinew_quat turn = sinew_quat_from_axis((sinew_vec3){0, 1, 0}, limit_turn(travel.turn));
    return sinew_affine_from_transform(&(sinew_transform){travel.move, turn, {1, 1, 1}});
}
