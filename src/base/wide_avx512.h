/* Wide floats for AVX-512: the names of wide_avx2.h that skinning and small clips need, sixteen
 * lanes wide. */
#ifndef SINEW_BASE_WIDE_AVX512_H
#define SINEW_BASE_WIDE_AVX512_H

#include "base/compiler.h"

#include <immintrin.h>
#include <stdint.h>

enum { WIDE_LANES = 16, WIDE_REGISTERS = 32 };
typedef __m512 wide;

#define wide_store_unaligned _mm512_storeu_ps
#define wide_stream _mm512_stream_ps
#define wide_splat _mm512_set1_ps
#define wide_add _mm512_add_ps
#define wide_sub _mm512_sub_ps
#define wide_mul _mm512_mul_ps
#define wide_div _mm512_div_ps
#define wide_max _mm512_max_ps
#define wide_sqrt _mm512_sqrt_ps
#define wide_mul_add _mm512_fmadd_ps
#define wide_mul_sub _mm512_fmsub_ps
#define wide_less_product(c, a, b) _mm512_fnmadd_ps(a, b, c)

/* Eight floats from each. */
static inline wide wide_load_halves(const float *low, const float *high)
{
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_load_ps(low)), _mm256_load_ps(high), 1);
}

static inline wide wide_splat_halves(float low, float high)
{
    return _mm512_mask_mov_ps(wide_splat(low), 0xFF00, wide_splat(high));
}

static inline wide wide_negate_where_negative(wide a, wide test)
{
    __mmask16 negative = _mm512_cmp_ps_mask(test, _mm512_setzero_ps(), _CMP_LT_OQ);
    return _mm512_mask_xor_ps(a, negative, a, wide_splat(-0.0f));
}

/* As wide_avx2.h's, two rows at a time. */
#define WIDE_PICK_ROWS
static SINEW_ALWAYS_INLINE void wide_pick_rows(const float *from, const int8_t picks[8], int rows,
                                               float *to)
{
    const __m128i eight = _mm_loadl_epi64((const __m128i *)picks),
                  twice = _mm_unpacklo_epi64(eight, eight);
    const __m512i lanes =
        _mm512_or_si512(_mm512_and_si512(_mm512_cvtepi8_epi32(twice), _mm512_set1_epi32(7)),
                        _mm512_maskz_set1_epi32(0xFF00, 8));
    const __mmask16 picked = _mm_cmpge_epi8_mask(twice, _mm_setzero_si128());
    SINEW_UNROLL
    for (int i = 0; i < 8 * rows; i += WIDE_LANES)
        _mm512_storeu_ps(to + i, _mm512_mask_permutexvar_ps(_mm512_loadu_ps(to + i), picked, lanes,
                                                            _mm512_loadu_ps(from + i)));
}

/* Output `part` of `count` (3 or 5) inputs dealt out in turn, `unit` (1 or 2) floats at a time.
 * With constant arguments, the indices and masks fold away. */
static SINEW_ALWAYS_INLINE wide wide_deal(const wide *in, int count, int unit, int part)
{
    int places[WIDE_LANES];
    unsigned masks[5] = {0};
    SINEW_UNROLL
    for (int lane = 0; lane < WIDE_LANES; lane++) {
        int turn = (part * WIDE_LANES + lane) / unit, input = turn % count;
        places[lane] = turn / count * unit + lane % unit + (input == 1 ? WIDE_LANES : 0);
        masks[input] |= 1U << lane;
    }
    __m512i indices =
        _mm512_setr_epi32(places[0], places[1], places[2], places[3], places[4], places[5],
                          places[6], places[7], places[8], places[9], places[10], places[11],
                          places[12], places[13], places[14], places[15]);
    wide out = _mm512_permutex2var_ps(in[0], indices, in[1]);
    SINEW_UNROLL
    for (int i = 2; i < count; i++)
        out = _mm512_mask_permutexvar_ps(out, (__mmask16)masks[i], indices, in[i]);
    return out;
}

/* From one wide for each of `count` components (3, 6 or 10) to whole vertices in turn. */
static SINEW_ALWAYS_INLINE void wide_interleave(const wide *in, int count, wide *out)
{
    if (count == 3) {
        SINEW_UNROLL
        for (int part = 0; part < 3; part++)
            out[part] = wide_deal(in, 3, 1, part);
        return;
    }
    const __m512i zip = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    int pairs = count / 2;
    SINEW_UNROLL
    for (int high = 0; high < 2; high++) {
        __m512i indices = _mm512_add_epi32(zip, _mm512_set1_epi32(8 * high));
        wide zipped[5];
        SINEW_UNROLL
        for (int i = 0; i < pairs; i++)
            zipped[i] = _mm512_permutex2var_ps(in[2 * i], indices, in[2 * i + 1]);
        SINEW_UNROLL
        for (int part = 0; part < pairs; part++)
            out[high * pairs + part] = wide_deal(zipped, pairs, 2, part);
    }
}

#endif
