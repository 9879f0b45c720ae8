/* Where the vertex shader's attributes lie. */
#ifndef SINEW_RENDER_STREAMS_H
#define SINEW_RENDER_STREAMS_H

#include "look.h"

/* Each is a buffer. */
enum { STREAM_DEFORMED, STREAM_STATIC, STREAM_INSTANCES, STREAM_COUNT };

/* The features that decide the format. */
#define FORMAT_FEATURES (FEATURE_BAKED | FEATURE_COLORS | ~(FEATURE_MORE_UV_PAIRS - 1U))

typedef struct attribute {
    uint32_t stream, offset;
    uint32_t components; /* of four bytes each */
    bool integers;
} attribute;

/* An attribute that the mesh lacks, and so the shader ignores, lies over another. */
typedef struct vertex_format {
    uint32_t strides[STREAM_COUNT];
    attribute attributes[IN_COUNT]; /* by location */
} vertex_format;

vertex_format vertex_format_of(sinew_layout layout, uint32_t features);

/* The mesh's share of the static stream. `out` starts zeroed. */
size_t static_stream_size(const look *l);
void write_static_stream(const look *l, char *out);

#endif
