/* Spring bones: VRMC_springBone, VRM 0's secondaryAnimation, and our own extras. */
#include "base/math.h"
#include "formats/gltf/reader.h"
#include "model/spring_set.h"
#include "scene/scene.h"

/* VRM 0 hangs a tail of this length on the last joint of each chain. */
#define LAST_TAIL 0.07f

/* A run of `members`. */
typedef struct collider_group {
    size_t first, count;
} collider_group;

typedef SINEW_LIST(uint32_t) index_list;

typedef struct spring_reader {
    const gltf_reader *r;
    const sinew_affine *rest;
    bool *taken; /* for each joint */
    SINEW_LIST(sinew_spring) springs;
    SINEW_LIST(sinew_collider) colliders;
    SINEW_LIST(collider_group) groups;
    index_list members, contacts;
    uint32_t repeats, repairs;
} spring_reader;

typedef bool item_reader(spring_reader *s, const json_t *item);

static bool read_each(spring_reader *s, const json_t *owner, const char *key, item_reader *read)
{
    json_t *array = NULL;
    if (!sinew_json_objects(s->r->context, owner, key, &array))
        return false;
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!read(s, json_array_get(array, i)))
            return sinew_blame(s->r->context, "%s[%zu]", key, i);
    return true;
}

/* -1 is VRM 0's word for none, which leaves `*joint` as it is. */
static bool as_joint(const spring_reader *s, const json_t *json, const char *what, uint32_t *joint)
{
    uint32_t node;
    if (!json || json_number_value(json) == -1)
        return true;
    if (!sinew_json_as_index(s->r->context, json, what, json_array_size(s->r->json.nodes), &node))
        return false;
    *joint = s->r->nodes[node].joint;
    return true;
}

static bool read_joint(const spring_reader *s, const json_t *json, const char *key, uint32_t *joint)
{
    *joint = SINEW_NONE;
    return as_joint(s, sinew_json_get(json, key), key, joint);
}

/* An array, or in VRM 0 an object. */
static bool read_vector(const spring_reader *s, const json_t *owner, const char *key, sinew_vec3 *v)
{
    sinew_context *context = s->r->context;
    const json_t *json = sinew_json_get(owner, key);
    if (!json_is_object(json))
        return sinew_json_floats(context, owner, key, v, 3);
    *v = (sinew_vec3){0};
    return sinew_json_float(context, json, "x", &v->x) &&
           sinew_json_float(context, json, "y", &v->y) &&
           sinew_json_float(context, json, "z", &v->z);
}

static bool read_indices(spring_reader *s, const json_t *owner, const char *key, size_t limit,
                         index_list *list)
{
    json_t *array = NULL;
    bool ok = sinew_json_array(s->r->context, owner, key, &array);
    for (size_t i = 0; ok && i < json_array_size(array); i++) {
        uint32_t index;
        ok = sinew_json_as_index(s->r->context, json_array_get(array, i), key, limit, &index) &&
             SINEW_PUSH(s->r->scratch, list, index);
    }
    return ok;
}

static float repair(spring_reader *s, float value, float most)
{
    s->repairs += value < 0 || value > most;
    return float_clamp(value, 0, most);
}

static bool add_collider(spring_reader *s, const json_t *shape, uint32_t joint)
{
    sinew_collider c = {joint};
    if (!read_vector(s, shape, "offset", &c.from) ||
        !sinew_json_float(s->r->context, shape, "radius", &c.radius))
        return false;
    c.to = c.from;
    c.radius = repair(s, c.radius, FLT_MAX);
    return read_vector(s, shape, "tail", &c.to) && SINEW_PUSH(s->r->scratch, &s->colliders, c);
}

/* What the springs of a chain share. */
static bool read_chain_start(spring_reader *s, const json_t *chain, sinew_spring *spring)
{
    index_list groups = {0};
    *spring = (sinew_spring){.first_contact = (uint32_t)s->contacts.count};
    if (!read_joint(s, chain, "center", &spring->center) ||
        !read_indices(s, chain, "colliderGroups", s->groups.count, &groups))
        return false;
    for (size_t i = 0; i < groups.count; i++) {
        const collider_group group = s->groups.items[groups.items[i]];
        if (!sinew_within(s->r->context, s->contacts.count + group.count, max_joints,
                          "contacts of springs"))
            return false;
        for (size_t k = 0; k < group.count; k++)
            if (!SINEW_PUSH(s->r->scratch, &s->contacts, s->members.items[group.first + k]))
                return false;
    }
    spring->contact_count = (uint32_t)s->contacts.count - spring->first_contact;
    return true;
}

