/* One scene mesh as a primitive. */
#include "base/math.h"
#include "formats/gltf/writer.h"

#include <stdio.h>

typedef struct primitive_writer {
    gltf_writer *w;
    sinew_arena arena; /* for this primitive alone */
    const sinew_geometry *mesh;
    json_t *json;
} primitive_writer;

static uint32_t add_attribute(primitive_writer *p, const char *name, gltf_array array)
{
    uint32_t accessor = sinew_gltf_add_accessor(p->w, array, GLTF_VERTICES);
    gltf_set(p->w, gltf_child(p->w, p->json, "attributes"), name, json_integer(accessor));
    return accessor;
}

static void add_floats(primitive_writer *p, const char *name, const void *items, size_t width)
{
    if (items)
        add_attribute(p, name, gltf_float_array(items, p->mesh->vertex_count, width));
}

static void add_numbered(primitive_writer *p, const char *stem, size_t number, gltf_array array)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%zu", stem, number);
    add_attribute(p, name, array);
}

/* A set that the material reads and the mesh lacks is zeros, which glTF wants spelt out. */
static bool write_uvs(primitive_writer *p)
{
    const sinew_geometry *mesh = p->mesh;
    const sinew_material *material = sinew_scene_material(p->w->scene, mesh->material);
    uint32_t needed = 0;
    for (int map = 0; material && map < GLTF_MAP_COUNT; map++)
        if (material->maps[map].image != SINEW_NONE)
            needed = SINEW_MAX(needed, material->maps[map].uv_set + 1);
    for (uint32_t set = 0; set < SINEW_MAX_UV_SETS && (mesh->uvs[set] || set < needed); set++) {
        const sinew_vec2 *uvs =
            mesh->uvs[set] ? mesh->uvs[set] : SINEW_NEW(&p->arena, sinew_vec2, mesh->vertex_count);
        if (!uvs)
            return false;
        add_numbered(p, "TEXCOORD", set, gltf_float_array(uvs, mesh->vertex_count, 2));
    }
    return true;
}

static bool write_colors(primitive_writer *p)
{
    size_t count = 4 * (size_t)p->mesh->vertex_count, outside = 0;
    float *colors = sinew_arena_copy(&p->arena, p->mesh->colors, count, sizeof *colors);
    for (size_t i = 0; colors && i < count; i++) {
        outside += colors[i] < 0 || colors[i] > 1;
        colors[i] = float_clamp(colors[i], 0, 1);
    }
    if (outside)
        sinew_warn(p->w->context, "mesh \"%s\": its colours are clamped to glTF's 0..1",
                   p->mesh->name);
    add_floats(p, "COLOR_0", colors, 4);
    return colors != NULL;
}

/* The part of the skin's joints that it reads, and the most influences on one vertex. */
static void write_span(primitive_writer *p, uint32_t spare_joint)
{
    const sinew_geometry *mesh = p->mesh;
    uint32_t least = UINT32_MAX, most = 0, influences = 1;
    for (size_t i = 0; i < (size_t)mesh->vertex_count * mesh->influences_per_vertex; i++) {
        const uint32_t place = (uint32_t)(i % mesh->influences_per_vertex);
        const sinew_influence own = mesh->influences[i];
        const uint32_t joint = own.weight > 0 ? own.joint : spare_joint;
        if (own.weight > 0 || place == 0) {
            least = SINEW_MIN(least, joint);
            most = SINEW_MAX(most, joint);
            influences = SINEW_MAX(influences, place + 1);
        }
    }
    gltf_set(p->w, sinew_gltf_own_extras(p->w, p->json), "span",
             json_pack("{sI sI sI}", "base", (json_int_t)least, "count",
                       (json_int_t)most - least + 1, "influences", (json_int_t)influences));
}

static bool write_influences(primitive_writer *p, uint32_t spare_joint)
{
    const sinew_geometry *mesh = p->mesh;
    size_t stride = mesh->influences_per_vertex;
    uint16_t *joints = SINEW_NEW(&p->arena, uint16_t, 4 * (size_t)mesh->vertex_count);
    float *weights = SINEW_NEW(&p->arena, float, 4 * (size_t)mesh->vertex_count);
    if (!joints || !weights)
        return false;
    for (size_t first = 0; first < stride; first += 4) {
        for (size_t at = 0; at < 4 * (size_t)mesh->vertex_count; at++) {
            size_t i = first + at % 4;
            sinew_influence influence =
                i < stride ? mesh->influences[at / 4 * stride + i] : (sinew_influence){0};
            if (i == 0 && influence.weight == 0)
                influence = (sinew_influence){spare_joint, 1};
            if (influence.joint > UINT16_MAX)
                return sinew_fail_as(p->w->context, SINEW_ERROR_UNSUPPORTED,
                                     "a glTF skin cannot have more than 65536 joints");
            joints[at] = (uint16_t)influence.joint;
            weights[at] = influence.weight;
        }
        add_numbered(p, "JOINTS", first / 4,
                     (gltf_array){joints, mesh->vertex_count, 4, GLTF_UNSIGNED_SHORT});
        add_numbered(p, "WEIGHTS", first / 4, gltf_float_array(weights, mesh->vertex_count, 4));
    }
    write_span(p, spare_joint);
    if (mesh->skinning != SINEW_SKINNING_LINEAR)
        gltf_set(p->w, sinew_gltf_own_extras(p->w, p->json), "skinning",
                 json_string(sinew_gltf_skinnings[mesh->skinning]));
    add_floats(p, "_DUAL_QUATERNION_SHARE", mesh->dual_quaternion_shares, 1);
    return true;
}

