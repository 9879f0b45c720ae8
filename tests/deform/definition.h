/* Random meshes and poses, and the deformed vertex by its definition. */
#ifndef SINEW_TESTS_DEFINITION_H
#define SINEW_TESTS_DEFINITION_H

#include "support/bed.h"

enum { MORPHS = 70, MOST_INFLUENCES = 9 };

/* With no slack for a stray read to hide in. Free it. */
void *filled_memory(size_t bytes, int value);

sinew_vec3 random_vector(uint64_t *seed, float size);

/* Points with MORPHS sparse targets, up to MOST_INFLUENCES joints or none, and mixed skinning. */
sinew_scene *random_scene(test_bed *bed, uint32_t vertex_count, uint32_t joint_count,
                          sinew_layout attributes);

/* All but the wild one turn their joints nearly alike. That and the first scale uniformly. */
typedef enum pose_kind { POSE_UNIFORM, POSE_STRETCHED, POSE_MIRRORED, POSE_WILD } pose_kind;
#define POSE_KINDS (POSE_WILD + 1)

/* A palette, and the parts that it was made from. */
typedef struct known_pose {
    uint32_t count;
    sinew_affine *palette, *stretches;
    sinew_quat *rotations;
} known_pose;

known_pose random_pose(test_bed *bed, uint64_t *seed, uint32_t count, pose_kind kind);
/* MORPHS of either sign, of which about `one_in` so many are not 0. */
const float *random_weights(test_bed *bed, uint64_t *seed, uint32_t one_in);

const posed_vertex *morph_by_definition(test_bed *bed, const sinew_geometry *mesh,
                                        const float *weights);
/* The heaviest influence is first. `share` counts unless the options name one method. */
posed_vertex skin_by_definition(const known_pose *pose, const sinew_influence *influences,
                                uint32_t count, float share, posed_vertex in,
                                const sinew_deform_options *options);

void assert_vertex_near(const float *got, posed_vertex want, sinew_layout layout);

#endif