/* As VRM has them, in the model's units. */
static bool read_settings(spring_reader *s, const json_t *json, const char *stiffness,
                          sinew_spring *spring)
{
    sinew_context *context = s->r->context;
    float power = 0;
    spring->radius = 0;
    spring->stiffness = 1;
    spring->drag = 0.5f;
    spring->gravity = (sinew_vec3){0, -1, 0};
    if (!sinew_json_float(context, json, "hitRadius", &spring->radius) ||
        !sinew_json_float(context, json, stiffness, &spring->stiffness) ||
        !sinew_json_float(context, json, "dragForce", &spring->drag) ||
        !sinew_json_float(context, json, "gravityPower", &power) ||
        !read_vector(s, json, "gravityDir", &spring->gravity))
        return false;
    spring->radius = repair(s, spring->radius, FLT_MAX);
    spring->stiffness = repair(s, spring->stiffness, FLT_MAX);
    spring->drag = repair(s, spring->drag, 1);
    spring->gravity = vec3_scale(spring->gravity, power);
    return true;
}

/* `reach` is from the joint to its tail, in model space. A bone of no length cannot swing. */
static bool add_spring(spring_reader *s, sinew_spring spring, uint32_t joint, sinew_vec3 reach)
{
    const float length = vec3_length(reach);
    sinew_affine undo;
    if (!(length > 0) || !sinew_affine_invert(&s->rest[joint], &undo))
        return true;
    s->repeats += s->taken[joint];
    if (s->taken[joint])
        return true;
    s->taken[joint] = true;
    spring.joint = joint;
    spring.tail = affine_direction(&undo, reach);
    spring.radius *= vec3_length(spring.tail) / length;
    spring.stiffness /= length;
    spring.gravity = vec3_scale(spring.gravity, 1 / length);
    return SINEW_PUSH(s->r->scratch, &s->springs, spring);
}

static sinew_vec3 between(const spring_reader *s, uint32_t from, uint32_t to)
{
    return vec3_sub(affine_column(&s->rest[to], 3), affine_column(&s->rest[from], 3));
}

static bool read_node(spring_reader *s, const json_t *json, uint32_t *joint)
{
    return read_joint(s, json, "node", joint) &&
           (*joint != SINEW_NONE || sinew_fail(s->r->context, "it has no \"node\""));
}

static bool read_collider(spring_reader *s, const json_t *json)
{
    const json_t *shape = sinew_json_get(json, "shape"),
                 *capsule = sinew_json_get(shape, "capsule"),
                 *sphere = sinew_json_get(shape, "sphere");
    uint32_t joint;
    return read_node(s, json, &joint) &&
           (capsule || sphere ||
            sinew_fail(s->r->context, "its shape is neither a sphere nor a capsule")) &&
           add_collider(s, capsule ? capsule : sphere, joint);
}

static bool read_group(spring_reader *s, const json_t *json)
{
    const size_t first = s->members.count;
    return read_indices(s, json, "colliders", s->colliders.count, &s->members) &&
           SINEW_PUSH(s->r->scratch, &s->groups, (collider_group){first, s->members.count - first});
}

/* Each joint but the last swings, with the next for its tail. */
static bool read_chain(spring_reader *s, const json_t *json)
{
    json_t *joints = NULL;
    sinew_spring spring;
    if (!read_chain_start(s, json, &spring) ||
        !sinew_json_objects(s->r->context, json, "joints", &joints))
        return false;
    for (size_t i = 0; i + 1 < json_array_size(joints); i++) {
        uint32_t joint, tail;
        if (!read_node(s, json_array_get(joints, i), &joint) ||
            !read_node(s, json_array_get(joints, i + 1), &tail) ||
            !read_settings(s, json_array_get(joints, i), "stiffness", &spring) ||
            !add_spring(s, spring, joint, between(s, joint, tail)))
            return sinew_blame(s->r->context, "joints[%zu]", i);
    }
    return true;
}

/* Its offsets are in Unity's axes, with Z the other way. */
static bool read_old_group(spring_reader *s, const json_t *json)
{
    const size_t first = s->members.count;
    json_t *spheres = NULL;
    uint32_t joint;
    if (!read_joint(s, json, "node", &joint) ||
        !sinew_json_objects(s->r->context, json, "colliders", &spheres))
        return false;
    for (size_t i = 0; joint != SINEW_NONE && i < json_array_size(spheres); i++) {
        if (!SINEW_PUSH(s->r->scratch, &s->members, (uint32_t)s->colliders.count) ||
            !add_collider(s, json_array_get(spheres, i), joint))
            return false;
        sinew_collider *added = &s->colliders.items[s->colliders.count - 1];
        added->to.z = added->from.z = -added->from.z;
    }
    return SINEW_PUSH(s->r->scratch, &s->groups, (collider_group){first, s->members.count - first});
}

