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

static inline blend_task whole_pose_task(const sinew_pose *pose)
{
    uint32_t groups = groups_for(pose->skeleton->joint_count);
    return (blend_task){pose_floats(pose), groups, groups,
                        groups_for(pose->skeleton->channel_count)};
}

/* A fast clip at one moment, or with `base` alone a whole pose. */
typedef struct blend_term {
    const float *base, *scales;
    const uint32_t *first_rows;
    const fast_row *rows;
    int16_t of_ends[2];
    float weight;
} blend_term;

enum { MOST_TERMS = 3 };

static inline blend_term pose_term(const float *pose, float weight)
{
    return (blend_term){.base = pose, .weight = weight};
}

static inline blend_term fast_term(const fast_tracks *fast, key_place place, float weight)
{
    int16_t of_second = (int16_t)(place.factor * FAST_ONE + 0.5f);
    return (blend_term){fast->base,
                        fast->scales,
                        fast->first_rows,
                        fast->rows + (size_t)place.key * fast->row_count,
                        {(int16_t)(FAST_ONE - of_second), of_second},
                        weight};
}

/* The ways of sinew/blend.h. Taking away is adding at a negative weight. */
typedef enum pose_mix { MIX_LERP, MIX_SUBTRACT, MIX_ADD, MIX_TAKE_AWAY } pose_mix;

/* Two whole poses to mix. `out` may be either. */
typedef struct mix_task {
    float *out;
    const float *a, *b;
    const float *mask; /* or NULL */
    float weight;      /* of `b`, not below 0 */
    uint32_t group_count, channel_rows;
} mix_task;

/* What takes a pose to a palette: the first `joint_count` joints, and then each matrix. */
typedef struct palette_recipe {
    uint32_t joint_count, matrix_count;
    const uint32_t *parents, *joints;
    const sinew_affine *inverse_binds;
} palette_recipe;

typedef struct anim_kernels {
    /* Adds 1 to MOST_TERMS terms to the sum, or with `first` starts it. All weights add up to 1. */
    void (*add_terms)(const blend_task *task, const blend_term *terms, uint32_t count, bool first);
    /* Normalises its rotations. */
    void (*finish)(const blend_task *task);
    void (*mix)(const mix_task *task, pose_mix how);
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
const anim_kernels *sinew_anim_kernels_sse2(void);
const anim_kernels *sinew_anim_kernels_neon(void);
const anim_kernels *sinew_anim_kernels_wasm(void);
const anim_kernels *sinew_anim_kernels_avx2(void);
const anim_kernels *sinew_anim_kernels_avx512(void);
void sinew_sample_small_avx512(const small_tracks *small, key_place place, float *pose);

#endif
