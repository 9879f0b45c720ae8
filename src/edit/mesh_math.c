#include "edit/mesh_math.h"

#include "base/math.h"
#include "base/sort.h"

sinew_influence *sinew_own_influences(sinew_arena *arena, sinew_geometry *mesh)
{
    sinew_influence *own = SINEW_COPY(arena, mesh->influences,
                                      (size_t)mesh->vertex_count * mesh->influences_per_vertex);
    mesh->influences = own;
    return own;
}

typedef struct mover {
    sinew_arena *arena;
    const sinew_geometry *mesh;
    bool weighted, failed;
} mover;

/* A moved copy of the mesh's or a morph's vectors, of `width` floats each. */
static const void *move_vectors(mover *m, const void *given, size_t width, const sinew_morph *morph,
                                const sinew_affine *matrix, bool unit)
{
    const uint32_t count = morph ? morph->count : m->mesh->vertex_count;
    float *vectors = given ? sinew_arena_copy(m->arena, given, count, width * sizeof(float)) : NULL;
    m->failed |= given && !vectors;
    for (size_t i = 0; vectors && i < count; i++) {
        if (vertex_is_weighted(m->mesh, morph ? morph->vertices[i] : i) != m->weighted)
            continue;
        const sinew_vec3 moved = affine_point(matrix, vec3_load(vectors + i * width));
        vec3_store(vectors + i * width, unit ? vec3_normalize(moved) : moved);
    }
    return vectors;
}

/* With no translation, and a mean scale of 1. */
static sinew_affine for_directions(sinew_vec3 x, sinew_vec3 y, sinew_vec3 z)
{
    const float scale = 3 / fmaxf(vec3_length(x) + vec3_length(y) + vec3_length(z), FLT_MIN);
    return affine_from_columns(vec3_scale(x, scale), vec3_scale(y, scale), vec3_scale(z, scale),
                               (sinew_vec3){0});
}

bool sinew_move_vertices(sinew_arena *arena, sinew_geometry *mesh, bool weighted,
                         const sinew_affine *matrix)
{
    const sinew_vec3 x = affine_column(matrix, 0), y = affine_column(matrix, 1),
                     z = affine_column(matrix, 2);
    const float sign = copysignf(1, affine_determinant(matrix));
    const sinew_affine linear = affine_from_columns(x, y, z, (sinew_vec3){0}),
                       along = for_directions(x, y, z);
    const sinew_affine across =
        for_directions(vec3_scale(vec3_cross(y, z), sign), vec3_scale(vec3_cross(z, x), sign),
                       vec3_scale(vec3_cross(x, y), sign));
    mover m = {arena, mesh, weighted};
    sinew_morph *morphs = SINEW_COPY(arena, mesh->morphs, mesh->morph_count);
    mesh->morphs = morphs;
    mesh->positions = move_vectors(&m, mesh->positions, 3, NULL, matrix, false);
    mesh->normals = move_vectors(&m, mesh->normals, 3, NULL, &across, true);
    mesh->tangents = move_vectors(&m, mesh->tangents, 4, NULL, &along, true);
    for (sinew_morph *morph = morphs; morphs && morph < morphs + mesh->morph_count; morph++) {
        morph->positions = move_vectors(&m, morph->positions, 3, morph, &linear, false);
        morph->normals = move_vectors(&m, morph->normals, 3, morph, &across, false);
        morph->tangents = move_vectors(&m, morph->tangents, 3, morph, &along, false);
    }
    return morphs && !m.failed;
}

typedef struct picker {
    sinew_arena *arena;
    const uint32_t *indices;
    uint32_t count;
    bool failed;
} picker;

static const void *pick(picker *p, const void *items, size_t size)
{
    char *picked = items ? sinew_arena_take(p->arena, p->count, size) : NULL;
    p->failed |= items && !picked;
    for (size_t i = 0; picked && i < p->count; i++)
        memcpy(picked + i * size, (const char *)items + p->indices[i] * size, size);
    return picked;
}

static bool select_deltas(sinew_arena *arena, sinew_morph *morph, const uint32_t *vertices,
                          uint32_t count)
{
    uint32_t *places = SINEW_NEW(arena, uint32_t, SINEW_MIN(count, morph->count));
    uint32_t *kept = SINEW_NEW(arena, uint32_t, SINEW_MIN(count, morph->count));
    picker p = {arena, places};
    for (uint32_t i = 0; places && kept && i < morph->count; i++) {
        const uint32_t *found =
            bsearch(&morph->vertices[i], vertices, count, sizeof *vertices, compare_indices);
        if (found) {
            kept[p.count] = (uint32_t)(found - vertices);
            places[p.count++] = i;
        }
    }
    *morph = (sinew_morph){morph->name,
                           p.count,
                           kept,
                           pick(&p, morph->positions, sizeof(sinew_vec3)),
                           pick(&p, morph->normals, sizeof(sinew_vec3)),
                           pick(&p, morph->tangents, sizeof(sinew_vec3))};
    return places && kept && !p.failed;
}

bool sinew_select_vertices(sinew_arena *arena, sinew_geometry *mesh, const uint32_t *vertices,
                           uint32_t count)
{
    picker p = {arena, vertices, count};
    mesh->vertex_count = count;
    mesh->indices = NULL;
    mesh->positions = pick(&p, mesh->positions, sizeof *mesh->positions);
    mesh->normals = pick(&p, mesh->normals, sizeof *mesh->normals);
    mesh->tangents = pick(&p, mesh->tangents, sizeof *mesh->tangents);
    mesh->colors = pick(&p, mesh->colors, sizeof *mesh->colors);
    for (int set = 0; set < SINEW_MAX_UV_SETS; set++)
        mesh->uvs[set] = pick(&p, mesh->uvs[set], sizeof(sinew_vec2));
    mesh->influences =
        pick(&p, mesh->influences, mesh->influences_per_vertex * sizeof(sinew_influence));
    mesh->dual_quaternion_shares = pick(&p, mesh->dual_quaternion_shares, sizeof(float));
    sinew_morph *morphs = SINEW_COPY(arena, mesh->morphs, mesh->morph_count);
    mesh->morphs = morphs;
    bool ok = morphs && !p.failed;
    for (uint32_t i = 0; ok && i < mesh->morph_count; i++)
        ok = select_deltas(arena, &morphs[i], vertices, count);
    return ok;
}

bool sinew_scene_place_mesh(sinew_scene *scene, const sinew_geometry *mesh, sinew_part part,
                            uint32_t skin)
{
    part.skin = skin;
    part.mesh = sinew_scene_add_mesh(scene, mesh);
    return part.mesh != SINEW_NONE && sinew_scene_add_part(scene, &part) != SINEW_NONE;
}

bool sinew_scene_copy_part(sinew_scene *copy, const sinew_scene *scene, sinew_part part,
                           uint32_t *meshes)
{
    uint32_t *known = &meshes[part.mesh];
    if (!*known)
        *known = sinew_scene_add_mesh(copy, sinew_scene_mesh(scene, part.mesh)) + 1;
    part.mesh = *known - 1;
    return *known && sinew_scene_add_part(copy, &part) != SINEW_NONE;
}
