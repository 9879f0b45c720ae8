/* A character that can be read off a picture: a black post, 2 high, at the origin, and a red ball.
 *
 * The ball is on the joint "ball", at (0.5, 1) at rest, which hangs from "elbow" and that from
 * "post". Its material is orange, and its texture takes out the green.
 *     "slide" takes it from (0.5, 1) to (1.5, 1) in two seconds, with the event "halfway".
 *     "lift" takes it from (0.5, 1) to (0.5, 2) in one.
 *     The morph "swell" doubles its width and height. */
#ifndef SINEW_TESTS_BEACON_H
#define SINEW_TESTS_BEACON_H

#include "desk.h"

/* `slide_to` is 1.5 in the above. Without `mesh` it is a motion file, whose clips are "its slide"
 * and "its lift". */
void write_beacon(test_bed *bed, const char *name, float slide_to, bool mesh);

/* The pixels of some kind, and where they are. */
typedef struct patch {
    int count;
    sinew_vec2 middle;
    area box;
} patch;

typedef bool color_test(int red, int green, int blue);
patch find_patch(sinew_pixels picture, color_test *is_wanted);
color_test is_red, is_black;

/* Whether the ball is seen there, for a camera at the angles that the window starts with. */
bool is_ball_at(sinew_pixels picture, double x, double y);

/* The share of the pixels that differ by more than 8 in a channel; 1 for another size. */
double share_changed(sinew_pixels a, sinew_pixels b);

#endif
