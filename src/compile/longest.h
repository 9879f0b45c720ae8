/* The longest of many vectors, in loops that compilers vectorise. */
#ifndef SINEW_COMPILE_LONGEST_H
#define SINEW_COMPILE_LONGEST_H

#include "base/half.h"
#include "base/math.h"

enum { LONGEST_SPAN = 3 * SINEW_LANES, LONGEST_RUN = 16 * LONGEST_SPAN };

/* Start it zeroed. Fill `squares` with those of some vectors' components, and call longest_take. */
typedef struct longest {
    float squares[LONGEST_RUN + 2];
    int32_t most[LONGEST_SPAN];
} longest;

/* Past `floats`, squares are 0 or were taken before. They are in the order of their bits, with NaN
 * above all. Summing every three neighbours, of which each third sum counts, needs no shuffle. */
static SINEW_ALWAYS_INLINE void longest_take(longest *l, size_t floats)
{
    for (const float *span = l->squares; span < l->squares + floats; span += LONGEST_SPAN) {
        for (size_t i = 0; i < LONGEST_SPAN; i++) {
            const int32_t bits =
                (int32_t)(float_to_bits(span[i] + span[i + 1] + span[i + 2]) & INT32_MAX);
            l->most[i] = SINEW_MAX(l->most[i], bits);
        }
    }
}

/* Infinite if one was not finite. */
static inline float longest_length(const longest *l)
{
    int32_t most = 0;
    for (size_t i = 0; i < LONGEST_SPAN; i += 3)
        most = SINEW_MAX(most, l->most[i]);
    const float square = float_from_bits((uint32_t)most);
    return isnan(square) ? INFINITY : sqrtf(square);
}

#endif
