/* Which vertices share an address: in vertex mode the copies along a seam, and in bone mode all
 * that have the same influences. */
#include "bake/make/baker.h"
#include "base/table.h"

typedef struct slotting {
    baker *b;
    sinew_arena scratch;
    sinew_table known;
    uint32_t *vertex_slots, *slot_vertices;
    SINEW_LIST(rgba) influences;
} slotting;

static bool assign(slotting *s, uint32_t vertex, const void *key, size_t size)
{
    uint32_t slot = sinew_table_intern(&s->scratch, &s->known, key, size, s->b->slot_count);
    s->vertex_slots[vertex] = slot;
    if (slot == s->b->slot_count)
        s->slot_vertices[s->b->slot_count++] = vertex;
    return slot != SINEW_NONE;
}

/* FNV-1a over words. Two vertices that collide would show in the measured error. */
static uint64_t stir(uint64_t hash, uint32_t index, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value == 0 ? hash : ((hash ^ index) * 0x100000001B3U ^ bits) * 0x9E3779B97F4A7C15U;
}

/* Of everything that decides where each vertex goes. */
static uint64_t *hash_vertices(slotting *s, const sinew_mesh *mesh)
{
    const uint32_t rows = s->b->texture_count > SINEW_VAT_TANGENTS ? ROW_TANGENT_SIGN : ROW_TANGENT;
    uint64_t *hashes = SINEW_NEW(&s->scratch, uint64_t, mesh->info.padded_vertex_count);
    for (size_t v = 0; hashes && v < mesh->info.padded_vertex_count; v++) {
        const size_t block = v / SINEW_LANES, lane = v % SINEW_LANES;
        for (uint32_t row = 0; row < SINEW_MIN(rows, mesh->rows); row++)
            hashes[v] = stir(hashes[v], row, mesh->vertices[block * mesh->rows + row].at[lane]);
        for (uint32_t i = mesh->influence_starts[block]; i < mesh->influence_starts[block + 1]; i++)
            hashes[v] = stir(hashes[v], MAX_ROWS + mesh->joints[i], mesh->weights[i].at[lane]);
        if (mesh->dual_quaternion_shares)
            hashes[v] = stir(hashes[v], UINT32_MAX, mesh->dual_quaternion_shares[block].at[lane]);
    }
    for (uint32_t morph = 0, block; hashes && morph < mesh->info.morph_count; morph++) {
        delta_walk walk = {mesh, morph};
        for (const lanes *deltas; (deltas = sinew_next_deltas(&walk, &block));) {
            uint64_t *own = hashes + (size_t)block * SINEW_LANES;
            for (uint32_t row = 0; row < SINEW_MIN(rows, mesh->delta_rows); row++)
                for (int lane = 0; lane < SINEW_LANES; lane++)
                    own[lane] = stir(own[lane], ~(morph * MAX_ROWS + row), deltas[row].at[lane]);
        }
    }
    return hashes;
}

static bool slot_by_shape(slotting *s, const sinew_part *part)
{
    const sinew_mesh *mesh = &s->b->model->meshes[part->mesh];
    const uint64_t *hashes = hash_vertices(s, mesh);
    bool ok = hashes != NULL;
    for (uint32_t v = 0; ok && v < mesh->info.padded_vertex_count; v++) {
        const uint64_t key[] = {hashes[v], part->first_vertex};
        ok = assign(s, part->first_vertex + v, key, sizeof key);
    }
    return ok;
}

/* Each becomes bone + weight / 2, in steps that every bone's float can hold. The heaviest takes
 * what rounding leaves, so that the sum is exactly 1. */
static void pack_influences(const baker *b, const sinew_part *part, const sinew_influence *own,
                            float *packed)
{
    int exponent;
    frexpf((float)b->bone_count, &exponent);
    const float steps = ldexpf(1, FLT_MANT_DIG - 1 - exponent);
    float left = 1;
    for (uint32_t i = 4 * b->influence_texels; i-- > 0;) {
        float weight = i > 0 ? roundf(own[i].weight * steps) / steps : left;
        left -= weight;
        packed[i] =
            weight > 0 ? (float)b->matrix_bones[part->first_matrix + own[i].joint] + weight / 2 : 0;
    }
}

static bool slot_by_influences(slotting *s, const sinew_part *part)
{
    const sinew_mesh *mesh = &s->b->model->meshes[part->mesh];
    const size_t texels = s->b->influence_texels;
    sinew_influence *all =
        SINEW_NEW(&s->scratch, sinew_influence, 4 * texels * mesh->info.padded_vertex_count);
    if (!all)
        return false;
    sinew_mesh_copy_influences(mesh, 4 * s->b->influence_texels, all);
    for (uint32_t v = 0; v < mesh->info.padded_vertex_count; v++) {
        if (!SINEW_RESERVE(&s->b->arena, &s->influences, texels))
            return false;
        rgba *packed = s->influences.items + s->influences.count;
        pack_influences(s->b, part, all + 4 * texels * v, (float *)packed);
        if (!assign(s, part->first_vertex + v, packed, texels * sizeof *packed))
            return false;
        s->influences.count = texels * s->b->slot_count;
    }
    return true;
}

bool sinew_baker_find_slots(baker *b)
{
    const sinew_model *model = b->model;
    slotting s = {b,
                  {.context = b->context},
                  .vertex_slots = SINEW_NEW(&b->arena, uint32_t, baker_vertex_count(b)),
                  .slot_vertices = SINEW_NEW(&b->arena, uint32_t, baker_vertex_count(b))};
    for (uint32_t i = 0; b->bone_count > 0 && i < model->info.counts.meshes; i++)
        b->influence_texels = SINEW_MAX(
            b->influence_texels, (SINEW_MAX(model->meshes[i].info.max_influences, 1) + 3) / 4);
    bool ok = s.vertex_slots && s.slot_vertices;
    for (uint32_t i = 0; ok && i < model->info.counts.parts; i++)
        ok = (b->bone_count > 0 ? slot_by_influences : slot_by_shape)(&s, &model->parts[i]);
    b->vertex_slots = s.vertex_slots;
    b->slot_vertices = s.slot_vertices;
    b->influences = s.influences.items;
    sinew_arena_release(&s.scratch);
    return ok;
}
