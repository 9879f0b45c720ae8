/* The names of wide_avx2.h for SSE2, four lanes wide. Multiplying and adding round separately. */
#ifndef SINEW_BASE_WIDE_SSE2_H
#define SINEW_BASE_WIDE_SSE2_H

#include "base/fields.h"
#include "base/quad_x86.h"

#include <emmintrin.h>
#include <string.h>

enum { WIDE_LANES = 4, WIDE_REGISTERS = 16 };
typedef __m128 wide;

#define wide_load _mm_load_ps
#define wide_load_unaligned _mm_loadu_ps
#define wide_store _mm_store_ps
#define wide_store_unaligned _mm_storeu_ps
#define wide_stream _mm_stream_ps
#define wide_fence _mm_sfence
#define wide_splat _mm_set1_ps
#define wide_add _mm_add_ps
#define wide_sub _mm_sub_ps
#define wide_mul _mm_mul_ps
#define wide_div _mm_div_ps
#define wide_max _mm_max_ps
#define wide_sqrt _mm_sqrt_ps
#define wide_mul_add(a, b, c) wide_add(wide_mul(a, b), c)
#define wide_mul_sub(a, b, c) wide_sub(wide_mul(a, b), c)
#define wide_less_product(c, a, b) wide_sub(c, wide_mul(a, b))

#define wide_zip_low _mm_unpacklo_ps
#define wide_zip_high _mm_unpackhi_ps
#define wide_low_low _mm_movelh_ps
#define wide_low_high(a, b) _mm_shuffle_ps(a, b, 0xE4)
#define wide_high_high(a, b) _mm_shuffle_ps(a, b, 0xEE)

static inline wide wide_negate_where_negative(wide a, wide test)
{
    return _mm_xor_ps(a, _mm_and_ps(_mm_cmplt_ps(test, _mm_setzero_ps()), wide_splat(-0.0f)));
}

static inline wide wide_where_negative(wide test, wide a, wide b)
{
    wide negative = _mm_cmplt_ps(test, _mm_setzero_ps());
    return _mm_or_ps(_mm_and_ps(negative, a), _mm_andnot_ps(negative, b));
}

static inline uint32_t wide_negative_lanes(wide test)
{
    return (uint32_t)_mm_movemask_ps(_mm_cmplt_ps(test, _mm_setzero_ps()));
}

static inline wide wide_load_shorts(const int16_t *at)
{
    __m128i shorts = _mm_loadl_epi64((const __m128i *)at);
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(shorts, shorts), 16));
}

static inline wide wide_mix_pairs(const int16_t *pairs, int16_t of_first, int16_t of_second)
{
    __m128i factors = _mm_set1_epi32((int32_t)((uint16_t)of_first | (uint32_t)of_second << 16));
    return _mm_cvtepi32_ps(_mm_madd_epi16(_mm_load_si128((const __m128i *)pairs), factors));
}

/* SSE2 cannot shift each lane by its own count. So a field is masked where it lies in its word,
 * and scaled down as a float, which is exact. */
typedef struct wide_fields {
    __m128i masks;
    wide scales, halves;
    uint32_t starts;
} wide_fields;

static inline __m128i wide_spread_bytes(uint32_t bytes)
{
    const __m128i zero = _mm_setzero_si128();
    return _mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128((int32_t)bytes), zero), zero);
}

static inline wide wide_powers_of_two(__m128i exponents)
{
    return _mm_castsi128_ps(_mm_slli_epi32(_mm_add_epi32(exponents, _mm_set1_epi32(127)), 23));
}

static SINEW_ALWAYS_INLINE wide_fields wide_locate_fields(bit_fields fields, size_t lane)
{
    fields = fields_from(fields, lane);
    __m128i shifts = wide_spread_bytes((uint32_t)fields.starts & 0x07070707);
    wide largest =
        wide_sub(wide_powers_of_two(wide_spread_bytes((uint32_t)fields.widths)), wide_splat(1));
    return (wide_fields){_mm_cvttps_epi32(wide_mul(largest, wide_powers_of_two(shifts))),
                         wide_powers_of_two(_mm_sub_epi32(_mm_setzero_si128(), shifts)),
                         wide_mul(largest, wide_splat(0.5f)), (uint32_t)fields.starts};
}

static SINEW_ALWAYS_INLINE wide wide_read_fields(wide_fields fields, const uint8_t *bytes)
{
    int32_t words[WIDE_LANES];
    SINEW_UNROLL
    for (int i = 0; i < WIDE_LANES; i++)
        memcpy(&words[i], bytes + (uint8_t)(fields.starts >> 8 * i) / 8, sizeof words[i]);
    __m128i bits =
        _mm_and_si128(_mm_setr_epi32(words[0], words[1], words[2], words[3]), fields.masks);
    return wide_mul_sub(_mm_cvtepi32_ps(bits), fields.scales, fields.halves);
}

static inline wide quad_only_w(wide a)
{
    return _mm_and_ps(a, _mm_castsi128_ps(_mm_setr_epi32(0, 0, 0, -1)));
}

static SINEW_ALWAYS_INLINE void wide_interleave_three(const wide in[3], wide out[3])
{
    wide xy = _mm_shuffle_ps(in[0], in[1], 0x88); /* x0 x2 y0 y2 */
    wide yz = _mm_shuffle_ps(in[1], in[2], 0xDD); /* y1 y3 z1 z3 */
    wide zx = _mm_shuffle_ps(in[2], in[0], 0xD8); /* z0 z2 x1 x3 */
    out[0] = _mm_shuffle_ps(xy, zx, 0x88);
    out[1] = _mm_shuffle_ps(yz, xy, 0xD8);
    out[2] = _mm_shuffle_ps(zx, yz, 0xDD);
}

#include "base/wide_four.h"

#endif
