/* Models and poses to deform, and what the CPU makes of them. */
#ifndef SINEW_TESTS_GPU_CROWDS_H
#define SINEW_TESTS_GPU_CROWDS_H

#include "support/arm.h"

#include <sinew/gpu.h>

/* A bumpy sheet of `side` by `side` vertices on `joints` bones, with up to `influences` on each,
 * and mixed skinning. Its UVs are mirrored down the middle, and it has tangents and five sparse
 * morphs of all three attributes. It is placed twice, with channels of its own each time, and
 * between the two are a rigid triangle and points with no normals. */
sinew_model *sheet_model(test_bed *bed, uint32_t side, uint32_t joints, uint32_t influences);
/* One mesh on one joint, `parts` times. */
sinew_model *lone_mesh_model(test_bed *bed, const sinew_geometry *mesh, uint32_t parts);

typedef struct posed_crowd {
    const sinew_model *model;
    uint32_t count;
    sinew_affine *palettes;
    float *channels;
} posed_crowd;

/* Matrices that turn, shift and stretch, and mirror every third character; weights of either sign,
 * a third of them 0. */
posed_crowd random_crowd(test_bed *bed, const sinew_model *model, uint32_t count, uint64_t seed);

/* Options for that many characters, under which the CPU may not take over. */
sinew_gpu_options strict_options(uint32_t count, const sinew_deform_options *deform);
/* Exact normals and tangents. */
const sinew_deform_options *everything(void);

/* Room for the crowd's vertices in any layout, full of NaN. */
float *vertex_room(test_bed *bed, const posed_crowd *c);
/* Through the runtime alone. */
const float *deform_on_cpu(test_bed *bed, const posed_crowd *c, const sinew_gpu_options *options);
void assert_like_cpu(test_bed *bed, const posed_crowd *c, const sinew_gpu_options *options,
                     const float *vertices);

/* What a probing shader gives for a vertex and a character. */
typedef struct probed {
    sinew_vec3 position, previous;
} probed;

/* `found` covers each vertex of `characters`, and one beyond their last. `before` may be NULL. */
void assert_probed(test_bed *bed, const posed_crowd *now, const posed_crowd *before,
                   uint32_t characters, const probed *found);

#endif
