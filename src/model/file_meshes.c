/* The section MESH. */
#include "deform/kernels.h"
#include "model/archive.h"

static bool transfer_header(archive *a, sinew_mesh *mesh)
{
    sinew_mesh_info *info = &mesh->info;
    if (!sinew_transfer_text(a, &info->name) ||
        !sinew_transfer_enum(a, &info->topology, SINEW_POINTS) ||
        !sinew_transfer_index(a, &info->material, a->model->info.counts.materials, true) ||
        !sinew_transfer_enum(a, &info->skinning, SINEW_SKINNING_MIXED) ||
        !sinew_transfer_flag(a, &info->flat_normals) ||
        !sinew_transfer_flag(a, &info->generated_tangents) ||
        !sinew_transfer_index(a, &info->tangent_uv_set, SINEW_MAX_UV_SETS, false) ||
        !sinew_transfer_flag(a, &info->morphs_are_frames) || !TRANSFER(a, mesh->rows) ||
        !TRANSFER(a, info->vertex_count) || !TRANSFER(a, info->index_count) ||
        !TRANSFER(a, info->max_influences) || !TRANSFER(a, info->matrix_count) ||
        !TRANSFER(a, mesh->skin_size) || !TRANSFER(a, info->morph_count))
        return false;
    mesh->block_count = groups_for(info->vertex_count);
    mesh->kernels = sinew_deform_kernels(sinew_context_simd(a->context));
    info->padded_vertex_count = mesh->block_count * SINEW_LANES;
    info->has_normals = mesh->rows > ROW_NORMAL;
    info->has_tangents = mesh->rows > ROW_TANGENT;
    return REQUIRE(a, info->vertex_count > 0 && info->vertex_count <= INT32_MAX,
                   "its number of vertices is impossible") &&
           REQUIRE(a, info->index_count > 0 && info->index_count % (3 - info->topology) == 0,
                   "its indices make no whole faces") &&
           REQUIRE(a, info->skinning != SINEW_SKINNING_DEFAULT, "it has no skinning method") &&
           REQUIRE(a,
                   mesh->rows == SINEW_LAYOUT_POSITION || mesh->rows == SINEW_LAYOUT_NORMAL ||
                       mesh->rows == SINEW_LAYOUT_TANGENT,
                   "its vertices have an unknown layout");
}

static bool transfer_vertices(archive *a, sinew_mesh *mesh)
{
    sinew_mesh_info *info = &mesh->info;
    uint32_t count = info->padded_vertex_count;
    bool ok = TRANSFER_ARRAY(a, mesh->vertices, (uint64_t)mesh->block_count * mesh->rows) &&
              TRANSFER_ARRAY(a, info->source_vertices, count) &&
              sinew_transfer_indices(a, &info->indices, info->index_count, info->vertex_count) &&
              sinew_transfer_optional(a, &info->colors, count, sizeof *info->colors);
    for (int set = 0; ok && set < SINEW_MAX_UV_SETS; set++)
        ok = sinew_transfer_optional(a, &info->uvs[set], count, sizeof(sinew_vec2));
    return ok;
}

/* Kernels take every block of a run to have as many joints as its first. */
static bool check_runs(archive *a, const sinew_mesh *mesh)
{
    const uint32_t *starts = mesh->influence_starts;
    uint32_t most = 0;
    for (uint32_t block = 0; block < mesh->block_count; block++) {
        uint32_t end = mesh->run_ends[block];
        bool runs_on = end > block + 1 && block + 1 < mesh->block_count &&
                       mesh->run_ends[block + 1] == end &&
                       starts[block + 2] - starts[block + 1] == starts[block + 1] - starts[block];
        if (starts[block + 1] <= starts[block] || (end != block + 1 && !runs_on))
            return sinew_fail(a->context, "block %u has no joints, or not those of its run", block);
        most = SINEW_MAX(most, starts[block + 1] - starts[block]);
    }
    return REQUIRE(a, mesh->info.max_influences <= most, "it claims more influences than it has");
}

static bool transfer_influences(archive *a, sinew_mesh *mesh)
{
    if (!TRANSFER_ARRAY(a, mesh->influence_starts, mesh->block_count + 1) ||
        !TRANSFER_ARRAY(a, mesh->run_ends, mesh->block_count) || !check_runs(a, mesh))
        return false;
    uint32_t total = mesh->influence_starts[mesh->block_count];
    return sinew_transfer_indices(a, &mesh->joints, total, mesh->info.matrix_count) &&
           TRANSFER_ARRAY(a, mesh->weights, total) &&
           (mesh->info.skinning != SINEW_SKINNING_MIXED ||
            TRANSFER_ARRAY(a, mesh->dual_quaternion_shares, mesh->block_count));
}

