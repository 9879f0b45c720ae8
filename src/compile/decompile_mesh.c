#include "base/math.h"
#include "compile/decompile.h"
#include "compile/snapshot.h"

/* The matrix after the skin's is the part's own joint, which stands for no weight. */
static bool restore_influences(sinew_arena *arena, const sinew_mesh *mesh, const uint32_t *place_of,
                               sinew_geometry *geometry)
{
    uint32_t stride = SINEW_MIN(mesh->info.max_influences, mesh->info.matrix_count);
    sinew_influence *influences =
        sinew_arena_new(arena, geometry->vertex_count, stride * sizeof *influences);
    float *shares = SINEW_NEW(arena, float, geometry->vertex_count);
    if (!influences || !shares)
        return false;
    for (size_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        uint32_t block = place_of[vertex] / SINEW_LANES, lane = place_of[vertex] % SINEW_LANES,
                 count = 0;
        for (uint32_t i = mesh->influence_starts[block];
             i < mesh->influence_starts[block + 1] && count < stride; i++)
            if (mesh->weights[i].at[lane] != 0 && mesh->joints[i] < mesh->skin_size)
                influences[vertex * stride + count++] =
                    (sinew_influence){mesh->joints[i], mesh->weights[i].at[lane]};
        if (mesh->dual_quaternion_shares)
            shares[vertex] = mesh->dual_quaternion_shares[block].at[lane];
    }
    geometry->influences = influences;
    geometry->influences_per_vertex = stride;
    geometry->skinning = mesh->info.skinning;
    geometry->dual_quaternion_shares = shares;
    return true;
}

/* Points `deltas` at each block's rows of one target, or at NULL where it has none. */
static void find_deltas(const sinew_mesh *mesh, uint32_t morph, const lanes **deltas)
{
    memset((void *)deltas, 0, mesh->block_count * sizeof *deltas);
    uint32_t block;
    const lanes *rows;
    for (delta_walk walk = {mesh, morph}; (rows = sinew_next_deltas(&walk, &block));)
        deltas[block] = rows;
}

static bool restore_morph(sinew_arena *arena, const sinew_mesh *mesh, const lanes *const *deltas,
                          const uint32_t *place_of, uint32_t vertex_count, sinew_morph *morph)
{
    uint32_t count = 0, kinds = mesh->delta_rows / 3;
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++)
        count += deltas[place_of[vertex] / SINEW_LANES] != NULL;
    uint32_t *vertices = SINEW_NEW(arena, uint32_t, count);
    sinew_vec3 *values = SINEW_NEW(arena, sinew_vec3, (size_t)count * kinds);
    if (!vertices || !values)
        return false;
    for (uint32_t vertex = 0, next = 0; vertex < vertex_count; vertex++) {
        const lanes *rows = deltas[place_of[vertex] / SINEW_LANES];
        for (size_t kind = 0; rows && kind < kinds; kind++)
            values[kind * count + next] = lane_get(rows + 3 * kind, place_of[vertex] % SINEW_LANES);
        if (rows)
            vertices[next++] = vertex;
    }
    *morph = (sinew_morph){morph->name,
                           count,
                           vertices,
                           values,
                           kinds > 1 ? values + count : NULL,
                           kinds > 2 ? values + 2 * (size_t)count : NULL};
    return true;
}

static bool restore_morphs(sinew_arena *arena, const sinew_mesh *mesh, const uint32_t *place_of,
                           sinew_geometry *geometry)
{
    sinew_morph *morphs = SINEW_NEW(arena, sinew_morph, mesh->info.morph_count);
    const lanes **deltas = SINEW_NEW(arena, const lanes *, mesh->block_count);
    if (!morphs || !deltas)
        return false;
    for (uint32_t i = 0; i < mesh->info.morph_count; i++) {
        morphs[i].name = mesh->info.morph_names[i];
        find_deltas(mesh, i, deltas);
        if (!restore_morph(arena, mesh, deltas, place_of, geometry->vertex_count, &morphs[i]))
            return false;
    }
    geometry->morphs = morphs;
    geometry->morph_count = mesh->info.morph_count;
    geometry->morphs_are_frames = mesh->info.morphs_are_frames;
    return true;
}

bool sinew_decompile_mesh(sinew_arena *scratch, sinew_scene *scene, const sinew_mesh *mesh)
{
    sinew_geometry geometry;
    sinew_layout layout =
        mesh->info.generated_tangents ? SINEW_LAYOUT_NORMAL : (sinew_layout)mesh->rows;
    float *rest = sinew_arena_take(scratch, mesh->info.padded_vertex_count, layout * sizeof *rest);
    if (!rest)
        return false;
    sinew_mesh_copy_rest(mesh, layout, rest);
    snapshot job = {.layout = layout, .vertices = rest};
    const uint32_t *place_of = sinew_unsort_mesh(scratch, &job, &(sinew_part){0}, mesh, &geometry);
    return place_of && restore_influences(scratch, mesh, place_of, &geometry) &&
           restore_morphs(scratch, mesh, place_of, &geometry) &&
           sinew_scene_add_mesh(scene, &geometry) != SINEW_NONE;
}
