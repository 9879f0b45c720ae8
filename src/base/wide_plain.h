/* The names of wide_avx2.h for plain C, one lane wide. Multiplying and adding round separately. */
#ifndef SINEW_BASE_WIDE_PLAIN_H
#define SINEW_BASE_WIDE_PLAIN_H

#include "base/fields.h"

#include <math.h>
#include <string.h>

enum { WIDE_LANES = 1 };
typedef float wide;

#define wide_load(at) (*(at))
#define wide_store(at, a) (*(at) = (a))
#define wide_load_unaligned wide_load
#define wide_store_unaligned wide_store
#define wide_splat(value) ((float)(value))
#define wide_add(a, b) ((a) + (b))
#define wide_sub(a, b) ((a) - (b))
#define wide_mul(a, b) ((a) * (b))
#define wide_div(a, b) ((a) / (b))
#define wide_sqrt sqrtf
#define wide_mul_add(a, b, c) ((a) * (b) + (c))
#define wide_mul_sub(a, b, c) ((a) * (b) - (c))
#define wide_less_product(c, a, b) ((c) - (a) * (b))
#define wide_load_quads(at, stride, out) memcpy(out, at, 4 * sizeof(float))
#define wide_store_quads(at, stride, in) memcpy(at, in, 4 * sizeof(float))
#define wide_gather(places, count, out) memcpy(out, *(places), (count) * sizeof(float))
#define wide_load_shorts(at) ((float)*(at))

static inline wide wide_max(wide a, wide b)
{
    return a > b ? a : b;
}

static inline wide wide_negate_where_negative(wide a, wide test)
{
    return test < 0 ? -a : a;
}

static inline wide wide_where_negative(wide test, wide a, wide b)
{
    return test < 0 ? a : b;
}

static inline uint32_t wide_negative_lanes(wide test)
{
    return test < 0;
}

static inline wide wide_mix_pairs(const int16_t *pairs, int16_t of_first, int16_t of_second)
{
    return (float)(pairs[0] * of_first + pairs[1] * of_second);
}

typedef bit_fields wide_fields;

static inline wide_fields wide_locate_fields(bit_fields fields, size_t lane)
{
    return fields_from(fields, lane);
}

static inline wide wide_read_fields(wide_fields fields, const uint8_t *bytes)
{
    return field_read(fields, 0, bytes);
}

#endif
