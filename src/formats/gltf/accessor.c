#include "formats/gltf/accessor.h"

#include "io/bytes.h"
#include "io/counted.h"

static size_t element_bytes(const gltf_accessor *accessor)
{
    return (size_t)accessor->width * gltf_component_bytes(accessor->component);
}

static bool read_component_type(sinew_context *context, const json_t *json, gltf_accessor *accessor)
{
    uint32_t component = 0;
    if (!sinew_json_require(context, json, "componentType") ||
        !sinew_json_uint(context, json, "componentType", &component))
        return false;
    if (gltf_component_bytes(component) == 0)
        return sinew_fail(context, "%u is not a component type", component);
    accessor->component = component;
    return true;
}

/* Points the accessor at the view and offset that `json` names, after checking that it fits. */
static bool place(gltf_reader *r, const json_t *json, bool packed, gltf_accessor *accessor)
{
    gltf_view view;
    uint32_t offset = 0;
    if (!sinew_gltf_view(r, json, &view) ||
        !sinew_json_uint(r->context, json, "byteOffset", &offset))
        return false;
    size_t size = element_bytes(accessor);
    accessor->stride = packed || view.stride == 0 ? size : view.stride;
    if (accessor->stride < size)
        return sinew_fail(r->context, "its elements of %zu bytes overlap at a stride of %zu", size,
                          accessor->stride);
    uint64_t span = accessor->count ? (uint64_t)(accessor->count - 1) * accessor->stride + size : 0;
    if (!bytes_hold(view.bytes, offset, span, 1))
        return sinew_fail(r->context, "%u %s from byte %u %s past its view's %zu %s",
                          COUNTED(accessor->count, "element", "elements"), offset,
                          accessor->count == 1 ? "runs" : "run",
                          COUNTED(view.bytes.size, "byte", "bytes"));
    accessor->data = view.bytes.data + offset;
    return true;
}

static bool open_sparse(gltf_reader *r, sinew_arena *arena, const json_t *json,
                        gltf_accessor *accessor)
{
    gltf_accessor indices = {.width = 1}, values = *accessor;
    if (!sinew_json_require(r->context, json, "count") ||
        !sinew_json_uint(r->context, json, "count", &indices.count))
        return false;
    values.count = indices.count;
    if (!read_component_type(r->context, sinew_json_get(json, "indices"), &indices) ||
        !place(r, sinew_json_get(json, "indices"), true, &indices))
        return sinew_blame(r->context, "indices");
    if (!place(r, sinew_json_get(json, "values"), true, &values))
        return sinew_blame(r->context, "values");

    const uint32_t *at = sinew_gltf_integers(arena, &indices, gltf_all(&indices));
    for (uint32_t i = 0; at && i < indices.count; i++) {
        if (at[i] >= accessor->count)
            return sinew_fail(r->context, "index %u names element %u of %u", i, at[i],
                              accessor->count);
        if (i > 0 && at[i] <= at[i - 1])
            return sinew_fail(r->context, "index %u is not above the one before it", i);
    }
    accessor->sparse_count = indices.count;
    accessor->sparse_indices = at;
    accessor->sparse_values = values.data;
    return at != NULL;
}

static bool open_accessor(gltf_reader *r, sinew_arena *arena, unsigned widths,
                          gltf_accessor *accessor)
{
    sinew_context *context = r->context;
    const json_t *json = json_array_get(r->json.accessors, accessor->index);
    json_t *sparse = NULL;
    int width = 0;
    if (!read_component_type(context, json, accessor) ||
        !sinew_json_require(context, json, "type") ||
        !sinew_json_choice(context, json, "type", sinew_gltf_types, SINEW_COUNT(sinew_gltf_types),
                           &width) ||
        !sinew_json_require(context, json, "count") ||
        !sinew_json_uint(context, json, "count", &accessor->count) ||
        !sinew_json_bool(context, json, "normalized", &accessor->normalized) ||
        !sinew_json_object(context, json, "sparse", &sparse))
        return false;
    if (!(widths >> width & 1))
        return sinew_fail(context, "a %s cannot serve here", sinew_gltf_types[width]);
    accessor->width = (uint32_t)width;

    if (sinew_json_get(json, "bufferView") && !place(r, json, false, accessor))
        return false;
    return !sparse || open_sparse(r, arena, sparse, accessor) || sinew_blame(context, "sparse");
}

