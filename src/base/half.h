/* IEEE 754 half-precision floats, by integer arithmetic that compilers can vectorise. */
#ifndef SINEW_BASE_HALF_H
#define SINEW_BASE_HALF_H

#include <stdint.h>
#include <string.h>

static inline uint32_t float_to_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The nearest half, ties to even. `value` is finite and at most 65504 in size. */
static inline uint16_t half_from_float(float value)
{
    uint32_t bits = float_to_bits(value), size = bits & 0x7FFFFFFF;
    /* Beside 0.5 a float's last place is a subnormal half's, so adding it does the rounding. */
    uint32_t subnormal = float_to_bits(float_from_bits(size) + 0.5f) - float_to_bits(0.5f);
    uint32_t normal = (size - (112U << 23) + 0xFFF + ((size >> 13) & 1)) >> 13;
    return (uint16_t)((bits >> 16 & 0x8000) | (size < (113U << 23) ? subnormal : normal));
}

/* Exact for finite halves; infinity and NaN come out finite, at 65536 or more. */
static inline float half_to_float(uint16_t half)
{
    uint32_t size = half & 0x7FFFU;
    uint32_t subnormal = float_to_bits((float)(int32_t)size * 0x1p-24f);
    uint32_t normal = (size << 13) + (112U << 23);
    uint32_t is_subnormal = 0U - (size < 0x400);
    return float_from_bits((half & 0x8000U) << 16 | (subnormal & is_subnormal) |
                           (normal & ~is_subnormal));
}

#endif