static bool transfer_name(archive *a, void *name, uint32_t index)
{
    (void)index;
    return sinew_transfer_text(a, name);
}

/* Checks that spans stay within their chunks, and finds how many blocks of deltas they use. */
static bool check_spans(archive *a, const sinew_mesh *mesh, uint64_t *delta_blocks)
{
    for (uint32_t chunk = 0; chunk < chunks_for(mesh->block_count); chunk++) {
        uint32_t blocks = SINEW_MIN(mesh->block_count - chunk * CHUNK_BLOCKS, CHUNK_BLOCKS);
        for (uint32_t i = mesh->span_starts[chunk]; i < mesh->span_starts[chunk + 1]; i++) {
            const morph_span *span = &mesh->spans[i];
            uint64_t end = span->first_delta;
            if (span->morph >= mesh->info.morph_count || (uint64_t)span->blocks >> blocks != 0)
                return sinew_fail(a->context,
                                  "span %u names a morph target or a block that is not there", i);
            if (i > mesh->span_starts[chunk] && span->morph <= span[-1].morph)
                return sinew_fail(a->context, "span %u is out of order", i);
            for (uint32_t left = span->blocks; left; left &= left - 1)
                end++;
            *delta_blocks = SINEW_MAX(*delta_blocks, end);
        }
    }
    return true;
}

static bool transfer_morphs(archive *a, sinew_mesh *mesh)
{
    uint32_t chunks = chunks_for(mesh->block_count);
    uint64_t delta_blocks = 0;
    if (!TRANSFER_LIST(a, mesh->info.morph_names, mesh->info.morph_count, "morph target",
                       transfer_name) ||
        !sinew_transfer_index(a, &mesh->rest_frame, mesh->info.morph_count, true) ||
        !TRANSFER(a, mesh->delta_rows) || !TRANSFER_ARRAY(a, mesh->span_starts, chunks + 1) ||
        !REQUIRE(
            a, mesh->delta_rows > 0 && mesh->delta_rows % 3 == 0 && mesh->delta_rows <= mesh->rows,
            "its morphs have an unknown layout"))
        return false;
    mesh->info.morphs_move_normals = mesh->delta_rows > ROW_NORMAL;
    mesh->info.morphs_move_tangents = mesh->delta_rows > ROW_TANGENT;
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        if (mesh->span_starts[chunk] > mesh->span_starts[chunk + 1])
            return sinew_fail(a->context, "the spans of chunk %u end before they start", chunk);
    return TRANSFER_ARRAY(a, mesh->spans, mesh->span_starts[chunks]) &&
           check_spans(a, mesh, &delta_blocks) &&
           TRANSFER_ARRAY(a, mesh->deltas, delta_blocks * mesh->delta_rows);
}

static bool check_reaches(archive *a, const sinew_mesh *mesh)
{
    bool ok = true;
    for (uint32_t i = 0; i < mesh->reach_count; i++) {
        const joint_reach *reach = &mesh->reaches[i];
        ok = ok && reach->joint < mesh->info.matrix_count &&
             (uint64_t)reach->first_shift + reach->shift_count <= mesh->shift_count &&
             (uint64_t)reach->first_partner + reach->partner_count <= mesh->partner_count;
    }
    for (uint32_t i = 0; i < mesh->shift_count; i++)
        ok = ok && mesh->shifts[i].morph < mesh->info.morph_count;
    for (uint32_t i = 0; i < mesh->partner_count; i++)
        ok = ok && mesh->partners[i].joint < mesh->info.matrix_count;
    return REQUIRE(a, ok, "its bounds name a joint, a morph target or a box that is not there");
}

static bool transfer_reaches(archive *a, sinew_mesh *mesh)
{
    return TRANSFER(a, mesh->reach_count) && TRANSFER(a, mesh->shift_count) &&
           TRANSFER(a, mesh->partner_count) &&
           TRANSFER_ARRAY(a, mesh->reaches, mesh->reach_count) &&
           TRANSFER_ARRAY(a, mesh->shifts, mesh->shift_count) &&
           TRANSFER_ARRAY(a, mesh->partners, mesh->partner_count) && check_reaches(a, mesh);
}

static bool transfer_mesh(archive *a, void *item, uint32_t index)
{
    sinew_mesh *mesh = item;
    (void)index;
    return transfer_header(a, mesh) && transfer_vertices(a, mesh) && transfer_influences(a, mesh) &&
           (mesh->info.morph_count == 0 || transfer_morphs(a, mesh)) && transfer_reaches(a, mesh);
}

bool sinew_transfer_meshes(archive *a)
{
    return TRANSFER_LIST(a, a->model->meshes, a->model->info.counts.meshes, "mesh", transfer_mesh);
}
