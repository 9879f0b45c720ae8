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

/* The triangles that stay of a mesh, over points that each stand for a list of its vertices. */
typedef struct simplified {
    const sinew_geometry *mesh;
    uint32_t *first_copies, *next_copies; /* for each point and vertex; lists end in SINEW_NONE */
    uint32_t *indices;
    size_t index_count;
    float error;
} simplified;

/* The sum of each vertex's places over the clips. It tells copies from parts that only touch. */
static const sinew_vec3 *trace(sinew_arena *scratch, const sinew_bake *bake,
                               const sinew_geometry *mesh)
{
    enum { LOOKS = 7 };
    const sinew_vat_vertices rest = {mesh->vertex_count, mesh->uvs[bake->info.address_uv_set],
                                     &mesh->positions->x, SINEW_LAYOUT_POSITION};
    sinew_vec3 *sums = SINEW_NEW(scratch, sinew_vec3, rest.count);
    sinew_vec3 *places = sums ? SINEW_NEW(scratch, sinew_vec3, rest.count) : NULL;
    for (uint32_t i = 0; places && i < LOOKS * bake->info.clip_count; i++) {
        const float seconds = bake->clips[i / LOOKS].clip->period * (float)(i % LOOKS + 1) / LOOKS;
        sinew_vat_deform(&bake->vat, &(sinew_vat_moment){i / LOOKS, seconds}, &rest, rest.layout,
                         &places->x);
        for (size_t v = 0; v < rest.count; v++)
            sums[v] = vec3_add(sums[v], places[v]);
    }
    return places ? sums : NULL;
}

static struct meshopt_Stream stream_of(const void *attribute, size_t size)
{
    return (struct meshopt_Stream){attribute, size, size};
}

/* Gives vertices that differ only in their directions one point, and those of no face SINEW_NONE.
 * Returns the number of points, or 0 on failure. */
static size_t weld(sinew_arena *scratch, const sinew_bake *bake, const sinew_geometry *mesh,
                   uint32_t *points)
{
    const sinew_vec3 *traces = trace(scratch, bake, mesh);
    if (!traces)
        return 0;
    struct meshopt_Stream alike[3 + SINEW_MAX_UV_SETS] = {
        stream_of(mesh->positions, sizeof *mesh->positions), stream_of(traces, sizeof *traces)};
    size_t count = 2;
    if (mesh->colors)
        alike[count++] = stream_of(mesh->colors, sizeof *mesh->colors);
    for (uint32_t set = 0; set < (bake->foreign ? 1 : bake->info.address_uv_set); set++)
        if (mesh->uvs[set])
            alike[count++] = stream_of(mesh->uvs[set], sizeof(sinew_vec2));
    return meshopt_generateVertexRemapMulti(points, mesh->indices, mesh->index_count,
                                            mesh->vertex_count, alike, count);
}

static bool simplify_points(sinew_arena *scratch, const sinew_bake *bake, bool welds, size_t goal,
                            simplified *s)
{
    const sinew_geometry *mesh = s->mesh;
    uint32_t *points = SINEW_NEW(scratch, uint32_t, mesh->vertex_count);
    sinew_vec3 *positions = SINEW_NEW(scratch, sinew_vec3, mesh->vertex_count);
    s->first_copies = SINEW_NEW(scratch, uint32_t, mesh->vertex_count);
    s->next_copies = SINEW_NEW(scratch, uint32_t, mesh->vertex_count);
    s->indices = SINEW_NEW(scratch, uint32_t, mesh->index_count);
    if (!points || !positions || !s->first_copies || !s->next_copies || !s->indices)
        return false;
    const size_t count = welds ? weld(scratch, bake, mesh, points)
                               : meshopt_optimizeVertexFetchRemap(
                                     points, mesh->indices, mesh->index_count, mesh->vertex_count);
    if (count == 0)
        return false;
    memset(s->first_copies, 0xFF, count * sizeof *s->first_copies);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        if (points[v] == SINEW_NONE)
            continue;
        positions[points[v]] = mesh->positions[v];
        s->next_copies[v] = s->first_copies[points[v]];
        s->first_copies[points[v]] = v;
    }
    meshopt_remapIndexBuffer(s->indices, mesh->indices, mesh->index_count, points);
    s->index_count = meshopt_simplify(s->indices, s->indices, mesh->index_count, &positions->x,
                                      count, sizeof *positions, goal, LARGEST_ERROR, 0, &s->error);
    s->error *= meshopt_simplifyScale(&positions->x, count, sizeof *positions);
    return true;
}

