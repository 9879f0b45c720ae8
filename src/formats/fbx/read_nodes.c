/* Models as joints, under one helper that converts the file's axes and unit. */
#include "base/math.h"
#include "formats/fbx/reader.h"

static uint32_t add_joint(fbx_reader *r, const sinew_joint *joint, inherit_mode mode)
{
    return SINEW_PUSH(r->scratch, &r->inherit_modes, mode) ? sinew_scene_add_joint(r->scene, joint)
                                                           : SINEW_NONE;
}

uint32_t sinew_fbx_add_helper(fbx_reader *r, const char *name, uint32_t parent,
                              const sinew_transform *rest)
{
    sinew_joint joint = sinew_joint_defaults();
    joint.name = name;
    joint.parent = parent;
    joint.kind = SINEW_JOINT_HELPER;
    joint.rest = *rest;
    return add_joint(r, &joint, INHERIT_PRODUCT);
}

static sinew_affine read_axes(const fbx_reader *r)
{
    static const char *const names[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    sinew_affine axes = {0};
    for (int row = 0; row < 3; row++) {
        int64_t axis = sinew_fbx_property_integer(&r->document.settings, names[row][0], row);
        int64_t sign = sinew_fbx_property_integer(&r->document.settings, names[row][1], 1);
        if (axis >= 0 && axis < 3)
            axes.m[row][axis] = sign < 0 ? -1.0f : 1.0f;
    }
    if (affine_determinant(&axes) != 0)
        return axes;
    sinew_warn(r->context, "its axes are not three different ones, so Y is taken as up");
    return AFFINE_IDENTITY;
}

static float read_metres_per_unit(const fbx_reader *r)
{
    float metres =
        (float)(sinew_fbx_property_real(&r->document.settings, "UnitScaleFactor", 1) / 100);
    if (metres >= FLT_MIN && metres <= FLT_MAX)
        return metres;
    sinew_warn(r->context, "its unit is not a length, so centimetres are taken");
    return 0.01f;
}

static bool add_node(fbx_reader *r, fbx_node node)
{
    node.model->node = node.joint == SINEW_NONE ? NULL : SINEW_COPY(r->scratch, &node, 1);
    return node.model->node != NULL;
}

static bool add_root(fbx_reader *r)
{
    sinew_affine axes = read_axes(r);
    sinew_transform rest = sinew_affine_to_transform(&axes);
    rest.scale = vec3_scale(rest.scale, read_metres_per_unit(r));
    return add_node(r, (fbx_node){&r->document.objects.items[0],
                                  sinew_fbx_add_helper(r, "axes and unit", SINEW_NONE, &rest)});
}

static inherit_mode read_inherit_mode(const fbx_object *model)
{
    int64_t type = sinew_fbx_property_integer(model, "InheritType", 1);
    return type == 0 ? INHERIT_IN_OWN_AXES : type == 2 ? INHERIT_NO_PARENT_SCALE : INHERIT_PRODUCT;
}

static bool add_model(fbx_reader *r, fbx_object *model, const fbx_object *parent)
{
    fbx_placement placement = sinew_fbx_placement(model);
    sinew_joint joint = sinew_joint_defaults();
    joint.name = model->name;
    joint.parent = parent->node->joint;
    if (fbx_same(model->subclass, "LimbNode") || fbx_same(model->subclass, "Limb") ||
        fbx_same(model->subclass, "Root"))
        joint.kind = SINEW_JOINT_BONE;
    joint.rest = (sinew_transform){sinew_fbx_translation(&placement),
                                   sinew_fbx_rotation(&placement), placement.slots[FBX_SCALING]};
    inherit_mode mode = parent->kind == FBX_ROOT ? INHERIT_PRODUCT : read_inherit_mode(model);
    return add_node(r, (fbx_node){model, add_joint(r, &joint, mode), placement});
}

static bool is_parent_link(const fbx_link *link)
{
    return !*link->property && (link->object->kind == FBX_MODEL || link->object->kind == FBX_ROOT);
}

/* The first, or NULL. */
static fbx_object *find_parent(const fbx_object *model, size_t *extra_parents)
{
    fbx_object *parent = NULL;
    for (const fbx_link *link = model->destinations; link; link = link->next) {
        if (!is_parent_link(link))
            continue;
        *extra_parents += parent && parent != link->object;
        parent = parent ? parent : link->object;
    }
    return parent;
}

/* The editor's own views, which hang from nothing. */
static bool is_editor_camera(const fbx_object *model, const fbx_object *parent)
{
    return !parent && !fbx_find_link(model->sources, FBX_MODEL) &&
           (fbx_same(model->subclass, "Camera") || fbx_same(model->subclass, "CameraSwitcher"));
}

/* Adds the model after those of its ancestors that are still missing. `path` is working room. */
typedef SINEW_LIST(fbx_object *) model_path;
static bool add_lineage(fbx_reader *r, fbx_object *model, model_path *path)
{
    fbx_object *root = r->document.objects.items, *top = model;
    for (path->count = 0; !top->node;) {
        fbx_object *parent = find_parent(top, &r->tally.extra_parents);
        if (is_editor_camera(top, parent))
            return true;
        if (path->count == r->document.objects.count)
            return sinew_fail(r->context, "model \"%s\" is its own ancestor", top->name);
        if (!SINEW_PUSH(r->scratch, path, top))
            return false;
        top = parent ? parent : root;
    }
    for (; path->count > 0; top = path->items[--path->count])
        if (!add_model(r, path->items[path->count - 1], top))
            return false;
    return true;
}

bool sinew_fbx_read_nodes(fbx_reader *r)
{
    if (!add_root(r))
        return false;
    model_path path = {0};
    for (size_t i = 0; i < r->document.objects.count; i++) {
        fbx_object *object = &r->document.objects.items[i];
        if (object->kind == FBX_MODEL && !add_lineage(r, object, &path))
            return false;
    }
    return true;
}
