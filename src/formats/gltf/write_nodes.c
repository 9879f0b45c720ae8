/* Joints as nodes, and the scene that holds them. */
#include "base/math.h"
#include "formats/gltf/hierarchy.h"

static void mark_kind(gltf_writer *w, json_t *node, sinew_joint_kind kind)
{
    gltf_set(w, sinew_gltf_own_extras(w, node), "kind", json_string(sinew_gltf_joint_kinds[kind]));
}

static uint32_t add_node(gltf_writer *w, uint32_t parent, const char *name)
{
    uint32_t index = (uint32_t)json_array_size(json_object_get(w->root, "nodes"));
    sinew_gltf_add(w, w->root, "nodes", name);
    if (parent != SINEW_NONE)
        gltf_append(w, gltf_element(w, "nodes", parent), "children", json_integer(index));
    return index;
}

uint32_t sinew_gltf_add_helper(gltf_writer *w, uint32_t parent, const char *name)
{
    uint32_t index = add_node(w, parent, name);
    mark_kind(w, gltf_element(w, "nodes", index), SINEW_JOINT_HELPER);
    return index;
}

static void write_joint(gltf_writer *w, const sinew_joint *joint)
{
    json_t *node = gltf_element(w, "nodes", add_node(w, joint->parent, joint->name));
    const sinew_transform *rest = &joint->rest;
    const sinew_quat *turn = &rest->rotation;
    if (!vec3_is_zero(rest->translation))
        gltf_set(w, node, "translation", sinew_json_new_floats(&rest->translation, 3));
    if (!vec3_is_zero((sinew_vec3){turn->x, turn->y, turn->z})) {
        float xyzw[4];
        quat_store(xyzw, *turn);
        for (int i = 0; i < 4; i++) /* rounding can leave one just past 1, which glTF forbids */
            xyzw[i] = float_clamp(xyzw[i], -1, 1);
        gltf_set(w, node, "rotation", sinew_json_new_floats(xyzw, 4));
    }
    if (rest->scale.x != 1 || rest->scale.y != 1 || rest->scale.z != 1)
        gltf_set(w, node, "scale", sinew_json_new_floats(&rest->scale, 3));
    if (*joint->humanoid)
        gltf_set(w, sinew_gltf_own_extras(w, node), "humanoid", json_string(joint->humanoid));
}

/* A reader takes the joints of skins for bones and the rest for plain; this marks the exceptions.
 */
static void mark_kinds(const hierarchy *h)
{
    for (uint32_t i = 0; i < h->w->scene->counts.joints; i++) {
        sinew_joint_kind kind = h->w->scene->joints.items[i].kind;
        if (kind != (h->last_skin[i] ? SINEW_JOINT_BONE : SINEW_JOINT_PLAIN))
            mark_kind(h->w, gltf_element(h->w, "nodes", i), kind);
    }
}

/* So a helper is spelt as it will be once it has been read back as a joint. */
static void put_extras_last(gltf_writer *w, json_t *node)
{
    json_t *extras = json_incref(json_object_get(node, "extras"));
    if (!extras)
        return;
    json_object_del(node, "extras");
    gltf_set(w, node, "extras", extras);
}

static void write_scene(const hierarchy *h)
{
    gltf_writer *w = h->w;
    /* An animation needs a node to drive, even in a scene that has no joints. */
    bool needs_root = w->scene->counts.joints == 0;
    for (uint32_t i = 0; i < w->scene->counts.joints; i++)
        needs_root |= h->gathered[i];
    const uint32_t root = needs_root ? sinew_gltf_add_helper(w, SINEW_NONE, "root") : SINEW_NONE;
    json_t *scene = sinew_gltf_add(w, w->root, "scenes", "");
    gltf_set(w, w->root, "scene", json_integer(0));
    if (needs_root)
        gltf_append(w, scene, "nodes", json_integer(root));
    for (uint32_t i = 0; i < w->scene->counts.joints; i++) {
        if (h->gathered[i])
            gltf_append(w, gltf_element(w, "nodes", root), "children", json_integer(i));
        else if (h->root_of[i] == i)
            gltf_append(w, scene, "nodes", json_integer(i));
    }
    for (size_t i = 0; i < h->loose_nodes.count; i++)
        gltf_append(w, scene, "nodes", json_integer(h->loose_nodes.items[i]));
}

bool sinew_gltf_write_nodes(gltf_writer *w)
{
    const sinew_counts *counts = &w->scene->counts;
    hierarchy h = {.w = w,
                   .root_of = SINEW_NEW(w->scratch, uint32_t, counts->joints),
                   .last_skin = SINEW_NEW(w->scratch, uint32_t, counts->joints),
                   .gathered = SINEW_NEW(w->scratch, bool, counts->joints),
                   .skin_written = SINEW_NEW(w->scratch, bool, counts->skins)};
    if (!h.root_of || !h.last_skin || !h.gathered || !h.skin_written)
        return false;
    for (uint32_t i = 0; i < counts->joints; i++) {
        const sinew_joint *joint = &w->scene->joints.items[i];
        h.root_of[i] = joint->parent == SINEW_NONE ? i : h.root_of[joint->parent];
        write_joint(w, joint);
    }
    if (!sinew_gltf_write_parts(&h) || !sinew_gltf_write_other_skins(&h))
        return false;
    mark_kinds(&h);
    write_scene(&h);
    const json_t *nodes = json_object_get(w->root, "nodes");
    for (size_t i = counts->joints; i < json_array_size(nodes); i++)
        put_extras_last(w, json_array_get(nodes, i));
    return true;
}
