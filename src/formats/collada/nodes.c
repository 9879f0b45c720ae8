/* The visual scene's nodes, as joints. */
#include "base/math.h"
#include "formats/collada/stack.h"

/* A node's `made`. */
typedef struct dae_node {
    link_list links;
    element_list children;  /* its own and those that it instances */
    element_list instances; /* of geometry and controllers */
    uint64_t weight;        /* the joints and parts that one placement of it makes */
    bool is_open;           /* it is being read, so that meeting it again is a cycle */
} dae_node;

static bool check_depth(const dae_reader *r, const xml_element *element, uint32_t depth)
{
    return sinew_within(r->context, depth, max_depth, "levels of nodes") || dae_blame(r, element);
}

/* Reads each node once, and weighs what instancing would make of it before any of it is made. */
static bool read_node(dae_reader *r, xml_element *element, uint32_t depth)
{
    dae_node *node = element->made;
    if (node)
        return !node->is_open ||
               dae_fail(r, element, "\"%s\" is instanced within itself", sinew_dae_name(element));
    node = element->made = SINEW_NEW(r->scratch, dae_node, 1);
    if (!node || !check_depth(r, element, depth) || !sinew_dae_read_stack(r, element, &node->links))
        return false;
    node->is_open = true;
    node->weight = node->links.count;
    for (xml_element *e = element->first_child; e; e = e->next) {
        const bool is_part = xml_is(e, "instance_geometry") || xml_is(e, "instance_controller");
        if (is_part && !SINEW_PUSH(r->scratch, &node->instances, e))
            return false;
        node->weight += is_part;
        if (xml_is(e, "instance_camera") || xml_is(e, "instance_light"))
            sinew_dae_note(r, NOTE_CAMERA_OR_LIGHT, e);
        if (!xml_is(e, "node") && !xml_is(e, "instance_node"))
            continue;
        xml_element *child = xml_is(e, "node") ? e : sinew_dae_follow(r, e, "url", "node");
        if (!child) {
            sinew_dae_note(r, NOTE_LOST_INSTANCE, e);
            continue;
        }
        if (!read_node(r, child, depth + 1) || !SINEW_PUSH(r->scratch, &node->children, child))
            return false;
        node->weight += ((const dae_node *)child->made)->weight;
        if (!sinew_within(r->context, node->weight, max_joints, "instanced nodes and meshes"))
            return dae_blame(r, e);
    }
    node->is_open = false;
    return true;
}

/* The last link is the node itself, and any before it are helpers. */
static bool add_joints(dae_reader *r, const xml_element *element, uint32_t *parent)
{
    const link_list *links = &((const dae_node *)element->made)->links;
    for (size_t i = 0; i < links->count; i++) {
        sinew_joint joint = sinew_joint_defaults();
        joint.name = sinew_dae_name(element);
        joint.parent = *parent;
        joint.rest = links->items[i].rest;
        joint.kind = xml_says(element, "type", "JOINT") ? SINEW_JOINT_BONE : SINEW_JOINT_PLAIN;
        if (i + 1 < links->count) {
            joint.kind = SINEW_JOINT_HELPER;
            joint.name = sinew_arena_format(r->scratch, "%.200s.stretch%zu", joint.name, i);
        }
        *parent = joint.name ? sinew_scene_add_joint(r->scene, &joint) : SINEW_NONE;
        if (*parent == SINEW_NONE || !SINEW_PUSH(r->scratch, &links->items[i].joints, *parent))
            return dae_blame(r, element);
    }
    return true;
}

static bool place_children(dae_reader *r, const xml_element *element, uint32_t joint,
                           uint32_t parent, uint32_t depth)
{
    const element_list *children = &((const dae_node *)element->made)->children;
    for (size_t i = 0; i < children->count; i++) {
        dae_placement placed = {children->items[i], joint, parent};
        placed.instances = &((const dae_node *)placed.node->made)->instances;
        uint32_t index = (uint32_t)r->placements.count;
        if (!check_depth(r, placed.node, depth) || !add_joints(r, placed.node, &placed.joint) ||
            !SINEW_PUSH(r->scratch, &r->placements, placed) ||
            !place_children(r, placed.node, placed.joint, index, depth + 1))
            return false;
        r->placements.items[index].end = (uint32_t)r->placements.count;
    }
    return true;
}

/* Other axes or units become a helper above everything, which leaves every key as it was written.
 */
static bool add_conversion(dae_reader *r, uint32_t *root)
{
    const xml_element *asset = xml_child(r->root, "asset");
    const xml_element *unit = xml_child(asset, "unit"), *up = xml_child(asset, "up_axis");
    double meter = 1;
    if (!sinew_dae_number(r, unit, "meter", &meter))
        return false;
    if (unit && meter < FLT_MIN)
        return dae_fail(r, unit, "its meter is not above 0");
    r->to_scene = TRANSFORM_IDENTITY;
    r->to_scene.scale = (sinew_vec3){(float)meter, (float)meter, (float)meter};
    if (sinew_equal_ignoring_case(xml_text(up), "Z_UP"))
        r->to_scene.rotation = sinew_quat_from_axis((sinew_vec3){1, 0, 0}, -SINEW_PI / 2);
    else if (sinew_equal_ignoring_case(xml_text(up), "X_UP"))
        r->to_scene.rotation = sinew_quat_from_axis((sinew_vec3){0, 0, 1}, SINEW_PI / 2);
    else if (up && *up->text && !sinew_equal_ignoring_case(up->text, "Y_UP"))
        return dae_fail(r, up, "\"%.40s\" is not X_UP, Y_UP or Z_UP", up->text);
    else if (meter == 1)
        return true;

    sinew_joint joint = sinew_joint_defaults();
    joint.name = "axes and units";
    joint.kind = SINEW_JOINT_HELPER;
    joint.rest = r->to_scene;
    *root = sinew_scene_add_joint(r->scene, &joint);
    return *root != SINEW_NONE;
}

bool sinew_dae_read_nodes(dae_reader *r)
{
    const xml_element *chosen = xml_child(xml_child(r->root, "scene"), "instance_visual_scene");
    xml_element *scene = sinew_dae_follow(r, chosen, "url", "visual_scene");
    if (!scene)
        scene = xml_child(xml_child(r->root, "library_visual_scenes"), "visual_scene");
    if (!scene)
        return dae_fail(r, r->root, "it has no <visual_scene>");
    for (const xml_element *e = r->root->first_child; e; e = e->next)
        if (e->first_child &&
            (xml_is(e, "library_physics_models") || xml_is(e, "library_kinematics_models")))
            sinew_dae_note(r, NOTE_PHYSICS, e);
    uint32_t root = SINEW_NONE;
    return read_node(r, scene, 0) && add_conversion(r, &root) &&
           place_children(r, scene, root, SINEW_NONE, 1);
}
