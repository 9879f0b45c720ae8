/* The arm, with one of everything that glTF cannot say directly. */
#ifndef SINEW_TESTS_ODDITIES_H
#define SINEW_TESTS_ODDITIES_H

#include "support/arm.h"

/* Adds to the arm:
 * - a second root bone, also named "elbow", and a bone "tip" that is in no skin;
 * - part 2, on the shoulder like the sleeve, whose skin spans both roots and lists a joint twice,
 *   with mixed skinning, a vertex with no weight, and two morphs, "a" and "b", that are frames;
 * - a material with a PCX image on a UV set that its mesh lacks;
 * - the channel "heat", which is no morph weight;
 * - clip 2, "odd": a 720 degree Euler spin of the shoulder with keys beyond both ends, "a" stepped,
 *   "b" cubic at other times, "heat" rising to 8; it loops, ends at 1, wraps at 1.5, has an event;
 * - clip 3, "empty", with no tracks. */
sinew_scene *odd_scene(test_bed *bed);

#endif
