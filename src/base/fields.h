/* Eight unsigned bit fields that follow one another in little-endian bytes. */
#ifndef SINEW_BASE_FIELDS_H
#define SINEW_BASE_FIELDS_H

#include "base/compiler.h"

#include <stddef.h>
#include <stdint.h>

/* Reading fields may touch this many bytes from the one in which they start. */
enum { WIDEST_FIELD = 24, FIELD_READ_BYTES = 32 };

/* A byte for each field, the first lowest: its number of bits, and the bit at which it starts. */
typedef struct bit_fields {
    uint64_t widths, starts;
} bit_fields;

static inline bit_fields fields_from(bit_fields fields, size_t first)
{
    return (bit_fields){fields.widths >> 8 * first, fields.starts >> 8 * first};
}

/* A field's value, less half of the largest that it can hold. */
static inline float field_read(bit_fields fields, size_t index, const uint8_t *bytes)
{
    uint32_t start = (uint8_t)(fields.starts >> 8 * index);
    uint32_t largest = (1U << (uint8_t)(fields.widths >> 8 * index)) - 1;
    const uint8_t *at = bytes + start / 8;
    uint32_t word = at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    return (float)(int32_t)(word >> start % 8 & largest) - 0.5f * (float)(int32_t)largest;
}

#endif
