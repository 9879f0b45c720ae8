/* The inner loops of posing. kernels.c defines them in plain C; the vector versions agree with it
 * to rounding. */
#ifndef SINEW_ANIM_KERNELS_H
#define SINEW_ANIM_KERNELS_H

#include "anim/skeleton.h"

typedef struct anim_kernels {
    /* matrices[i] = matrices[parents[i]] * local[i] */
    void (*to_model)(const joint_group *local, const uint32_t *parents, uint32_t count,
                     sinew_affine *matrices);
    /* palette[i] = matrices[joints[i]] * inverse_binds[i] */
    void (*bind)(const sinew_affine *matrices, const uint32_t *joints,
                 const sinew_affine *inverse_binds, uint32_t count, sinew_affine *palette);
} anim_kernels;

const anim_kernels *sinew_anim_kernels(sinew_simd simd);
const anim_kernels *sinew_anim_kernels_avx2(void);

#endif
