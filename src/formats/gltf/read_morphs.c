/* A primitive's morph targets. */
#include "formats/gltf/primitive.h"
#include "io/counted.h"

enum { DELTA_KINDS = 3 };
static const char *const delta_names[DELTA_KINDS] = {"POSITION", "NORMAL", "TANGENT"};

/* A target that is sparse throughout is read only where it has values: the merge of its indices. */
static bool pick_sparse(sinew_arena *arena, const gltf_accessor deltas[DELTA_KINDS],
                        gltf_picks *picks)
{
    size_t most = 0;
    for (int kind = 0; kind < DELTA_KINDS; kind++) {
        if (deltas[kind].data)
            return true;
        most += deltas[kind].sparse_count;
    }
    uint32_t *merged = SINEW_NEW(arena, uint32_t, most), count = 0, next[DELTA_KINDS] = {0};
    while (merged) {
        uint32_t least = SINEW_NONE;
        for (int kind = 0; kind < DELTA_KINDS; kind++)
            if (next[kind] < deltas[kind].sparse_count)
                least = SINEW_MIN(least, deltas[kind].sparse_indices[next[kind]]);
        if (least == SINEW_NONE)
            break;
        merged[count++] = least;
        for (int kind = 0; kind < DELTA_KINDS; kind++)
            next[kind] += next[kind] < deltas[kind].sparse_count &&
                          deltas[kind].sparse_indices[next[kind]] == least;
    }
    *picks = (gltf_picks){merged, count};
    return merged != NULL;
}

static bool read_morph(gltf_primitive *p, const json_t *json, sinew_morph *morph, bool *has_more)
{
    gltf_accessor deltas[DELTA_KINDS];
    size_t known = 0;
    for (int kind = 0; kind < DELTA_KINDS; kind++) {
        gltf_accessor *delta = &deltas[kind];
        if (!sinew_gltf_open(p->r, &p->arena, json, delta_names[kind], GLTF_VEC3, delta))
            return false;
        if (delta->width && delta->count != p->source_vertex_count)
            return sinew_fail(p->r->context, "%s has %u %s for %u %s", delta_names[kind],
                              COUNTED(delta->count, "element", "elements"),
                              COUNTED(p->source_vertex_count, "vertex", "vertices"));
        known += delta->width > 0;
    }
    *has_more = *has_more || json_object_size(json) > known;

    gltf_picks picks = p->picks;
    if (!picks.items) {
        if (!pick_sparse(&p->arena, deltas, &picks))
            return false;
        morph->vertices = picks.items;
    }
    morph->count = picks.count;
    const sinew_vec3 **arrays[DELTA_KINDS] = {&morph->positions, &morph->normals, &morph->tangents};
    for (int kind = 0; kind < DELTA_KINDS; kind++) {
        if (deltas[kind].width == 0)
            continue;
        *arrays[kind] = (const sinew_vec3 *)sinew_gltf_floats(&p->arena, &deltas[kind], picks);
        if (!*arrays[kind])
            return false;
    }
    return true;
}

bool sinew_gltf_read_morphs(gltf_primitive *p, const json_t *names, uint32_t count)
{
    sinew_context *context = p->r->context;
    json_t *targets = NULL;
    sinew_morph *morphs = SINEW_NEW(&p->arena, sinew_morph, count);
    if (!morphs || !sinew_json_objects(context, p->json, "targets", &targets))
        return false;
    if (!names) /* where older exporters put them */
        names = sinew_json_get(sinew_json_get(p->json, "extras"), "targetNames");

    bool has_more = false;
    for (uint32_t i = 0; i < count; i++) {
        morphs[i].name = json_string_value(json_array_get(names, i));
        if (!read_morph(p, json_array_get(targets, i), &morphs[i], &has_more))
            return sinew_blame(context, "target %u", i);
    }
    if (has_more)
        sinew_warn(context,
                   "mesh \"%s\": morphs of UVs, colours and custom attributes are left out",
                   p->geometry.name);
    p->geometry.morphs = morphs;
    p->geometry.morph_count = count;
    return true;
}
