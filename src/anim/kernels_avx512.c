/* AVX2's kernels with twice the registers, and a whole matrix in one. The results are the same
 * numbers.
 */
#include "base/wide_avx2.h"

#include "anim/kernels_wide.h"

enum { MATRIX_LANES = 0x0FFF, TRANSLATION_LANES = 0x0888, MOST_KEPT_JOINTS = 256 };

static SINEW_ALWAYS_INLINE __m512 multiply(__m512 a, const float *b)
{
    __m512 sum = _mm512_maskz_mov_ps(TRANSLATION_LANES, a);
    sum = _mm512_fmadd_ps(_mm512_permute_ps(a, 0x00), _mm512_broadcast_f32x4(_mm_loadu_ps(b)), sum);
    sum = _mm512_fmadd_ps(_mm512_permute_ps(a, 0x55), _mm512_broadcast_f32x4(_mm_loadu_ps(b + 4)),
                          sum);
    return _mm512_fmadd_ps(_mm512_permute_ps(a, 0xAA), _mm512_broadcast_f32x4(_mm_loadu_ps(b + 8)),
                           sum);
}

/* Children read a copy of their parent, as a masked store cannot be forwarded to a load. */
static void to_model_whole(const joint_group *local, const uint32_t *parents, uint32_t count,
                           sinew_affine *matrices)
{
    if (count > MOST_KEPT_JOINTS) {
        to_model(local, parents, count, matrices);
        return;
    }
    _Alignas(32) float own[MOST_KEPT_JOINTS * 12];
    __m512 kept[1 + MOST_KEPT_JOINTS]; /* SINEW_NONE wraps to the first */
    kept[0] = _mm512_setr_ps(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0);
    to_local_matrices(local, count, own);
    for (size_t i = 0; i < count; i++) {
        kept[i + 1] = multiply(kept[parents[i] + 1], own + 12 * i);
        _mm512_mask_storeu_ps(&matrices[i], MATRIX_LANES, kept[i + 1]);
    }
}

static void bind_whole(const sinew_affine *matrices, const uint32_t *joints,
                       const sinew_affine *inverse_binds, uint32_t count, sinew_affine *palette)
{
    for (size_t i = 0; i < count; i++)
        _mm512_mask_storeu_ps(&palette[i], MATRIX_LANES,
                              multiply(_mm512_maskz_loadu_ps(MATRIX_LANES, &matrices[joints[i]]),
                                       (const float *)&inverse_binds[i]));
}

const anim_kernels *sinew_anim_kernels_avx512(void)
{
    static const anim_kernels kernels = {
        add_terms,      finish,     mix,        sinew_sample_small_avx512,
        to_model_whole, bind_whole, WIDE_LANES, to_palettes};
    return &kernels;
}