/* Replaces each of a triangle's points by the copy that faces most as the triangle does. */
static void choose_copies(const simplified *s, uint32_t corners[3])
{
    const sinew_vec3 *positions = s->mesh->positions, *normals = s->mesh->normals;
    for (int i = 0; i < 3; i++)
        corners[i] = s->first_copies[corners[i]];
    const sinew_vec3 facing = vec3_cross(vec3_sub(positions[corners[1]], positions[corners[0]]),
                                         vec3_sub(positions[corners[2]], positions[corners[0]]));
    for (int i = 0; normals && i < 3; i++)
        for (uint32_t v = corners[i]; v != SINEW_NONE; v = s->next_copies[v])
            if (vec3_dot(normals[v], facing) > vec3_dot(normals[corners[i]], facing))
                corners[i] = v;
}

/* The simplifier keeps every seam, and a mesh with flat faces is nothing else. If that stops it, it
 * tries again without the hard edges. Seams of the texture always stay, or faces would smear. */
static bool simplify(sinew_arena *scratch, const sinew_bake *bake, sinew_geometry *mesh,
                     uint32_t level, sinew_bake_lod *lod)
{
    const size_t goal = SINEW_MAX(mesh->index_count / 3 >> level, 1) * (size_t)3;
    simplified best = {mesh}, welded = {mesh};
    if (!simplify_points(scratch, bake, false, goal, &best))
        return false;
    if (best.index_count > goal + goal / 4) {
        if (!simplify_points(scratch, bake, true, goal, &welded))
            return false;
        if (welded.index_count > 0 && welded.index_count < best.index_count)
            best = welded;
    }
    if (best.index_count == 0) /* every material stays, so that the meshes of each level pair up */
        return true;
    for (size_t i = 0; i < best.index_count; i += 3)
        choose_copies(&best, best.indices + i);
    lod->error = fmaxf(lod->error, best.error);
    mesh->index_count = (uint32_t)best.index_count;
    return drop_unused(scratch, mesh, best.indices);
}

static uint32_t count_triangles(const sinew_geometry *mesh)
{
    return mesh->topology == SINEW_TRIANGLES ? mesh->index_count / 3 : 0;
}

static bool fill_lod(sinew_arena *scratch, const sinew_bake *bake, sinew_scene *out,
                     const sinew_scene *whole, uint32_t level, sinew_bake_lod *lod)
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
        ok = (count_triangles(&mesh) == 0 || simplify(scratch, bake, &mesh, level, lod)) &&
             (part.mesh = sinew_scene_add_mesh(out, &mesh)) != SINEW_NONE &&
             sinew_scene_add_part(out, &part) != SINEW_NONE;
        lod->triangle_count += count_triangles(&mesh);
    }
    return ok;
}

static bool write_lod(const sinew_bake *bake, const sinew_scene *whole, uint32_t level,
                      const char *manifest, sinew_bake_lod *lod)
{
    sinew_context *context = bake->arena.context;
    sinew_arena scratch = {.context = context};
    const char *path = sinew_bake_path(&scratch, manifest, lod->file);
    sinew_scene *scene = path ? sinew_scene_create(context) : NULL;
    bool ok = scene && fill_lod(&scratch, bake, scene, whole, level, lod) &&
              sinew_gltf_write(context, scene, true, sinew_save_defaults().max_error, path);
    sinew_scene_destroy(scene);
    sinew_arena_release(&scratch);
    return ok;
}

static void warn_of_stall(const sinew_bake *bake, const sinew_scene *whole)
{
    uint64_t before = 0;
    for (uint32_t i = 0; i < sinew_scene_counts(whole)->meshes; i++)
        before += count_triangles(sinew_scene_mesh(whole, i));
    for (uint32_t i = 0; i < bake->info.lod_count; before = bake->info.lods[i++].triangle_count) {
        if (bake->info.lods[i].triangle_count > before * 7 / 8) {
            sinew_warn(bake->arena.context,
                       "LOD %u saves next to nothing, as the shape and the seams of the texture "
                       "allow no more",
                       i + 1);
            return;
        }
    }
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
        if (!write_lod(bake, mesh, i + 1, manifest, &lods[i]))
            return false;
    }
    if (lods)
        warn_of_stall(bake, mesh);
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
