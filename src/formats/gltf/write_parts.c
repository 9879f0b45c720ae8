/* Parts that share a joint, a skin and morph weights become the primitives of one node's mesh. */
#include "formats/gltf/hierarchy.h"
#include "formats/gltf/winding.h"

typedef struct part_group {
    uint32_t joint, skin, first_channel, morph_count; /* its key */
    SINEW_LIST(uint32_t) meshes;
} part_group;

typedef struct part_writer {
    hierarchy *h;
    gltf_writer *w;
    SINEW_LIST(part_group) groups;
    gltf_mirrors mirrors;
    sinew_table primitive_table, mesh_table;
    json_t *primitives; /* each written once, however many meshes use it */
} part_writer;

static bool form_groups(part_writer *p)
{
    const sinew_scene *scene = p->w->scene;
    sinew_arena *scratch = p->w->scratch;
    sinew_table known = {0};
    for (size_t i = 0; i < scene->parts.count; i++) {
        const sinew_part *part = &scene->parts.items[i];
        const sinew_geometry *mesh = sinew_scene_mesh(scene, part->mesh);
        part_group group = {part->joint, mesh->influences ? part->skin : SINEW_NONE,
                            part->first_channel, mesh->morph_count};
        uint32_t index = sinew_table_intern(scratch, &known, &group, 4 * sizeof(uint32_t),
                                            (uint32_t)p->groups.count);
        if (index == SINEW_NONE ||
            (index >= p->groups.count && !SINEW_PUSH(scratch, &p->groups, group)) ||
            !SINEW_PUSH(scratch, &p->groups.items[index].meshes, part->mesh))
            return false;
    }
    return true;
}

static bool has_unweighted_vertex(const sinew_geometry *mesh)
{
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++)
        if (mesh->influences[vertex * mesh->influences_per_vertex].weight == 0)
            return true;
    return false;
}

/* Replaces each of the group's meshes by its index in `primitives`. glTF has no vertex without a
 * weight, so those go to one more joint of the skin: `*spare_joint` becomes the group's own. */
static bool write_primitives(part_writer *p, part_group *group, uint32_t *spare_joint)
{
    gltf_writer *w = p->w;
    const sinew_skin *skin = sinew_scene_skin(w->scene, group->skin);
    bool backward = gltf_winds_backward(&p->mirrors, group->joint, group->skin);
    for (size_t i = 0; i < group->meshes.count; i++) {
        sinew_geometry mesh = *sinew_scene_mesh(w->scene, group->meshes.items[i]);
        uint32_t spare = skin && has_unweighted_vertex(&mesh) ? skin->joint_count : 0;
        const uint32_t key[] = {group->meshes.items[i], skin != NULL, spare, backward};
        uint32_t next = (uint32_t)p->primitive_table.count;
        uint32_t index = sinew_table_intern(w->scratch, &p->primitive_table, key, sizeof key, next);
        if (index == next && backward && !sinew_gltf_reverse_winding(w->scratch, &mesh))
            return false;
        json_t *made =
            index == next ? sinew_gltf_make_primitive(w, &mesh, skin != NULL, spare) : NULL;
        if (index == SINEW_NONE || (index == next && !made))
            return false;
        if (made)
            sinew_json_push(&w->builder, p->primitives, made);
        if (spare)
            *spare_joint = group->joint;
        group->meshes.items[i] = index;
    }
    return true;
}

static void describe_mesh(part_writer *p, const part_group *group, const sinew_geometry *first)
{
    gltf_writer *w = p->w;
    json_t *mesh = sinew_gltf_add(w, w->root, "meshes", first->name);
    for (size_t i = 0; i < group->meshes.count; i++)
        gltf_append(w, mesh, "primitives",
                    json_incref(json_array_get(p->primitives, group->meshes.items[i])));
    for (uint32_t i = 0; i < first->morph_count; i++)
        gltf_append(w, gltf_child(w, mesh, "extras"), "targetNames",
                    json_string(first->morphs[i].name));
}

