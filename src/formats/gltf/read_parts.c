/* Skins, and the meshes that nodes show. */
#include "base/math.h"
#include "formats/gltf/accessor.h"
#include "io/counted.h"

static bool read_inverse_binds(gltf_reader *r, const json_t *json, sinew_skin *skin)
{
    gltf_accessor accessor;
    if (!sinew_gltf_open(r, r->scratch, json, "inverseBindMatrices", GLTF_MAT4, &accessor))
        return false;
    if (accessor.width == 0)
        return true;
    if (accessor.count < skin->joint_count)
        return sinew_fail(r->context, "it has %u inverse bind %s for %u %s",
                          COUNTED(accessor.count, "matrix", "matrices"),
                          COUNTED(skin->joint_count, "joint", "joints"));
    const float *m =
        sinew_gltf_floats(r->scratch, &accessor, (gltf_picks){NULL, skin->joint_count});
    sinew_affine *matrices = SINEW_NEW(r->scratch, sinew_affine, skin->joint_count);
    for (size_t i = 0; m && matrices && i < skin->joint_count; i++)
        matrices[i] = affine_from_column_major(m + 16 * i);
    skin->inverse_binds = matrices;
    return m && matrices;
}

static bool read_skin(gltf_reader *r, const json_t *json)
{
    const json_t *nodes = sinew_json_get(json, "joints"); /* checked along with the nodes */
    sinew_skin skin = sinew_skin_defaults();
    uint32_t *joints = SINEW_NEW(r->scratch, uint32_t, json_array_size(nodes));
    if (!joints)
        return false;
    for (; skin.joint_count < json_array_size(nodes); skin.joint_count++) {
        size_t node = (size_t)json_number_value(json_array_get(nodes, skin.joint_count));
        joints[skin.joint_count] = r->nodes[node].joint;
    }
    skin.joints = joints;
    return sinew_json_string(r->context, json, "name", &skin.name) &&
           read_inverse_binds(r, json, &skin) &&
           sinew_scene_add_skin(r->scene, &skin) != SINEW_NONE;
}

/* The node's weights, else the mesh's, else zeros. */
static bool add_weight_channels(gltf_reader *r, const json_t *json, uint32_t mesh,
                                const sinew_geometry *first, gltf_node *node)
{
    json_t *weights = NULL;
    if (!sinew_json_array(r->context, json_array_get(r->json.meshes, mesh), "weights", &weights) ||
        !sinew_json_array(r->context, json, "weights", &weights))
        return false;
    if (json_array_size(weights) > 0 && json_array_size(weights) != first->morph_count)
        sinew_warn(r->context, "mesh \"%s\" has %zu default %s for %u morph %s", first->name,
                   COUNTED(json_array_size(weights), "weight", "weights"),
                   COUNTED(first->morph_count, "target", "targets"));

    node->first_channel = sinew_scene_counts(r->scene)->channels;
    node->morph_count = first->morph_count;
    for (uint32_t i = 0; i < first->morph_count; i++) {
        const json_t *weight = json_array_get(weights, i);
        if (weight && !json_is_number(weight))
            return sinew_fail(r->context, "weight %u is not a number", i);
        sinew_channel channel = sinew_channel_defaults();
        channel.name = first->morphs[i].name;
        channel.joint = node->joint;
        channel.rest = (float)json_number_value(weight);
        if (sinew_scene_add_channel(r->scene, &channel) == SINEW_NONE)
            return false;
    }
    return true;
}

static bool add_parts(const gltf_reader *r, const gltf_mesh *mesh, sinew_part part)
{
    for (part.mesh = mesh->first; part.mesh < mesh->first + mesh->count; part.mesh++)
        if (sinew_scene_add_part(r->scene, &part) == SINEW_NONE)
            return false;
    return true;
}

