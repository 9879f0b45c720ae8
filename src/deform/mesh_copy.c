/* A mesh's blocks, as the plain arrays that other code expects. */
#include "base/math.h"
#include "deform/mesh.h"
#include "deform/streams.h"

uint32_t sinew_mesh_streams(const sinew_mesh *mesh, sinew_layout layout, const float *vertices,
                            sinew_stream streams[SINEW_MAX_MESH_STREAMS])
{
    const sinew_mesh_info *info = &mesh->info;
    uint32_t count = 0, carried = vertices ? SINEW_MIN(mesh->rows, (uint32_t)layout) : 0;
    for (sinew_usage usage = 0; usage < DEFORMED_USAGES && row_of(usage) < carried; usage++)
        streams[count++] = float_stream(usage, vertices + row_of(usage), layout * sizeof(float));
    for (int set = 0; set < SINEW_MAX_UV_SETS && info->uvs[set]; set++)
        streams[count++] = float_stream(SINEW_USAGE_UV, info->uvs[set], sizeof(sinew_vec2));
    if (info->colors)
        streams[count++] = float_stream(SINEW_USAGE_COLOR, info->colors, sizeof(sinew_vec4));
    return count;
}

void sinew_mesh_copy_rest(const sinew_mesh *mesh, sinew_layout layout, float *vertices)
{
    for (size_t vertex = 0; vertex < mesh->info.padded_vertex_count; vertex++) {
        const lanes *rows = mesh->vertices + vertex / SINEW_LANES * mesh->rows;
        for (uint32_t row = 0; row < (uint32_t)layout; row++)
            *vertices++ = row < mesh->rows ? rows[row].at[vertex % SINEW_LANES] : 0;
    }
}

sinew_tangent_plan *sinew_mesh_plan_tangents(sinew_context *context, const sinew_mesh *mesh)
{
    const sinew_mesh_info *info = &mesh->info;
    const size_t stride = SINEW_LAYOUT_NORMAL * sizeof(float);
    if (info->topology != SINEW_TRIANGLES || !info->uvs[info->tangent_uv_set]) {
        sinew_set_error(context, SINEW_ERROR_DATA, "mesh \"%s\": tangents need triangles with UVs",
                        info->name);
        return NULL;
    }
    float *rest = sinew_allocate(context, info->padded_vertex_count, stride);
    if (!rest)
        return NULL;
    sinew_mesh_copy_rest(mesh, SINEW_LAYOUT_NORMAL, rest);
    const sinew_stream streams[] = {
        float_stream(SINEW_USAGE_POSITION, rest, stride),
        float_stream(SINEW_USAGE_NORMAL, rest + ROW_NORMAL, stride),
        float_stream(SINEW_USAGE_UV, info->uvs[info->tangent_uv_set], sizeof(sinew_vec2))};
    sinew_surface surface = {sizeof surface,       info->padded_vertex_count, streams,
                             SINEW_COUNT(streams), info->index_count,         info->indices};
    sinew_tangent_plan *plan = sinew_tangent_plan_create(context, &surface);
    sinew_release(rest);
    if (!plan) {
        sinew_prefix_error(context, "mesh \"%s\"", info->name);
        return NULL;
    }
    uint32_t unsplit = sinew_tangent_plan_describe(plan)->unsplit_vertex_count;
    if (unsplit > 0)
        sinew_warn(context,
                   "mesh \"%s\": the corners of %u of its vertices need different tangents, and "
                   "get the first one's",
                   info->name, unsplit);
    return plan;
}

/* Into a list of `count`, heaviest first, whose lightest falls out. */
static void insert(sinew_influence *list, uint32_t count, sinew_influence added)
{
    uint32_t place = count;
    for (; place > 0 && list[place - 1].weight < added.weight; place--)
        if (place < count)
            list[place] = list[place - 1];
    if (place < count)
        list[place] = added;
}

void sinew_mesh_copy_influences(const sinew_mesh *mesh, uint32_t per_vertex,
                                sinew_influence *influences)
{
    for (size_t vertex = 0; vertex < mesh->info.padded_vertex_count; vertex++) {
        const uint32_t *starts = &mesh->influence_starts[vertex / SINEW_LANES];
        sinew_influence *own = influences + vertex * per_vertex;
        memset(own, 0, per_vertex * sizeof *own);
        for (uint32_t i = starts[0]; i < starts[1]; i++)
            insert(own, per_vertex,
                   (sinew_influence){mesh->joints[i], mesh->weights[i].at[vertex % SINEW_LANES]});
    }
}

void sinew_mesh_copy_shares(const sinew_mesh *mesh, float *shares)
{
    const lanes *own = mesh->dual_quaternion_shares;
    for (size_t vertex = 0; vertex < mesh->info.padded_vertex_count; vertex++)
        shares[vertex] = own ? own[vertex / SINEW_LANES].at[vertex % SINEW_LANES]
                             : (float)(mesh->info.skinning == SINEW_SKINNING_DUAL_QUATERNION);
}

const lanes *sinew_next_deltas(delta_walk *walk, uint32_t *block)
{
    const sinew_mesh *mesh = walk->mesh;
    while (walk->next_block < mesh->block_count) {
        uint32_t chunk = walk->next_block / CHUNK_BLOCKS, place = walk->next_block % CHUNK_BLOCKS;
        if (place == 0) {
            const morph_span *span = find_span(mesh, chunk, walk->morph);
            walk->left = span ? *span : (morph_span){0};
        }
        uint32_t ahead = walk->left.blocks >> place;
        *block = walk->next_block;
        walk->next_block += ahead ? 1 : CHUNK_BLOCKS - place;
        if (ahead & 1)
            return mesh->deltas + (size_t)walk->left.first_delta++ * mesh->delta_rows;
    }
    return NULL;
}

typedef struct morph_copy {
    uint32_t count, *vertices;
    sinew_vec3 *arrays[DEFORMED_USAGES];
} morph_copy;

static void copy_deltas(const sinew_mesh *mesh, uint32_t block, const lanes *rows, morph_copy *to)
{
    for (uint32_t lane = 0; lane < SINEW_LANES; lane++) {
        sinew_vec3 deltas[DEFORMED_USAGES] = {0};
        bool moves = false;
        for (sinew_usage usage = 0; usage < DEFORMED_USAGES; usage++) {
            if (row_of(usage) < mesh->delta_rows)
                deltas[usage] = lane_get(rows + row_of(usage), lane);
            moves = moves || !vec3_is_zero(deltas[usage]);
        }
        if (!moves)
            continue;
        for (sinew_usage usage = 0; usage < DEFORMED_USAGES; usage++)
            if (to->arrays[usage])
                to->arrays[usage][to->count] = deltas[usage];
        if (to->vertices)
            to->vertices[to->count] = block * SINEW_LANES + lane;
        to->count++;
    }
}

uint32_t sinew_mesh_copy_morph(const sinew_mesh *mesh, uint32_t morph, uint32_t *vertices,
                               sinew_vec3 *positions, sinew_vec3 *normals, sinew_vec3 *tangents)
{
    morph_copy to = {0, vertices, {positions, normals, tangents}};
    delta_walk walk = {mesh, morph};
    uint32_t block;
    const lanes *deltas;
    while (morph < mesh->info.morph_count && (deltas = sinew_next_deltas(&walk, &block)))
        copy_deltas(mesh, block, deltas, &to);
    return to.count;
}
