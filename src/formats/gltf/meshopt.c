#include "formats/gltf/meshopt.h"

#ifdef SINEW_HAVE_MESHOPTIMIZER
#include <meshoptimizer.h>

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL };

typedef struct encoding {
    uint32_t count, stride;
    int mode, filter;
} encoding;

/* The library asserts these rules instead of reporting them. */
static bool is_allowed(const encoding *e)
{
    if (e->mode != ATTRIBUTES)
        return (e->stride == 2 || e->stride == 4) && e->filter == NO_FILTER &&
               (e->mode == INDICES || e->count % 3 == 0);
    if (e->filter == OCTAHEDRAL)
        return e->stride == 4 || e->stride == 8;
    if (e->filter == QUATERNION)
        return e->stride == 8;
    return e->stride > 0 && e->stride <= 256 && e->stride % 4 == 0;
}

static bool read_encoding(sinew_context *context, const json_t *json, encoding *e)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    if (!sinew_json_uint(context, json, "count", &e->count) ||
        !sinew_json_uint(context, json, "byteStride", &e->stride) ||
        !sinew_json_require(context, json, "mode") ||
        !sinew_json_choice(context, json, "mode", modes, SINEW_COUNT(modes), &e->mode) ||
        !sinew_json_choice(context, json, "filter", filters, SINEW_COUNT(filters), &e->filter))
        return false;
    return is_allowed(e) ||
           sinew_fail(context,
                      "a count of %u and a stride of %u do not suit mode %s with filter %s",
                      e->count, e->stride, modes[e->mode], filters[e->filter]);
}

bool sinew_meshopt_decode(sinew_arena *arena, const json_t *json, sinew_bytes packed,
                          sinew_bytes *bytes)
{
    encoding e = {0};
    if (!read_encoding(arena->context, json, &e))
        return false;
    uint8_t *out = sinew_arena_take(arena, e.count, e.stride);
    if (!out)
        return false;

    int (*decode)(void *, size_t, size_t, const unsigned char *, size_t) =
        e.mode == ATTRIBUTES  ? meshopt_decodeVertexBuffer
        : e.mode == TRIANGLES ? meshopt_decodeIndexBuffer
                              : meshopt_decodeIndexSequence;
    int result = decode(out, e.count, e.stride, packed.data, packed.size);
    static const uint8_t signatures[] = {0xA0, 0xE0, 0xD0}; /* the low half is the version */
    if (result == -1 && (packed.data[0] & 0xF0) == signatures[e.mode])
        return sinew_fail_as(arena->context, SINEW_ERROR_UNSUPPORTED,
                             "it uses version %d of the %s codec, which meshoptimizer 0.%d lacks",
                             packed.data[0] & 0x0F, e.mode == ATTRIBUTES ? "vertex" : "index",
                             MESHOPTIMIZER_VERSION / 10);
    if (result != 0)
        return sinew_fail(arena->context, "its data is damaged");

    if (e.filter == OCTAHEDRAL)
        meshopt_decodeFilterOct(out, e.count, e.stride);
    else if (e.filter == QUATERNION)
        meshopt_decodeFilterQuat(out, e.count, e.stride);
    else if (e.filter == EXPONENTIAL)
        meshopt_decodeFilterExp(out, e.count, e.stride);
    *bytes = (sinew_bytes){out, (size_t)e.count * e.stride};
    return true;
}
#else
bool sinew_meshopt_decode(sinew_arena *arena, const json_t *json, sinew_bytes packed,
                          sinew_bytes *bytes)
{
    (void)json, (void)packed, (void)bytes;
    return sinew_fail_as(arena->context, SINEW_ERROR_UNSUPPORTED,
                         "sinew was built without meshoptimizer (libmeshoptimizer-dev)");
}
#endif
