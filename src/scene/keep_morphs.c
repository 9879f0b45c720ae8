#include "base/math.h"
#include "io/counted.h"
#include "scene/keep_mesh.h"

enum { DELTA_KINDS = 3 }; /* positions, normals, tangents */

static bool moves(const sinew_vec3 *const deltas[DELTA_KINDS], uint32_t i)
{
    for (int kind = 0; kind < DELTA_KINDS; kind++)
        if (deltas[kind] && !vec3_is_zero(deltas[kind][i]))
            return true;
    return false;
}

static bool check_vertices(sinew_context *context, const sinew_morph *morph, uint32_t vertex_count)
{
    if (morph->count > vertex_count)
        return sinew_fail(context, "it moves %u %s of %u",
                          COUNTED(morph->count, "vertex", "vertices"), vertex_count);
    for (uint32_t i = 0; morph->vertices && i < morph->count; i++) {
        if (!sinew_check_index(context, "vertex", morph->vertices[i], vertex_count))
            return false;
        if (i > 0 && morph->vertices[i] <= morph->vertices[i - 1])
            return sinew_fail(context, "its vertices are not in rising order at entry %u", i);
    }
    return true;
}

static bool keep_morph(sinew_arena *arena, const sinew_geometry *mesh, sinew_morph *morph)
{
    if (!check_vertices(arena->context, morph, mesh->vertex_count))
        return false;
    const sinew_vec3 *const given[DELTA_KINDS] = {morph->positions,
                                                  mesh->normals ? morph->normals : NULL,
                                                  mesh->tangents ? morph->tangents : NULL};
    uint32_t moved = 0;
    for (uint32_t i = 0; i < morph->count; i++)
        moved += moves(given, i);

    uint32_t *vertices = SINEW_NEW(arena, uint32_t, moved);
    sinew_vec3 *kept[DELTA_KINDS] = {0};
    for (int kind = 0; kind < DELTA_KINDS; kind++) {
        if (!given[kind])
            continue;
        if (!floats_are_finite(given[kind], 3 * (size_t)morph->count))
            return sinew_fail(arena->context, "it holds NaN or infinity");
        kept[kind] = SINEW_NEW(arena, sinew_vec3, moved);
        if (!kept[kind])
            return false;
    }
    if (!vertices)
        return false;

    for (uint32_t i = 0, next = 0; i < morph->count; i++) {
        if (!moves(given, i))
            continue;
        for (int kind = 0; kind < DELTA_KINDS; kind++)
            if (kept[kind])
                kept[kind][next] = given[kind][i];
        vertices[next++] = morph->vertices ? morph->vertices[i] : i;
    }
    *morph = (sinew_morph){morph->name, moved, vertices, kept[0], kept[1], kept[2]};
    return sinew_keep_name(arena, &morph->name);
}

bool sinew_keep_morphs(sinew_arena *arena, sinew_geometry *mesh)
{
    if (!mesh->morphs)
        mesh->morph_count = 0;
    sinew_morph *morphs = SINEW_COPY(arena, mesh->morphs, mesh->morph_count);
    if (!morphs)
        return false;
    mesh->morphs = morphs;
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        if (!keep_morph(arena, mesh, &morphs[i]))
            return sinew_blame(arena->context, "morph target %u", i);
    return true;
}