/* Each of its bones swings with all below it, toward its first child. */
static bool read_old_chains(spring_reader *s, const json_t *json)
{
    const gltf_reader *r = s->r;
    index_list nodes = {0};
    json_t *bones = NULL;
    sinew_spring spring;
    if (!read_chain_start(s, json, &spring) || !read_settings(s, json, "stiffiness", &spring) ||
        !sinew_json_array(r->context, json, "bones", &bones))
        return false;
    for (size_t i = 0; i < json_array_size(bones); i++) {
        uint32_t joint = SINEW_NONE;
        if (!as_joint(s, json_array_get(bones, i), "bones", &joint) ||
            (joint != SINEW_NONE &&
             !SINEW_PUSH(r->scratch, &nodes,
                         (uint32_t)json_number_value(json_array_get(bones, i)))))
            return false;
    }
    while (nodes.count > 0) {
        const uint32_t node = nodes.items[--nodes.count], joint = r->nodes[node].joint;
        const size_t first_child = nodes.count;
        if (!s->taken[joint] && !read_indices(s, json_array_get(r->json.nodes, node), "children",
                                              json_array_size(r->json.nodes), &nodes))
            return false;
        const sinew_vec3 onward = affine_direction(
            &s->rest[joint], sinew_spring_tail_onward(&sinew_scene_joint(r->scene, joint)->rest));
        if (!add_spring(s, spring, joint,
                        nodes.count > first_child
                            ? between(s, joint, r->nodes[nodes.items[first_child]].joint)
                            : vec3_scale(vec3_normalize(onward), LAST_TAIL)))
            return false;
        s->taken[joint] = true;
    }
    return true;
}

static bool read_own_collider(spring_reader *s, const json_t *json)
{
    uint32_t joint;
    return read_node(s, json, &joint) && add_collider(s, json, joint);
}

static bool read_own_spring(spring_reader *s, const json_t *json)
{
    sinew_context *context = s->r->context;
    sinew_spring own = {0};
    return read_node(s, json, &own.joint) && read_joint(s, json, "center", &own.center) &&
           read_vector(s, json, "tail", &own.tail) &&
           read_vector(s, json, "gravity", &own.gravity) &&
           sinew_json_float(context, json, "radius", &own.radius) &&
           sinew_json_float(context, json, "stiffness", &own.stiffness) &&
           sinew_json_float(context, json, "drag", &own.drag) &&
           sinew_json_uint(context, json, "firstContact", &own.first_contact) &&
           sinew_json_uint(context, json, "contactCount", &own.contact_count) &&
           SINEW_PUSH(s->r->scratch, &s->springs, own);
}

bool sinew_gltf_read_springs(const gltf_reader *r)
{
    const json_t *vrm = gltf_extension(r->root, "VRMC_springBone"),
                 *old = sinew_json_get(gltf_extension(r->root, "VRM"), "secondaryAnimation"),
                 *own = gltf_extras(r->root);
    spring_reader s = {r};
    if (vrm || old) {
        s.rest = sinew_scene_rest_matrices(r->scratch, r->scene);
        s.taken = SINEW_NEW(r->scratch, bool, r->scene->counts.joints);
        if (!s.rest || !s.taken)
            return false;
    }
    const bool ok = vrm ? read_each(&s, vrm, "colliders", read_collider) &&
                              read_each(&s, vrm, "colliderGroups", read_group) &&
                              read_each(&s, vrm, "springs", read_chain)
                    : old ? read_each(&s, old, "colliderGroups", read_old_group) &&
                                read_each(&s, old, "boneGroups", read_old_chains)
                          : read_each(&s, own, "colliders", read_own_collider) &&
                                read_each(&s, own, "springs", read_own_spring) &&
                                read_indices(&s, own, "contacts", s.colliders.count, &s.contacts);
    if (s.repeats > 0)
        sinew_warn(r->context,
                   "spring bones: %u joints are in more than one chain, and keep the first",
                   s.repeats);
    if (s.repairs > 0)
        sinew_warn(r->context, "spring bones: %u settings were out of range, and were clamped",
                   s.repairs);
    const sinew_spring_set set = {
        s.springs.items,           s.colliders.items,           s.contacts.items,
        (uint32_t)s.springs.count, (uint32_t)s.colliders.count, (uint32_t)s.contacts.count};
    return (ok && sinew_scene_set_springs(r->scene, &set)) ||
           sinew_blame(r->context, "spring bones");
}
