/* KHR_draco_mesh_compression. */
#include "formats/gltf/primitive.h"

#define DRACO "KHR_draco_mesh_compression"

#ifdef SINEW_HAVE_DRACO
#include "formats/gltf/draco_shim.h"

bool sinew_gltf_open_draco(gltf_primitive *p, gltf_accessor *indices)
{
    sinew_context *context = p->r->context;
    const json_t *extension = gltf_extension(p->json, DRACO);
    gltf_view view;
    if (!extension)
        return true;
    if (!sinew_gltf_view(p->r, extension, &view))
        return sinew_blame(context, DRACO);

    /* Draco allocates by what the data claims, about this much for each face or vertex. */
    enum { BYTES_EACH = 64 };
    /* A smooth mesh packs ten times as tightly as the default limit allows for. */
    enum { EXTRA_CREDIT = 10 };
    char why[128];
    if (!sinew_source_credit(p->r->source, view.bytes, EXTRA_CREDIT) ||
        !sinew_spend(context, BYTES_EACH * sinew_draco_claimed_size(view.bytes)))
        return sinew_blame(context, DRACO);
    p->draco = sinew_draco_decode(view.bytes, why, sizeof why);
    if (!p->draco)
        return sinew_fail(context, "Draco cannot decode it: %s", why);
    uint64_t count = 3 * (uint64_t)sinew_draco_triangle_count(p->draco);
    uint32_t *decoded = sinew_within_limit(context, count, INT32_MAX, "indices")
                            ? SINEW_NEW(&p->arena, uint32_t, count)
                            : NULL;
    if (!decoded)
        return false;
    sinew_draco_copy_indices(p->draco, decoded);
    *indices = (gltf_accessor){.count = (uint32_t)count,
                               .width = 1,
                               .component = GLTF_UNSIGNED_INT,
                               .data = (const uint8_t *)decoded,
                               .stride = sizeof *decoded};
    return true;
}

bool sinew_gltf_use_draco(gltf_primitive *p, const char *name, gltf_accessor *attribute)
{
    sinew_context *context = p->r->context;
    const json_t *ids = sinew_json_get(gltf_extension(p->json, DRACO), "attributes");
    uint32_t id = SINEW_NONE;
    if (!sinew_json_uint(context, ids, name, &id))
        return sinew_blame(context, DRACO);
    if (id == SINEW_NONE || attribute->width == 0)
        return true;

    attribute->count = sinew_draco_vertex_count(p->draco);
    attribute->stride = (size_t)attribute->width * gltf_component_bytes(attribute->component);
    uint8_t *values = sinew_arena_new(&p->arena, attribute->count, attribute->stride);
    attribute->data = values;
    if (!values)
        return false;
    return sinew_draco_copy_attribute(p->draco, id, attribute->component, attribute->width,
                                      values) ||
           sinew_fail(context, "%s: Draco's attribute %u is absent or of another type", name, id);
}

void sinew_gltf_close_draco(gltf_primitive *p)
{
    sinew_draco_destroy(p->draco);
}
#else
bool sinew_gltf_open_draco(gltf_primitive *p, gltf_accessor *indices)
{
    bool has_plain_copy = indices->data != NULL;
    if (!gltf_extension(p->json, DRACO) || has_plain_copy)
        return true;
    return sinew_fail_as(p->r->context, SINEW_ERROR_UNSUPPORTED,
                         DRACO ": sinew was built without Draco (libdraco-dev)");
}

bool sinew_gltf_use_draco(gltf_primitive *p, const char *name, gltf_accessor *attribute)
{
    (void)p, (void)name, (void)attribute;
    return true;
}

void sinew_gltf_close_draco(gltf_primitive *p)
{
    (void)p;
}
#endif
