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

#endif
