#include "edit/copy.h"
#include "edit/mesh_math.h"

/* A scene keeps the heaviest first. */
static bool cut_influences(sinew_arena *arena, sinew_geometry *mesh, uint32_t max_count)
{
    sinew_influence *kept =
        SINEW_NEW(arena, sinew_influence, (size_t)mesh->vertex_count * max_count);
    for (size_t vertex = 0; kept && vertex < mesh->vertex_count; vertex++) {
        const sinew_influence *own = &mesh->influences[vertex * mesh->influences_per_vertex];
        float sum = 0;
        for (uint32_t i = 0; i < max_count; i++)
            sum += own[i].weight;
        for (uint32_t i = 0; sum > 0 && i < max_count; i++)
            kept[vertex * max_count + i] = (sinew_influence){
                own[i].joint, own[max_count].weight > 0 ? own[i].weight / sum : own[i].weight};
    }
    mesh->influences = kept;
    mesh->influences_per_vertex = max_count;
    return kept != NULL;
}

sinew_scene *sinew_scene_limit_influences(sinew_context *context, const sinew_scene *scene,
                                          uint32_t max_count)
{
    if (max_count == 0)
        return scene_if(sinew_fail(context, "a vertex must keep at least one influence"), NULL);
    sinew_arena scratch = {.context = context};
    sinew_scene cut = *scene; /* a view, with meshes of its own */
    cut.meshes.items = SINEW_COPY(&scratch, scene->meshes.items, scene->meshes.count);
    bool ok = cut.meshes.items != NULL;
    for (size_t i = 0; ok && i < cut.meshes.count; i++) {
        sinew_geometry *mesh = &cut.meshes.items[i].geometry;
        ok = !mesh->influences || mesh->influences_per_vertex <= max_count ||
             cut_influences(&scratch, mesh, max_count);
    }
    sinew_scene *copy = ok ? sinew_scene_copy_without_clips(context, &cut) : NULL;
    sinew_arena_release(&scratch);
    return scene_if(copy && sinew_scene_copy_clips(copy, scene), copy);
}