/* The mesh holds its first node's weights, since some importers read only those. */
static bool write_weights(gltf_writer *w, const part_group *group, uint32_t node, uint32_t mesh)
{
    json_t *weights = json_array(), *mesh_json = gltf_element(w, "meshes", mesh);
    for (uint32_t i = 0; i < group->morph_count; i++)
        sinew_json_push(
            &w->builder, weights,
            sinew_json_new_float(w->scene->channels.items[group->first_channel + i].rest));
    bool mesh_has_weights = json_object_get(mesh_json, "weights") != NULL;
    gltf_set(w, mesh_has_weights ? gltf_element(w, "nodes", node) : mesh_json, "weights", weights);
    return SINEW_PUSH(w->scratch, &w->morphed,
                      (morphed_node){node, group->first_channel, group->morph_count});
}

/* A node has one mesh, so a further group gets a helper. Skinned ones belong at the top, where
 * their joint's is, unless they need its transform. */
static uint32_t find_node(part_writer *p, const part_group *group, const char *name,
                          uint32_t spare_joint)
{
    gltf_writer *w = p->w;
    if (!json_object_get(gltf_element(w, "nodes", group->joint), "mesh"))
        return group->joint;
    const bool loose = group->skin != SINEW_NONE && spare_joint == SINEW_NONE &&
                       p->h->root_of[group->joint] == group->joint &&
                       !p->mirrors.joints[group->joint];
    const uint32_t node = sinew_gltf_add_helper(w, loose ? SINEW_NONE : group->joint, name);
    return !loose || SINEW_PUSH(w->scratch, &p->h->loose_nodes, node) ? node : SINEW_NONE;
}

static bool write_group(part_writer *p, part_group *group)
{
    gltf_writer *w = p->w;
    const sinew_geometry *first = sinew_scene_mesh(w->scene, group->meshes.items[0]);
    uint32_t spare_joint = SINEW_NONE, next = (uint32_t)p->mesh_table.count;
    if (!write_primitives(p, group, &spare_joint))
        return false;
    uint32_t mesh = sinew_table_intern(w->scratch, &p->mesh_table, group->meshes.items,
                                       group->meshes.count * sizeof(uint32_t), next);
    if (mesh == SINEW_NONE)
        return false;
    if (mesh == next)
        describe_mesh(p, group, first);

    uint32_t node = find_node(p, group, first->name, spare_joint);
    if (node == SINEW_NONE)
        return false;
    gltf_set(w, gltf_element(w, "nodes", node), "mesh", json_integer(mesh));
    if (group->skin != SINEW_NONE) {
        uint32_t skin = sinew_gltf_write_skin(p->h, group->skin, spare_joint);
        if (skin == SINEW_NONE)
            return false;
        gltf_set(w, gltf_element(w, "nodes", node), "skin", json_integer(skin));
    }
    return group->morph_count == 0 || write_weights(w, group, node, mesh);
}

/* In the order of the nodes that they get, which is a reader's, so that converting the file again
 * gives the same bytes: each joint's first group, then those on helpers. */
static bool write_groups(part_writer *p)
{
    const uint32_t joint_count = p->w->scene->counts.joints;
    part_group *groups = p->groups.items,
               **firsts = SINEW_NEW(p->w->scratch, part_group *, joint_count);
    if (!firsts)
        return false;
    for (size_t i = p->groups.count; i-- > 0;)
        firsts[groups[i].joint] = &groups[i];
    bool ok = true;
    for (uint32_t joint = 0; ok && joint < joint_count; joint++)
        ok = !firsts[joint] || write_group(p, firsts[joint]);
    for (size_t i = 0; ok && i < p->groups.count; i++)
        ok = firsts[groups[i].joint] == &groups[i] || write_group(p, &groups[i]);
    return ok;
}

bool sinew_gltf_write_parts(hierarchy *h)
{
    part_writer p = {.h = h, .w = h->w, .primitives = json_array()};
    bool ok = sinew_gltf_find_mirrors(p.w->scratch, p.w->scene, &p.mirrors) && form_groups(&p) &&
              write_groups(&p);
    json_decref(p.primitives);
    return ok;
}