bool sinew_gltf_open(gltf_reader *r, sinew_arena *arena, const json_t *object, const char *key,
                     unsigned widths, gltf_accessor *accessor)
{
    *accessor = (gltf_accessor){.index = SINEW_NONE};
    if (!sinew_json_index(r->context, object, key, json_array_size(r->json.accessors),
                          &accessor->index))
        return false;
    return accessor->index == SINEW_NONE || open_accessor(r, arena, widths, accessor) ||
           sinew_blame(r->context, "%s: accessor %u", key, accessor->index);
}

/* An element's bytes, or NULL for zeros. `*sparse` follows the rising elements asked for. */
static const uint8_t *find_element(const gltf_accessor *accessor, uint32_t element,
                                   uint32_t *sparse)
{
    while (*sparse < accessor->sparse_count && accessor->sparse_indices[*sparse] < element)
        ++*sparse;
    if (*sparse < accessor->sparse_count && accessor->sparse_indices[*sparse] == element)
        return accessor->sparse_values + *sparse * element_bytes(accessor);
    return accessor->data ? accessor->data + element * accessor->stride : NULL;
}

static int64_t load_integer(const uint8_t *element, gltf_component component, size_t i)
{
    switch (component) {
    case GLTF_BYTE:
        return element[i] < 0x80 ? element[i] : element[i] - 0x100;
    case GLTF_UNSIGNED_BYTE:
        return element[i];
    case GLTF_SHORT:
        return (int16_t)load_u16(element + 2 * i);
    case GLTF_UNSIGNED_SHORT:
        return load_u16(element + 2 * i);
    default:
        return load_u32(element + 4 * i);
    }
}

static float to_float(const gltf_accessor *accessor, int64_t integer)
{
    if (!accessor->normalized)
        return (float)integer;
    bool is_signed = accessor->component == GLTF_BYTE || accessor->component == GLTF_SHORT;
    int64_t one = ((int64_t)1 << (8 * gltf_component_bytes(accessor->component) - is_signed)) - 1;
    return (float)SINEW_MAX(integer, -one) / (float)one;
}

float *sinew_gltf_floats(sinew_arena *arena, const gltf_accessor *accessor, gltf_picks picks)
{
    size_t width = accessor->width;
    if (accessor->component == GLTF_FLOAT && accessor->stride == width * sizeof(float) &&
        accessor->sparse_count == 0 && !picks.items)
        return sinew_arena_copy(arena, accessor->data, picks.count, accessor->stride);

    float *values = sinew_arena_new(arena, picks.count, width * sizeof *values), *to = values;
    for (uint32_t i = 0, sparse = 0; values && i < picks.count; i++, to += width) {
        const uint8_t *element = find_element(accessor, picks.items ? picks.items[i] : i, &sparse);
        for (size_t k = 0; element && k < width; k++)
            to[k] = accessor->component == GLTF_FLOAT
                        ? load_f32(element + 4 * k)
                        : to_float(accessor, load_integer(element, accessor->component, k));
    }
    return values;
}

uint32_t *sinew_gltf_integers(sinew_arena *arena, const gltf_accessor *accessor, gltf_picks picks)
{
    if (accessor->component == GLTF_FLOAT) {
        sinew_set_error(arena->context, SINEW_ERROR_DATA, "it holds floats, not whole numbers");
        return NULL;
    }
    size_t width = accessor->width;
    uint32_t *values = sinew_arena_new(arena, picks.count, width * sizeof *values), *to = values;
    for (uint32_t i = 0, sparse = 0; values && i < picks.count; i++, to += width) {
        const uint8_t *element = find_element(accessor, picks.items ? picks.items[i] : i, &sparse);
        for (size_t k = 0; element && k < width; k++)
            to[k] = (uint32_t)load_integer(element, accessor->component, k);
    }
    return values;
}
