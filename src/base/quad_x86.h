/* What SSE2 and AVX2 share. */
#ifndef SINEW_BASE_QUAD_X86_H
#define SINEW_BASE_QUAD_X86_H

#include "base/compiler.h"

#include <emmintrin.h>
#include <stdint.h>
#include <string.h>

/* Reads `count` floats, 3 or 4, at any alignment, and no more. */
static SINEW_ALWAYS_INLINE __m128 quad_read(const char *at, int count)
{
    __m128 all;
    int64_t first_two;
    float third;
    if (count == 4) {
        memcpy(&all, at, sizeof all);
        return all;
    }
    memcpy(&first_two, at, sizeof first_two);
    memcpy(&third, at + sizeof first_two, sizeof third);
    return _mm_movelh_ps(_mm_castsi128_ps(_mm_cvtsi64_si128(first_two)), _mm_set_ss(third));
}

/* Writes the first three floats, at any alignment. */
static SINEW_ALWAYS_INLINE void quad_write_three(char *at, __m128 a)
{
    float third = _mm_cvtss_f32(_mm_movehl_ps(a, a));
    _mm_storel_epi64((__m128i *)at, _mm_castps_si128(a));
    memcpy(at + 2 * sizeof third, &third, sizeof third);
}

/* From an unaligned 3x4 matrix to its four columns, of four floats each. */
static SINEW_ALWAYS_INLINE void quad_store_columns(float *columns, const float *rows)
{
    __m128 a = _mm_loadu_ps(rows), b = _mm_loadu_ps(rows + 4), c = _mm_loadu_ps(rows + 8),
           d = _mm_setzero_ps();
    _MM_TRANSPOSE4_PS(a, b, c, d);
    _mm_store_ps(columns, a);
    _mm_store_ps(columns + 4, b);
    _mm_store_ps(columns + 8, c);
    _mm_store_ps(columns + 12, d);
}

#endif
