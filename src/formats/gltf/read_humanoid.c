/* The humanoid maps of VRM 0 and VRM 1. */
#include "formats/gltf/reader.h"

/* VRM 1 renamed the thumb's first two bones. */
static const char *rename_for_vrm1(const char *bone)
{
    static const char *const renames[][2] = {
        {"leftThumbProximal", "leftThumbMetacarpal"},
        {"leftThumbIntermediate", "leftThumbProximal"},
        {"rightThumbProximal", "rightThumbMetacarpal"},
        {"rightThumbIntermediate", "rightThumbProximal"},
    };
    for (size_t i = 0; bone && i < SINEW_COUNT(renames); i++)
        if (strcmp(bone, renames[i][0]) == 0)
            return renames[i][1];
    return bone;
}

static bool name_node(const gltf_reader *r, const json_t *entry, const char *bone,
                      const char **names)
{
    uint32_t node = SINEW_NONE;
    if (json_number_value(sinew_json_get(entry, "node")) == -1) /* VRM 0's word for none */
        return true;
    if (!sinew_json_index(r->context, entry, "node", json_array_size(r->json.nodes), &node))
        return sinew_blame(r->context, "VRM humanoid bone \"%s\"", bone ? bone : "");
    if (node != SINEW_NONE)
        names[node] = bone;
    return true;
}

const char **sinew_gltf_read_humanoid(const gltf_reader *r)
{
    const char **names = SINEW_NEW(r->scratch, const char *, json_array_size(r->json.nodes));
    const json_t *vrm = gltf_extension(r->root, "VRMC_vrm");
    if (!vrm)
        vrm = gltf_extension(r->root, "VRM");
    if (!names || !vrm)
        return names;
    sinew_warn(r->context, "of the VRM data, only the humanoid map and the springs are kept");

    /* An array of {bone, node} in VRM 0; an object of {node} by bone in VRM 1. */
    json_t *bones = sinew_json_get(sinew_json_get(vrm, "humanoid"), "humanBones");
    for (size_t i = 0; i < json_array_size(bones); i++) {
        const json_t *entry = json_array_get(bones, i);
        if (!name_node(r, entry, rename_for_vrm1(json_string_value(sinew_json_get(entry, "bone"))),
                       names))
            return NULL;
    }
    for (void *at = json_object_iter(bones); at; at = json_object_iter_next(bones, at))
        if (!name_node(r, json_object_iter_value(at), json_object_iter_key(at), names))
            return NULL;
    return names;
}
