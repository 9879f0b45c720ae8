/* Asking whether an edit has left a character's motion as it was. */
#ifndef SINEW_TESTS_EDIT_ALIKE_H
#define SINEW_TESTS_EDIT_ALIKE_H

#include "support/oddities.h"

/* The odd arm, with a rest transform on the elbow and three more clips that drive all of it: by
 * cubic, stepped and separate Bezier keys. */
sinew_scene *keyed_scene(test_bed *bed);

/* The furthest that a vertex of one is from the other's, at rest and in every clip. */
float largest_distance(test_bed *bed, const sinew_scene *a, const sinew_scene *b);

/* Saves it as .glb, and loads that. */
sinew_scene *through_gltf(test_bed *bed, const sinew_scene *scene,
                          const sinew_save_options *options);

uint32_t joint_named(const sinew_scene *scene, const char *name);

#endif