/* EXT_mesh_gpu_instancing: each instance gets a helper joint under the node. */
static bool add_instances(gltf_reader *r, const json_t *attributes, const gltf_mesh *mesh,
                          sinew_part part)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const float *values[3] = {0};
    uint32_t count = SINEW_NONE, parent = part.joint;
    for (int i = 0; i < 3; i++) {
        gltf_accessor accessor;
        if (!sinew_gltf_open(r, r->scratch, attributes, names[i],
                             i == SINEW_ROTATION ? GLTF_VEC4 : GLTF_VEC3, &accessor))
            return false;
        if (accessor.width == 0)
            continue;
        if (count != SINEW_NONE && accessor.count != count)
            return sinew_fail(r->context, "%s has %u %s of %u", names[i],
                              COUNTED(accessor.count, "instance", "instances"), count);
        count = accessor.count;
        if (!sinew_within(r->context, count, max_joints, "instances"))
            return false;
        values[i] = sinew_gltf_floats(r->scratch, &accessor, gltf_all(&accessor));
        if (!values[i])
            return false;
    }
    if (count == SINEW_NONE)
        return add_parts(r, mesh, part);

    for (size_t i = 0; i < count; i++) {
        sinew_joint joint = sinew_joint_defaults();
        joint.parent = parent;
        joint.kind = SINEW_JOINT_HELPER;
        if (values[SINEW_TRANSLATION])
            joint.rest.translation = vec3_load(values[SINEW_TRANSLATION] + 3 * i);
        if (values[SINEW_ROTATION])
            joint.rest.rotation = quat_load(values[SINEW_ROTATION] + 4 * i);
        if (values[SINEW_SCALE])
            joint.rest.scale = vec3_load(values[SINEW_SCALE] + 3 * i);
        part.joint = sinew_scene_add_joint(r->scene, &joint);
        if (part.joint == SINEW_NONE || !add_parts(r, mesh, part))
            return false;
    }
    return true;
}

static bool read_node_mesh(gltf_reader *r, uint32_t index)
{
    const json_t *json = json_array_get(r->json.nodes, index);
    gltf_node *node = &r->nodes[index];
    sinew_part part = sinew_part_defaults();
    uint32_t source = SINEW_NONE;
    if (!sinew_json_index(r->context, json, "mesh", json_array_size(r->json.meshes), &source))
        return sinew_blame(r->context, "node %u", index);
    if (source == SINEW_NONE || !node->shown)
        return true;
    if (!sinew_json_index(r->context, json, "skin", json_array_size(r->json.skins), &part.skin))
        return sinew_blame(r->context, "node %u", index);

    bool backward = gltf_winds_backward(&r->mirrors, node->joint, part.skin);
    const gltf_mesh *mesh = &r->meshes[source][backward];
    if (!mesh->read && !sinew_gltf_read_mesh(r, source, backward))
        return false;
    if (mesh->count == 0)
        return true;
    if (!add_weight_channels(r, json, source, sinew_scene_mesh(r->scene, mesh->first), node))
        return sinew_blame(r->context, "node %u", index);
    part.joint = node->joint;
    part.first_channel = node->first_channel;
    const json_t *instancing = gltf_extension(json, "EXT_mesh_gpu_instancing");
    return add_instances(r, sinew_json_get(instancing, "attributes"), mesh, part) ||
           sinew_blame(r->context, "node %u", index);
}

bool sinew_gltf_read_parts(gltf_reader *r)
{
    for (size_t skin = 0; skin < json_array_size(r->json.skins); skin++)
        if (!read_skin(r, json_array_get(r->json.skins, skin)))
            return sinew_blame(r->context, "skin %zu", skin);
    if (!sinew_gltf_find_mirrors(r->scratch, r->scene, &r->mirrors))
        return false;
    for (uint32_t node = 0; node < json_array_size(r->json.nodes); node++)
        if (!read_node_mesh(r, node))
            return false;

    for (size_t i = 0; i < r->omissions.count; i++)
        sinew_warn(r->context, "the attribute %s is left out of %u %s", r->omissions.items[i].name,
                   COUNTED(r->omissions.items[i].count, "primitive", "primitives"));
    size_t unread = 0;
    for (size_t mesh = 0; mesh < json_array_size(r->json.meshes); mesh++)
        unread += !r->meshes[mesh][0].read && !r->meshes[mesh][1].read;
    if (unread > 0)
        sinew_warn(r->context, "%zu %s left out, as the default scene does not show %s",
                   COUNTED(unread, "mesh is", "meshes are"), unread == 1 ? "it" : "them");
    return true;
}
