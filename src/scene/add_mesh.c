#include "io/counted.h"
#include "scene/keep_mesh.h"

static bool keep_indices(sinew_arena *arena, sinew_geometry *mesh)
{
    if (!mesh->indices)
        mesh->index_count = mesh->vertex_count;
    uint32_t corners = topology_corners(mesh->topology);
    if (mesh->index_count == 0 || mesh->index_count % corners != 0)
        return sinew_fail(arena->context, "%u %s not make whole %s",
                          COUNTED(mesh->index_count, "index does", "indices do"),
                          corners == 3   ? "triangles"
                          : corners == 2 ? "lines"
                                         : "points");

    uint32_t *indices = sinew_arena_take(arena, mesh->index_count, sizeof *indices);
    if (!indices)
        return false;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        indices[i] = mesh->indices ? mesh->indices[i] : i;
        if (indices[i] >= mesh->vertex_count)
            return sinew_fail(arena->context, "index %u names vertex %u of %u", i, indices[i],
                              mesh->vertex_count);
    }
    mesh->indices = indices;
    return true;
}

static bool check_header(const sinew_scene *scene, const sinew_geometry *mesh)
{
    sinew_context *context = scene->arena.context;
    if (mesh->vertex_count == 0 || !mesh->positions)
        return sinew_fail(context, "the mesh has no vertices");
    if ((unsigned)mesh->topology > SINEW_POINTS || (unsigned)mesh->skinning > SINEW_SKINNING_MIXED)
        return sinew_fail(context, "its topology or skinning method is unknown");
    if (mesh->material != SINEW_NONE &&
        !sinew_check_index(context, "material", mesh->material, scene->materials.count))
        return false;
    return sinew_within(context, mesh->vertex_count, max_vertices, "vertices");
}

uint32_t sinew_scene_add_mesh(sinew_scene *scene, const sinew_geometry *geometry)
{
    sinew_arena *arena = &scene->arena;
    scene_mesh mesh = {.geometry = sinew_geometry_defaults()};
    sinew_geometry *own = &mesh.geometry;
    sinew_adopt(own, geometry);
    if (!check_header(scene, own) || !sinew_keep_name(arena, &own->name) ||
        !keep_indices(arena, own) || !sinew_keep_attributes(arena, own) ||
        !sinew_keep_influences(arena, &mesh) || !sinew_keep_morphs(arena, own) ||
        !SINEW_PUSH(arena, &scene->meshes, mesh))
        return sinew_scene_refuse(scene, "mesh", own->name);
    return scene->counts.meshes++;
}
