#include "deform/streams.h"

enum {
    FLOATS = 1 << SINEW_FLOAT32,
    INTEGERS = 1 << SINEW_UINT8 | 1 << SINEW_UINT16 | 1 << SINEW_UINT32,
    FRACTIONS = FLOATS | 1 << SINEW_UNORM8 | 1 << SINEW_UNORM16
};

static const struct {
    const char *name;
    unsigned types;
} usages[] = {{"positions", FLOATS},  {"normals", FLOATS},  {"tangents", FLOATS},
              {"UVs", FLOATS},        {"colours", FLOATS},  {"joints", INTEGERS},
              {"weights", FRACTIONS}, {"shares", FRACTIONS}};

const char *sinew_usage_name(sinew_usage usage)
{
    return usages[usage].name;
}

bool sinew_check_stream(sinew_context *context, const sinew_stream *stream, uint32_t vertex_count)
{
    static const uint8_t scalar_bytes[] = {4, 1, 2, 4, 1, 2};
    if ((size_t)stream->usage >= SINEW_COUNT(usages) ||
        (size_t)stream->type >= SINEW_COUNT(scalar_bytes))
        return sinew_fail(context, "its usage or type is unknown");
    const char *name = usages[stream->usage].name;
    unsigned types = usages[stream->usage].types;
    uint32_t components = components_of(stream->usage);
    if (!(types >> stream->type & 1))
        return sinew_fail(context, "%s must be %s", name,
                          types == FLOATS     ? "floats"
                          : types == INTEGERS ? "integers"
                                              : "floats or normalised integers");
    if (stream->components == 0 || (components && stream->components != components))
        return sinew_fail(context, "%s cannot have %u components", name, stream->components);
    if (!stream->data && vertex_count > 0)
        return sinew_fail(context, "the %s have no data", name);

    uint64_t bytes = (uint64_t)stream->components * scalar_bytes[stream->type];
    if (stream->stride < bytes)
        return sinew_fail(context, "a stride of %zu is less than the %llu bytes of a vertex's %s",
                          stream->stride, (unsigned long long)bytes, name);
    if (vertex_count > 0 && stream->stride > (size_t)PTRDIFF_MAX / vertex_count)
        return sinew_fail(context, "a stride of %zu takes the %s past the end of memory",
                          stream->stride, name);
    return true;
}

bool sinew_find_stream(sinew_context *context, const sinew_stream *streams, uint32_t count,
                       sinew_usage usage, uint32_t vertex_count, sinew_stream *found)
{
    for (uint32_t i = 0; streams && i < count; i++) {
        if (streams[i].usage == usage) {
            *found = streams[i];
            return sinew_check_stream(context, found, vertex_count) ||
                   sinew_blame(context, "stream %u", i);
        }
    }
    return sinew_fail(context, "there are no %s among the streams", usages[usage].name);
}
