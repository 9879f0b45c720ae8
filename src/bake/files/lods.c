/* Coarser meshes. Simplifying only drops vertices, so those that stay keep their addresses. */
#include "bake/files/files.h"
#include "formats/gltf/gltf.h"

#ifdef SINEW_HAVE_MESHOPTIMIZER
#include <meshoptimizer.h>

/* Whatever the count of triangles, the shape stays within this share of each mesh's extent. */
#define LARGEST_ERROR 0.1f

typedef struct thinning {
    sinew_arena *scratch;
    const uint32_t *places; /* of each vertex, or ~0 for one that is dropped */
    size_t vertex_count, kept_count;
    bool ok;
} thinning;

static const void *keep(thinning *t, const void *attribute, size_t size)
{
    void *kept = attribute ? sinew_arena_take(t->scratch, t->kept_count, size) : NULL;
    if (kept)
        meshopt_remapVertexBuffer(kept, attribute, t->vertex_count, size, t->places);
    t->ok = t->ok && (kept || !attribute);
    return kept;
}

static bool drop_unused(sinew_arena *scratch, sinew_geometry *mesh, uint32_t *indices)
{
    uint32_t *places = SINEW_NEW(scratch, uint32_t, mesh->vertex_count);
    if (!places)
        return false;
    thinning t = {
        scratch, places, mesh->vertex_count,
        meshopt_optimizeVertexFetchRemap(places, indices, mesh->index_count, mesh->vertex_count),
        true};
    meshopt_remapIndexBuffer(indices, indices, mesh->index_count, places);
    mesh->vertex_count = (uint32_t)t.kept_count;
    mesh->indices = indices;
    mesh->positions = keep(&t, mesh->positions, sizeof *mesh->positions);
    mesh->normals = keep(&t, mesh->normals, sizeof *mesh->normals);
    mesh->tangents = keep(&t, mesh->tangents, sizeof *mesh->tangents);
    mesh->colors = keep(&t, mesh->colors, sizeof *mesh->colors);
    for (int set = 0; set < SINEW_MAX_UV_SETS; set++)
        mesh->uvs[set] = keep(&t, mesh->uvs[set], sizeof(sinew_vec2));
    return t.ok;
}

/* The simplifier keeps every seam, and a mesh with flat faces is nothing else. Then it is given one
 * vertex for each position. */
static bool simplify(sinew_arena *scratch, sinew_geometry *mesh, uint32_t level,
                     sinew_bake_lod *lod)
{
    const float *positions = &mesh->positions->x;
    const size_t stride = sizeof *mesh->positions,
                 goal = SINEW_MAX(mesh->index_count / 3 >> level, 1) * (size_t)3;
    uint32_t *indices = SINEW_NEW(scratch, uint32_t, mesh->index_count);
    if (!indices)
        return false;
    float error = 0;
    size_t count = meshopt_simplify(indices, mesh->indices, mesh->index_count, positions,
                                    mesh->vertex_count, stride, goal, LARGEST_ERROR, 0, &error);
    if (count > goal + (mesh->index_count - goal) / 4 * 3) {
        meshopt_generateShadowIndexBuffer(indices, mesh->indices, mesh->index_count, positions,
                                          mesh->vertex_count, stride, stride);
        count = meshopt_simplify(indices, indices, mesh->index_count, positions, mesh->vertex_count,
                                 stride, goal, LARGEST_ERROR, 0, &error);
    }
    if (count == 0) /* every material stays, so that the meshes of each level pair up */
        return true;
    lod->error =
        fmaxf(lod->error, error * meshopt_simplifyScale(positions, mesh->vertex_count, stride));
    mesh->index_count = (uint32_t)count;
    return drop_unused(scratch, mesh, indices);
}

static bool fill_lod(sinew_arena *scratch, sinew_scene *out, const sinew_scene *whole,
                     uint32_t level, sinew_bake_lod *lod)
{
    bool ok = sinew_scene_set_copyright(out, sinew_scene_copyright(whole)) &&
              sinew_scene_add_joint(out, sinew_scene_joint(whole, 0)) != SINEW_NONE;
    for (uint32_t i = 0; ok && i < sinew_scene_counts(whole)->materials; i++) {
        sinew_material material = *sinew_scene_material(whole, i);
        memcpy(material.maps, sinew_material_defaults().maps, sizeof material.maps);
        ok = sinew_scene_add_material(out, &material) != SINEW_NONE;
    }
    for (uint32_t i = 0; ok && i < sinew_scene_counts(whole)->meshes; i++) {
        sinew_geometry mesh = *sinew_scene_mesh(whole, i);
        sinew_part part = sinew_part_defaults();
        bool has_faces = mesh.topology == SINEW_TRIANGLES && mesh.index_count > 0;
        ok = (!has_faces || simplify(scratch, &mesh, level, lod)) &&
             (part.mesh = sinew_scene_add_mesh(out, &mesh)) != SINEW_NONE &&
             sinew_scene_add_part(out, &part) != SINEW_NONE;
        lod->triangle_count += has_faces ? mesh.index_count / 3 : 0;
    }
    return ok;
}

static bool write_lod(sinew_context *context, const sinew_scene *whole, uint32_t level,
                      const char *manifest, sinew_bake_lod *lod)
{
    sinew_arena scratch = {.context = context};
    const char *path = sinew_bake_path(&scratch, manifest, lod->file);
    sinew_scene *scene = path ? sinew_scene_create(context) : NULL;
    bool ok = scene && fill_lod(&scratch, scene, whole, level, lod) &&
              sinew_gltf_write(context, scene, true, sinew_save_defaults().max_error, path);
    sinew_scene_destroy(scene);
    sinew_arena_release(&scratch);
    return ok;
}

bool sinew_lods_write(sinew_bake *bake, const sinew_scene *mesh, uint32_t count,
                      const char *manifest)
{
    enum { MOST_LODS = 16 };
    sinew_bake_lod *lods = sinew_within_limit(bake->arena.context, count, MOST_LODS, "LODs")
                               ? SINEW_NEW(&bake->arena, sinew_bake_lod, count)
                               : NULL;
    bake->info.lods = lods;
    bake->info.lod_count = count;
    for (uint32_t i = 0; lods && i < count; i++) {
        lods[i].file = sinew_arena_format(&bake->arena, "mesh-lod%u.glb", i + 1);
        if (!write_lod(bake->arena.context, mesh, i + 1, manifest, &lods[i]))
            return false;
    }
    return lods != NULL;
}

#else

bool sinew_lods_write(sinew_bake *bake, const sinew_scene *mesh, uint32_t count,
                      const char *manifest)
{
    (void)mesh, (void)manifest;
    return count == 0 || sinew_fail_as(bake->arena.context, SINEW_ERROR_UNSUPPORTED,
                                       "LODs need a sinew built with libmeshoptimizer-dev");
}

#endif
