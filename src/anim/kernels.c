#include "base/wide_plain.h"

#include "anim/blend_wide.h"
#include "anim/mix_wide.h"
#include "anim/small_wide.h"
#include "base/cpu.h"
#include "base/math.h"

static void to_model(const joint_group *local, const uint32_t *parents, uint32_t count,
                     sinew_affine *matrices)
{
    for (uint32_t joint = 0; joint < count; joint++) {
        sinew_transform transform = joint_get(local, joint);
        sinew_affine own = sinew_affine_from_transform(&transform);
        matrices[joint] =
            parents[joint] == SINEW_NONE ? own : sinew_affine_mul(&matrices[parents[joint]], &own);
    }
}

static void bind(const sinew_affine *matrices, const uint32_t *joints,
                 const sinew_affine *inverse_binds, uint32_t count, sinew_affine *palette)
{
    for (uint32_t i = 0; i < count; i++)
        palette[i] = sinew_affine_mul(&matrices[joints[i]], &inverse_binds[i]);
}

const anim_kernels *sinew_anim_kernels(sinew_simd simd)
{
    static const anim_kernels plain = {add_terms, finish, mix, sample_small,
                                       to_model,  bind,   0,   NULL};
#ifdef SINEW_X86_64
    if (simd == SINEW_SIMD_AVX512)
        return sinew_anim_kernels_avx512();
    if (simd == SINEW_SIMD_AVX2)
        return sinew_anim_kernels_avx2();
    if (simd == SINEW_SIMD_SSE2)
        return sinew_anim_kernels_sse2();
#elif defined(SINEW_ARM64)
    if (simd == SINEW_SIMD_NEON)
        return sinew_anim_kernels_neon();
#elif defined(SINEW_WASM_SIMD)
    if (simd == SINEW_SIMD_WASM)
        return sinew_anim_kernels_wasm();
#endif
    (void)simd;
    return &plain;
}
