/* Checking and reading the caller's streams, which may lie at any alignment. */
#ifndef SINEW_DEFORM_STREAMS_H
#define SINEW_DEFORM_STREAMS_H

#include "base/context.h"

#include <sinew/deformer.h>

/* Positions, normals and tangents are the first usages. */
#define DEFORMED_USAGES (SINEW_USAGE_TANGENT + 1)

/* Where one of those starts within a layout, and among a block's rows. */
static inline uint32_t row_of(sinew_usage usage)
{
    return 3 * (uint32_t)usage;
}

/* How many components the usage has, or 0 for any number. */
static inline uint32_t components_of(sinew_usage usage)
{
    static const uint8_t counts[] = {3, 3, 4, 2, 4, 0, 0, 1};
    return counts[usage];
}

static inline sinew_stream float_stream(sinew_usage usage, const void *data, size_t stride)
{
    return (sinew_stream){usage, SINEW_FLOAT32, components_of(usage), data, stride};
}

/* "positions", "UVs". */
const char *sinew_usage_name(sinew_usage usage);

/* Fails unless its type and components suit its usage, and its vertices keep apart in memory. */
bool sinew_check_stream(sinew_context *context, const sinew_stream *stream, uint32_t vertex_count);

/* The first of a usage, checked. Fails if there is none. */
bool sinew_find_stream(sinew_context *context, const sinew_stream *streams, uint32_t count,
                       sinew_usage usage, uint32_t vertex_count, sinew_stream *found);

static inline const char *stream_at(const sinew_stream *stream, size_t vertex)
{
    return (const char *)stream->data + vertex * stream->stride;
}

/* The same, in a stream that the caller gave to be written. */
static inline char *output_at(const sinew_stream *stream, size_t vertex)
{
    return (char *)stream_at(stream, vertex);
}

static inline sinew_vec3 stream_vec3(const sinew_stream *stream, size_t vertex)
{
    sinew_vec3 v;
    memcpy(&v, stream_at(stream, vertex), sizeof v);
    return v;
}

/* The `index`th of the integers at `at`, normalised or not. */
static SINEW_ALWAYS_INLINE uint32_t read_integer(const char *at, sinew_scalar type, size_t index)
{
    uint16_t two;
    uint32_t four;
    if (type == SINEW_UINT8 || type == SINEW_UNORM8)
        return (uint8_t)at[index];
    if (type == SINEW_UINT16 || type == SINEW_UNORM16) {
        memcpy(&two, at + index * sizeof two, sizeof two);
        return two;
    }
    memcpy(&four, at + index * sizeof four, sizeof four);
    return four;
}

/* The same for floats and normalised integers. */
static SINEW_ALWAYS_INLINE float read_fraction(const char *at, sinew_scalar type, size_t index)
{
    float value;
    if (type != SINEW_FLOAT32)
        return (float)read_integer(at, type, index) *
               (type == SINEW_UNORM8 ? 1.0f / UINT8_MAX : 1.0f / UINT16_MAX);
    memcpy(&value, at + index * sizeof value, sizeof value);
    return value;
}

#endif
