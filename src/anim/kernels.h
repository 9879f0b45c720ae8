/* The inner loops of posing. kernels.c defines them in plain C; the vector versions agree with it
 * to rounding. A pose is its floats here: the groups of joints, then the channels. */
#ifndef SINEW_ANIM_KERNELS_H
#define SINEW_ANIM_KERNELS_H

#include "anim/packed.h"

/* A weighted sum of poses in the making. */
typedef struct blend_task {
    float *sum;
    uint32_t group_count;  /* of joints to blend */
    uint32_t all_groups;   /* that the skeleton has */
    uint32_t channel_rows; /* to blend, of eight channels each */
} blend_task;

/* What takes a pose to a palette: the first `joint_count` joints, and then each matrix. */
typedef struct palette_recipe {
    uint32_t joint_count, matrix_count;
    const uint32_t *parents, *joints;
    const sinew_affine *inverse_binds;
} palette_recipe;

typedef struct anim_kernels {
    /* Each adds to the sum, or with `first` starts it. Weights add up to 1. */
    void (*add_fast)(const blend_task *task, const fast_tracks *fast, key_place place, float weight,
                     bool first);
    void (*add_pose)(const blend_task *task, const float *pose, float weight, bool first);
    /* Normalises its rotations. */
    void (*finish)(const blend_task *task);
    /* Over a pose at rest. */
    void (*sample_small)(const small_tracks *small, key_place place, float *pose);

    /* matrices[i] = matrices[parents[i]] * local[i] */
    void (*to_model)(const joint_group *local, const uint32_t *parents, uint32_t count,
                     sinew_affine *matrices);
    /* palette[i] = matrices[joints[i]] * inverse_binds[i] */
    void (*bind)(const sinew_affine *matrices, const uint32_t *joints,
                 const sinew_affine *inverse_binds, uint32_t count, sinew_affine *palette);

    /* Both of those for `batch` characters at once, one in each lane, with the same results. Poses
     * are `pose_floats` apart, and `scratch` has room for `batch` matrices of each joint. A batch
     * of 0 means that there is no such kernel. */
    uint32_t batch;
    void (*to_palettes)(const palette_recipe *recipe, const float *poses, size_t pose_floats,
                        float *scratch, sinew_affine *palettes);
} anim_kernels;

const anim_kernels *sinew_anim_kernels(sinew_simd simd);
const anim_kernels *sinew_anim_kernels_avx2(void);

#endif
