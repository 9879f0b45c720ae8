/* Little-endian numbers at any alignment, and ranges of bytes. */
#ifndef SINEW_IO_BYTES_H
#define SINEW_IO_BYTES_H

#include "base/half.h"

#include <sinew/base.h>

/* Writers copy whole arrays of floats and integers into files. */
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "sinew-assets needs a little-endian machine"
#endif

static inline uint16_t load_u16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t load_u32(const uint8_t *at)
{
    return load_u16(at) | (uint32_t)load_u16(at + 2) << 16;
}

static inline uint64_t load_u64(const uint8_t *at)
{
    return load_u32(at) | (uint64_t)load_u32(at + 4) << 32;
}

static inline float load_f32(const uint8_t *at)
{
    return float_from_bits(load_u32(at));
}

static inline double load_f64(const uint8_t *at)
{
    uint64_t bits = load_u64(at);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Whether `count` items of `size` bytes from `offset` lie within the bytes. Nothing overflows. */
static inline bool bytes_hold(sinew_bytes bytes, uint64_t offset, uint64_t count, uint64_t size)
{
    return offset <= bytes.size && (size == 0 || count <= (bytes.size - offset) / size);
}

static inline bool bytes_start_with(sinew_bytes bytes, const char *prefix)
{
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

#endif
