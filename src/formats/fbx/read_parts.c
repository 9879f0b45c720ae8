/* The meshes that models show. Materials belong to the model, so one mesh of the file becomes a set
 * of the scene's for each list of materials that it is shown with. */
#include "base/math.h"
#include "formats/fbx/reader.h"

/* A model's materials and textures, in the order that polygons count them. */
typedef struct look {
    SINEW_LIST(const fbx_object *) objects;
    size_t material_count;
} look;

static bool find_look(sinew_arena *arena, const fbx_object *model, const fbx_mesh *mesh,
                      look *found)
{
    FBX_EACH_LINK (link, model->sources, FBX_MATERIAL)
        if (!SINEW_PUSH(arena, &found->objects, link->object))
            return false;
    found->material_count = found->objects.count;
    FBX_EACH_LINK (link, mesh->texture_slots ? model->sources : NULL, FBX_TEXTURE)
        if (!SINEW_PUSH(arena, &found->objects, link->object))
            return false;
    return true;
}

/* A polygon that names no material takes the first. */
static const fbx_object *material_of(const look *l, const fbx_mesh *mesh, uint32_t polygon)
{
    size_t slot = mesh->material_slots ? (size_t)mesh->material_slots[polygon] : 0;
    return l->material_count == 0 ? NULL : l->objects.items[slot < l->material_count ? slot : 0];
}

static const fbx_object *texture_of(const look *l, const fbx_mesh *mesh, uint32_t polygon)
{
    size_t slot = mesh->texture_slots ? (size_t)mesh->texture_slots[polygon] : SIZE_MAX;
    return slot < l->objects.count - l->material_count ? l->objects.items[l->material_count + slot]
                                                       : NULL;
}

static bool add_meshes(fbx_reader *r, sinew_arena *arena, fbx_mesh *mesh, const look *l)
{
    uint32_t *materials = SINEW_NEW(arena, uint32_t, mesh->polygons.polygon_count);
    if (!materials)
        return false;
    const fbx_object *material = NULL, *texture = NULL;
    for (uint32_t i = 0, index = SINEW_NONE; i < mesh->polygons.polygon_count; i++) {
        if (material != material_of(l, mesh, i) || texture != texture_of(l, mesh, i)) {
            material = material_of(l, mesh, i);
            texture = texture_of(l, mesh, i);
            if (!sinew_fbx_material(r, mesh, material, texture, &index))
                return false;
        }
        materials[i] = index;
    }
    mesh->polygons.materials = materials;
    mesh_range added;
    return sinew_scene_add_polygons(r->scene, &mesh->polygons, &added) &&
           SINEW_PUSH(arena, &mesh->ranges, added);
}

static bool find_meshes(fbx_reader *r, sinew_arena *arena, const fbx_object *model, fbx_mesh *mesh,
                        mesh_range *range)
{
    look l = {0};
    if (!find_look(arena, model, mesh, &l))
        return false;
    uint32_t index =
        sinew_table_intern(arena, &mesh->looks, l.objects.items,
                           l.objects.count * sizeof *l.objects.items, (uint32_t)mesh->ranges.count);
    if (index == SINEW_NONE || (index == mesh->ranges.count && !add_meshes(r, arena, mesh, &l)))
        return false;
    *range = mesh->ranges.items[index];
    return true;
}

static bool add_skin(fbx_reader *r, sinew_arena *arena, const fbx_mesh *mesh,
                     const sinew_transform *geometric, uint32_t *index)
{
    sinew_affine matrix = sinew_affine_from_transform(geometric);
    sinew_affine *inverse_binds = SINEW_NEW(arena, sinew_affine, mesh->inverse_binds.count);
    if (!inverse_binds)
        return false;
    for (size_t i = 0; i < mesh->inverse_binds.count; i++)
        inverse_binds[i] = sinew_affine_mul(&mesh->inverse_binds.items[i], &matrix);
    sinew_skin skin = sinew_skin_defaults();
    skin.name = mesh->polygons.name;
    skin.joint_count = (uint32_t)mesh->skin_joints.count;
    skin.joints = mesh->skin_joints.items;
    skin.inverse_binds = inverse_binds;
    *index = sinew_scene_add_skin(r->scene, &skin);
    return *index != SINEW_NONE;
}

static bool is_identity(const sinew_transform *t)
{
    return vec3_is_zero(t->translation) && t->scale.x == 1 && t->scale.y == 1 && t->scale.z == 1 &&
           t->rotation.x == 0 && t->rotation.y == 0 && t->rotation.z == 0;
}

static bool add_parts(fbx_reader *r, sinew_arena *arena, const fbx_object *model, fbx_mesh *mesh)
{
    mesh_range range;
    if (!find_meshes(r, arena, model, mesh, &range))
        return false;
    sinew_part part = sinew_part_defaults();
    part.joint = model->node->joint;
    part.first_channel = mesh->first_channel;
    sinew_transform geometric = sinew_fbx_geometric_transform(model);
    if (!is_identity(&geometric)) {
        const char *name = sinew_arena_format(arena, "%s geometry", model->name);
        part.joint = name ? sinew_fbx_add_helper(r, name, part.joint, &geometric) : SINEW_NONE;
    }
    if (part.joint == SINEW_NONE ||
        (mesh->skin_joints.count > 0 && !add_skin(r, arena, mesh, &geometric, &part.skin)))
        return false;
    for (part.mesh = range.first; part.mesh < range.first + range.count; part.mesh++)
        if (sinew_scene_add_part(r->scene, &part) == SINEW_NONE)
            return false;
    return true;
}

static bool read_mesh(fbx_reader *r, sinew_arena *arena, const fbx_object *object)
{
    bool in_model = object->kind == FBX_MODEL;
    const fbx_link *shown = fbx_find_link(object->destinations, FBX_MODEL);
    const fbx_object *first = in_model ? object : shown ? shown->object : NULL;
    if (!first || !first->node)
        return true;
    fbx_mesh mesh = {object, first, .polygons.name = *object->name ? object->name : first->name};
    if (!sinew_fbx_read_polygons(r, arena, &mesh) || !sinew_fbx_read_skins(r, arena, &mesh) ||
        !sinew_fbx_read_shapes(r, arena, &mesh))
        return sinew_blame(r->context, "mesh \"%s\"", mesh.polygons.name);
    if (mesh.polygons.polygon_count == 0)
        return true;
    if (in_model)
        return add_parts(r, arena, object, &mesh);
    FBX_EACH_LINK (link, shown, FBX_MODEL)
        if (link->object->node && !add_parts(r, arena, link->object, &mesh))
            return false;
    return true;
}

bool sinew_fbx_read_parts(fbx_reader *r)
{
    for (size_t i = 0; i < r->document.objects.count; i++) {
        const fbx_object *object = &r->document.objects.items[i];
        if (object->kind != FBX_MESH &&
            !(object->kind == FBX_MODEL && fbx_child(object->record, "PolygonVertexIndex")))
            continue;
        sinew_arena arena = {.context = r->context};
        bool ok = read_mesh(r, &arena, object);
        sinew_arena_release(&arena);
        if (!ok)
            return false;
    }
    return true;
}
