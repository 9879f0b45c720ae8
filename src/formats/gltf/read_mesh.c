/* Meshes: each primitive becomes a scene mesh. */
#include "formats/gltf/primitive.h"
#include "io/counted.h"

#include <stdio.h>

static bool open_attribute(gltf_primitive *p, const char *name, unsigned widths,
                           gltf_accessor *attribute)
{
    if (!sinew_gltf_open(p->r, &p->arena, p->attributes, name, widths, attribute) ||
        !sinew_gltf_use_draco(p, name, attribute))
        return false;
    json_object_del(p->attributes, name); /* what is left at the end was not read */
    if (p->source_vertex_count > 0 && attribute->width &&
        attribute->count != p->source_vertex_count)
        return sinew_fail(p->r->context, "%s has %u %s for %u %s", name,
                          COUNTED(attribute->count, "element", "elements"),
                          COUNTED(p->source_vertex_count, "vertex", "vertices"));
    return true;
}

static bool open_numbered(gltf_primitive *p, const char *stem, uint32_t number, unsigned widths,
                          gltf_accessor *attribute)
{
    char name[32];
    snprintf(name, sizeof name, "%s_%u", stem, number);
    return open_attribute(p, name, widths, attribute);
}

/* `array` is the address of a geometry's pointer, which stays NULL for an absent attribute. */
static bool decode(gltf_primitive *p, const gltf_accessor *attribute, void *array)
{
    if (attribute->width == 0)
        return true;
    const float *values = sinew_gltf_floats(&p->arena, attribute, p->picks);
    memcpy(array, &values, sizeof values);
    return values != NULL;
}

static bool read_attribute(gltf_primitive *p, const char *name, unsigned widths, void *array)
{
    gltf_accessor attribute;
    return open_attribute(p, name, widths, &attribute) && decode(p, &attribute, array);
}

static bool read_uvs(gltf_primitive *p)
{
    for (uint32_t set = 0; set < SINEW_MAX_UV_SETS && (set == 0 || p->geometry.uvs[set - 1]);
         set++) {
        gltf_accessor uvs;
        if (!open_numbered(p, "TEXCOORD", set, GLTF_VEC2, &uvs) ||
            !decode(p, &uvs, &p->geometry.uvs[set]))
            return false;
    }
    return true;
}

static bool read_colors(gltf_primitive *p)
{
    gltf_accessor colors;
    if (!open_attribute(p, "COLOR_0", GLTF_VEC3 | GLTF_VEC4, &colors))
        return false;
    if (colors.width != 3)
        return decode(p, &colors, &p->geometry.colors);
    const float *rgb = sinew_gltf_floats(&p->arena, &colors, p->picks);
    sinew_vec4 *rgba = SINEW_NEW(&p->arena, sinew_vec4, p->picks.count);
    if (!rgb || !rgba)
        return false;
    for (size_t i = 0; i < p->picks.count; i++)
        rgba[i] = (sinew_vec4){rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], 1};
    p->geometry.colors = rgba;
    return true;
}

/* Four influences for each vertex. */
typedef struct influence_set {
    const uint32_t *joints;
    const float *weights;
} influence_set;

/* Leaves `set` empty if there is no set of that number. */
static bool read_influence_set(gltf_primitive *p, uint32_t number, influence_set *set)
{
    gltf_accessor joints, weights;
    if (!open_numbered(p, "JOINTS", number, GLTF_VEC4, &joints) ||
        !open_numbered(p, "WEIGHTS", number, GLTF_VEC4, &weights))
        return false;
    if (joints.width != weights.width)
        return sinew_fail(p->r->context, "it has only one of JOINTS_%u and WEIGHTS_%u", number,
                          number);
    if (joints.width == 0)
        return true;
    set->joints = sinew_gltf_integers(&p->arena, &joints, p->picks);
    if (!set->joints)
        return sinew_blame(p->r->context, "JOINTS_%u: accessor %u", number, joints.index);
    return decode(p, &weights, &set->weights);
}

static bool read_influences(gltf_primitive *p)
{
    SINEW_LIST(influence_set) sets = {0};
    for (;;) {
        influence_set set = {0};
        if (!read_influence_set(p, (uint32_t)sets.count, &set))
            return false;
        if (!set.weights)
            break;
        if (!SINEW_PUSH(&p->arena, &sets, set))
            return false;
    }
    sinew_influence *to = sinew_arena_take(&p->arena, p->picks.count, 4 * sets.count * sizeof *to);
    if (!to)
        return false;
    p->geometry.influences = to;
    p->geometry.influences_per_vertex = 4 * (uint32_t)sets.count;
    for (size_t vertex = 0; vertex < p->picks.count; vertex++)
        for (size_t set = 0; set < sets.count; set++)
            for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++)
                *to++ = (sinew_influence){sets.items[set].joints[i], sets.items[set].weights[i]};
    return true;
}