/* In 16 bits if every index can be below 65535, which would restart a primitive. */
static gltf_array narrow(primitive_writer *p, const uint32_t *indices, size_t count)
{
    if (p->mesh->vertex_count > UINT16_MAX)
        return (gltf_array){indices, count, 1, GLTF_UNSIGNED_INT};
    uint16_t *shorts = SINEW_NEW(&p->arena, uint16_t, count);
    for (size_t i = 0; shorts && i < count; i++)
        shorts[i] = (uint16_t)indices[i];
    return (gltf_array){shorts, count, 1, GLTF_UNSIGNED_SHORT};
}

/* Sparse where that is smaller. `deltas` may be NULL, for zeros. SINEW_NONE on failure. */
static uint32_t add_deltas(primitive_writer *p, const sinew_morph *morph, const sinew_vec3 *deltas)
{
    gltf_writer *w = p->w;
    uint32_t vertex_count = p->mesh->vertex_count, count = deltas ? morph->count : 0;
    if (count > vertex_count / 4 * 3) {
        sinew_vec3 *dense = SINEW_NEW(&p->arena, sinew_vec3, vertex_count);
        for (uint32_t i = 0; dense && i < count; i++)
            dense[morph->vertices[i]] = deltas[i];
        return dense ? sinew_gltf_add_accessor(w, gltf_float_array(dense, vertex_count, 3),
                                               GLTF_VERTICES)
                     : SINEW_NONE;
    }
    uint32_t accessor =
        sinew_gltf_add_accessor(w, gltf_float_array(NULL, vertex_count, 3), GLTF_VERTICES);
    if (count == 0)
        return accessor;
    gltf_array indices = narrow(p, morph->vertices, count);
    if (!indices.items)
        return SINEW_NONE;
    json_int_t index_view = sinew_gltf_add_view(w, gltf_array_bytes(indices), GLTF_NO_TARGET);
    json_int_t value_view = sinew_gltf_add_view(
        w, gltf_array_bytes(gltf_float_array(deltas, count, 3)), GLTF_NO_TARGET);
    gltf_set(w, gltf_element(w, "accessors", accessor), "sparse",
             json_pack("{sI s{sI si} s{sI}}", "count", (json_int_t)count, "indices", "bufferView",
                       index_view, "componentType", (int)indices.component, "values", "bufferView",
                       value_view));
    return accessor;
}

/* Every target gets the same attributes, as engines expect. */
static bool write_morphs(primitive_writer *p)
{
    static const char *const names[] = {"POSITION", "NORMAL", "TANGENT"};
    const sinew_geometry *mesh = p->mesh;
    bool present[] = {true, false, false};
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        present[1] |= mesh->morphs[i].normals != NULL;
        present[2] |= mesh->morphs[i].tangents != NULL;
    }
    for (const sinew_morph *morph = mesh->morphs; morph < mesh->morphs + mesh->morph_count;
         morph++) {
        const sinew_vec3 *deltas[] = {morph->positions, morph->normals, morph->tangents};
        json_t *target = sinew_gltf_add(p->w, p->json, "targets", "");
        for (size_t kind = 0; kind < SINEW_COUNT(names); kind++) {
            if (!present[kind])
                continue;
            uint32_t accessor = add_deltas(p, morph, deltas[kind]);
            if (accessor == SINEW_NONE)
                return false;
            gltf_set(p->w, target, names[kind], json_integer(accessor));
            if (kind == 0)
                sinew_gltf_bound(p->w, accessor,
                                 gltf_float_array(deltas[0], deltas[0] ? morph->count : 0, 3),
                                 morph->count < mesh->vertex_count);
        }
        sinew_arena_release(&p->arena);
    }
    if (mesh->morphs_are_frames)
        gltf_set(p->w, sinew_gltf_own_extras(p->w, p->json), "morphsAreFrames", json_true());
    return true;
}

static bool write_shape(primitive_writer *p)
{
    gltf_writer *w = p->w;
    const sinew_geometry *mesh = p->mesh;
    gltf_array positions = gltf_float_array(mesh->positions, mesh->vertex_count, 3);
    gltf_array indices = narrow(p, mesh->indices, mesh->index_count);
    if (!indices.items)
        return false;
    sinew_gltf_bound(w, add_attribute(p, "POSITION", positions), positions, false);
    add_floats(p, "NORMAL", mesh->normals, 3);
    add_floats(p, "TANGENT", mesh->tangents, 4);
    gltf_set(w, p->json, "indices",
             json_integer(sinew_gltf_add_accessor(w, indices, GLTF_INDICES)));
    if (mesh->topology != SINEW_TRIANGLES)
        gltf_set(w, p->json, "mode",
                 json_integer(mesh->topology == SINEW_LINES ? GLTF_LINES : GLTF_POINTS));
    if (mesh->material != SINEW_NONE)
        gltf_set(w, p->json, "material", json_integer(mesh->material));
    return true;
}

json_t *sinew_gltf_make_primitive(gltf_writer *w, const sinew_geometry *mesh, bool skinned,
                                  uint32_t spare_joint)
{
    primitive_writer p = {w, {.context = w->context}, mesh, json_object()};
    bool ok = (p.json || sinew_fail_as(w->context, SINEW_ERROR_MEMORY, "no memory for its JSON")) &&
              write_shape(&p) && write_uvs(&p) && (!mesh->colors || write_colors(&p)) &&
              (!skinned || write_influences(&p, spare_joint)) && write_morphs(&p);
    sinew_arena_release(&p.arena);
    if (ok)
        return p.json;
    sinew_prefix_error(w->context, "mesh \"%s\"", mesh->name);
    json_decref(p.json);
    return NULL;
}
