/* Nodes become joints, in the file's order except that parents come first. */
#include "base/math.h"
#include "formats/gltf/reader.h"

typedef struct node_reader {
    gltf_reader *r;
    size_t count;
    bool *in_skin;
    const char **humanoid;
} node_reader;

static bool link_children(const node_reader *n, uint32_t parent)
{
    gltf_reader *r = n->r;
    json_t *children = NULL;
    if (!sinew_json_array(r->context, json_array_get(r->json.nodes, parent), "children", &children))
        return false;
    for (size_t i = 0; i < json_array_size(children); i++) {
        uint32_t child;
        if (!sinew_json_as_index(r->context, json_array_get(children, i), "children", n->count,
                                 &child))
            return false;
        if (r->nodes[child].parent != SINEW_NONE && r->nodes[child].parent != parent)
            return sinew_fail(
                r->context, "its child %u is also node %u's: nodes must form trees, with no cycle",
                child, r->nodes[child].parent);
        r->nodes[child].parent = parent;
    }
    return true;
}

/* Sets `marks[node]` for each node listed under `key`. */
static bool mark_listed(const node_reader *n, const json_t *object, const char *key, bool *marks)
{
    json_t *list = NULL;
    if (!sinew_json_array(n->r->context, object, key, &list))
        return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        uint32_t node;
        if (!sinew_json_as_index(n->r->context, json_array_get(list, i), key, n->count, &node))
            return false;
        marks[node] = true;
    }
    return true;
}

/* Marks the default scene's roots; with no scene, every node. */
static bool mark_shown(const node_reader *n)
{
    gltf_reader *r = n->r;
    uint32_t index = 0;
    bool *listed = SINEW_NEW(r->scratch, bool, n->count);
    if (!listed ||
        !sinew_json_index(r->context, r->root, "scene", json_array_size(r->json.scenes), &index))
        return false;
    const json_t *scene = json_array_get(r->json.scenes, index);
    if (!mark_listed(n, scene, "nodes", listed))
        return sinew_blame(r->context, "scene %u", index);
    for (size_t node = 0; node < n->count; node++)
        r->nodes[node].shown = !scene || listed[node];
    return true;
}

static bool read_transform(sinew_context *context, const json_t *json, sinew_joint *joint)
{
    if (sinew_json_get(json, "matrix")) {
        float m[16];
        if (!sinew_json_floats(context, json, "matrix", m, 16))
            return false;
        sinew_affine matrix = affine_from_column_major(m);
        joint->rest = sinew_affine_to_transform(&matrix);
        if (sinew_affine_shear(&matrix) > 1e-3f)
            sinew_warn(context, "node \"%s\": the shear in its matrix is left out", joint->name);
    }
    return sinew_json_floats(context, json, "translation", &joint->rest.translation, 3) &&
           sinew_json_floats(context, json, "rotation", &joint->rest.rotation, 4) &&
           sinew_json_floats(context, json, "scale", &joint->rest.scale, 3);
}

static bool add_joint(const node_reader *n, uint32_t index)
{
    gltf_reader *r = n->r;
    const json_t *json = json_array_get(r->json.nodes, index), *extras = gltf_extras(json);
    gltf_node *node = &r->nodes[index];
    sinew_joint joint = sinew_joint_defaults();
    int kind = n->in_skin[index] ? SINEW_JOINT_BONE : SINEW_JOINT_PLAIN;
    joint.name = "";
    joint.humanoid = n->humanoid[index];
    if (!sinew_json_string(r->context, json, "name", &joint.name) ||
        !read_transform(r->context, json, &joint) ||
        !sinew_json_string(r->context, extras, "humanoid", &joint.humanoid) ||
        !sinew_json_choice(r->context, extras, "kind", sinew_gltf_joint_kinds,
                           SINEW_COUNT(sinew_gltf_joint_kinds), &kind))
        return false;
    joint.kind = (sinew_joint_kind)kind;
    if (node->parent != SINEW_NONE) {
        joint.parent = r->nodes[node->parent].joint;
        node->shown = node->shown || r->nodes[node->parent].shown;
    }
    node->joint = sinew_scene_add_joint(r->scene, &joint);
    return node->joint != SINEW_NONE;
}

static bool add_joints(const node_reader *n)
{
    gltf_reader *r = n->r;
    uint32_t *waiting = SINEW_NEW(r->scratch, uint32_t, n->count);
    if (!waiting)
        return false;
    for (uint32_t first = 0; first < n->count; first++) {
        size_t depth = 0;
        for (uint32_t node = first; node != SINEW_NONE && r->nodes[node].joint == SINEW_NONE;
             node = r->nodes[node].parent) {
            if (depth == n->count)
                return sinew_fail(r->context, "node %u: it is its own ancestor, in a cycle", node);
            waiting[depth++] = node;
        }
        while (depth-- > 0)
            if (!add_joint(n, waiting[depth]))
                return sinew_blame(r->context, "node %u", waiting[depth]);
    }
    return true;
}

bool sinew_gltf_read_joints(gltf_reader *r)
{
    size_t count = json_array_size(r->json.nodes);
    node_reader n = {r, count, SINEW_NEW(r->scratch, bool, count), sinew_gltf_read_humanoid(r)};
    if (!n.in_skin || !n.humanoid)
        return false;
    for (size_t node = 0; node < count; node++)
        r->nodes[node] = (gltf_node){.parent = SINEW_NONE, .joint = SINEW_NONE};
    for (uint32_t node = 0; node < count; node++)
        if (!link_children(&n, node))
            return sinew_blame(r->context, "node %u", node);
    for (size_t skin = 0; skin < json_array_size(r->json.skins); skin++)
        if (!mark_listed(&n, json_array_get(r->json.skins, skin), "joints", n.in_skin))
            return sinew_blame(r->context, "skin %zu", skin);
    return mark_shown(&n) && add_joints(&n);
}