static bool read_extras(gltf_primitive *p)
{
    sinew_context *context = p->r->context;
    const json_t *extras = gltf_extras(p->json);
    int skinning = SINEW_SKINNING_DEFAULT;
    if (!sinew_json_choice(context, extras, "skinning", sinew_gltf_skinnings,
                           SINEW_COUNT(sinew_gltf_skinnings), &skinning) ||
        !sinew_json_bool(context, extras, "morphsAreFrames", &p->geometry.morphs_are_frames))
        return sinew_blame(context, "extras");
    p->geometry.skinning = (sinew_skinning)skinning;
    return skinning != SINEW_SKINNING_MIXED ||
           read_attribute(p, "_DUAL_QUATERNION_SHARE", GLTF_SCALAR,
                          &p->geometry.dual_quaternion_shares);
}

static bool count_omission(gltf_reader *r, const char *name)
{
    uint32_t next = (uint32_t)r->omissions.count;
    uint32_t index =
        sinew_table_intern(r->scratch, &r->omissions_by_name, name, strlen(name), next);
    if (index == next) {
        gltf_omission first = {sinew_arena_string(r->scratch, name), 1};
        return first.name && SINEW_PUSH(r->scratch, &r->omissions, first);
    }
    if (index == SINEW_NONE)
        return false;
    r->omissions.items[index].count++;
    return true;
}

static bool read_vertices(gltf_primitive *p, const gltf_accessor *positions)
{
    sinew_geometry *geometry = &p->geometry;
    geometry->vertex_count = p->picks.count;
    if (!decode(p, positions, &geometry->positions) ||
        !read_attribute(p, "NORMAL", GLTF_VEC3, &geometry->normals) ||
        !read_attribute(p, "TANGENT", GLTF_VEC4, &geometry->tangents) || !read_uvs(p) ||
        !read_colors(p) || !read_influences(p) || !read_extras(p))
        return false;
    for (void *left = json_object_iter(p->attributes); left;
         left = json_object_iter_next(p->attributes, left))
        if (!count_omission(p->r, json_object_iter_key(left)))
            return false;
    return true;
}

static bool copy_attributes(gltf_primitive *p)
{
    sinew_context *context = p->r->context;
    json_t *attributes = NULL;
    if (!sinew_json_require(context, p->json, "attributes") ||
        !sinew_json_object(context, p->json, "attributes", &attributes))
        return false;
    p->attributes = json_copy(attributes);
    return json_object_size(p->attributes) == json_object_size(attributes) ||
           sinew_fail_as(context, SINEW_ERROR_MEMORY, "no memory for its JSON");
}

static bool read_primitive(gltf_primitive *p, const json_t *morph_names, gltf_mesh *mesh)
{
    gltf_reader *r = p->r;
    gltf_accessor indices, positions;
    if (!copy_attributes(p) ||
        !sinew_json_index(r->context, p->json, "material", json_array_size(r->json.materials),
                          &p->geometry.material) ||
        !sinew_gltf_open(r, &p->arena, p->json, "indices", GLTF_SCALAR, &indices) ||
        !sinew_gltf_open_draco(p, &indices) ||
        !open_attribute(p, "POSITION", GLTF_VEC3, &positions) ||
        !sinew_within(r->context, positions.count, max_vertices, "vertices"))
        return false;
    p->source_vertex_count = positions.count;
    if (positions.count > 0 && !sinew_gltf_read_indices(p, &indices))
        return false;
    if (p->geometry.index_count == 0) {
        sinew_warn(r->context, "mesh \"%s\": a primitive that draws nothing is left out",
                   p->geometry.name);
        return true;
    }
    if (!read_vertices(p, &positions) ||
        !sinew_gltf_read_morphs(p, morph_names, mesh->morph_count) ||
        (p->backward && !sinew_gltf_reverse_winding(&p->arena, &p->geometry)))
        return false;
    mesh->count++;
    return sinew_scene_add_mesh(r->scene, &p->geometry) != SINEW_NONE;
}

bool sinew_gltf_read_mesh(gltf_reader *r, uint32_t index, bool backward)
{
    const json_t *json = json_array_get(r->json.meshes, index);
    const json_t *morph_names = sinew_json_get(sinew_json_get(json, "extras"), "targetNames");
    json_t *primitives = NULL;
    const char *name = "";
    if (!sinew_json_string(r->context, json, "name", &name) ||
        !sinew_json_objects(r->context, json, "primitives", &primitives))
        return sinew_blame(r->context, "mesh %u", index);

    gltf_mesh *mesh = &r->meshes[index][backward];
    *mesh = (gltf_mesh){.read = true, .first = sinew_scene_counts(r->scene)->meshes};
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        size_t targets = json_array_size(sinew_json_get(json_array_get(primitives, i), "targets"));
        mesh->morph_count = SINEW_MAX(mesh->morph_count, (uint32_t)targets);
    }
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        gltf_primitive p = {.r = r,
                            .arena = {.context = r->context},
                            .json = json_array_get(primitives, i),
                            .backward = backward,
                            .geometry = sinew_geometry_defaults()};
        p.geometry.name = name;
        bool ok = read_primitive(&p, morph_names, mesh);
        json_decref(p.attributes);
        sinew_gltf_close_draco(&p);
        sinew_arena_release(&p.arena);
        if (!ok)
            return sinew_blame(r->context, "mesh %u: primitive %zu", index, i);
    }
    return true;
}
