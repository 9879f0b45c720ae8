/* A small character whose every pose can be worked out by hand.
 *
 *     1---3---5   y = 0.5      Bones: "shoulder" at the origin, "elbow" at x = 1.
 *     | / | / |                Vertices 0 and 1 follow the shoulder, 4 and 5 the elbow, and 2 and 3
 *     0---2---4   y = 0        each by half. All face +Z. The morph "bulge" moves 3 by +1 in Z.
 *   x 0   1   2
 *
 * Part 1 is a rigid triangle (0,0,0) (1,0,0) (0,1,0) on the plain joint "hand", at x = 2.
 * Clip 0, "bend", turns the elbow 90 degrees about Z in one second.
 * Clip 1, "swell", takes "bulge" from 0 to 1 in half a second. */
#ifndef SINEW_TESTS_ARM_H
#define SINEW_TESTS_ARM_H

#include "support/bed.h"

sinew_scene *arm_scene(test_bed *bed);
sinew_model *arm_model(test_bed *bed);

/* Shorthands for building others. Each fails the test if the builder refuses. */
uint32_t add_bone(test_bed *bed, sinew_scene *scene, const char *name, uint32_t parent,
                  sinew_vec3 at);
uint32_t add_placed_mesh(test_bed *bed, sinew_scene *scene, const sinew_geometry *mesh,
                         uint32_t joint, uint32_t skin);
uint32_t add_named_clip(test_bed *bed, sinew_scene *scene, const char *name,
                        const sinew_track *tracks, uint32_t count);
sinew_track keyed_track(sinew_property property, uint32_t target, sinew_interpolation interpolation,
                        uint32_t key_count, const float *times, const float *values);
/* The rigid triangle, with no normals. */
sinew_geometry one_triangle(void);

/* Compiles the scene and destroys it. */
sinew_model *finish_scene(test_bed *bed, sinew_scene *scene);

#endif
