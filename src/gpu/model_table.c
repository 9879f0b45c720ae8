#include "gpu/model_table.h"

_Static_assert(SINEW_BLOCK_VERTICES == SINEW_LANES, "meshes are padded to blocks");
_Static_assert(SINEW_WORD_NORMAL == SINEW_LAYOUT_POSITION &&
                   SINEW_WORD_TANGENT == SINEW_LAYOUT_NORMAL,
               "a layout ends where the next attribute starts");
_Static_assert(sizeof(sinew_tangent_member) == sizeof(texel), "a member is a texel");

/* A part's record, as far as its mesh decides it. */
typedef struct part_record {
    uint32_t words[4 * SINEW_PART_TEXELS];
} part_record;

typedef struct builder {
    gpu_core *core;
    sinew_arena *arena;
    model_table *table;

    /* Of the mesh in hand. */
    sinew_arena scratch;
    const sinew_mesh *mesh;
    const sinew_mesh_info *info;
    uint32_t *record;
} builder;

static bool within_addresses(gpu_core *core, uint64_t texels)
{
    return sinew_gpu_within(core, texels, SINEW_MAX_TEXELS, "texels in one table");
}

/* Appends zeroed texels and gives their address. It moves the others. */
static bool append(builder *b, uint64_t count, uint32_t *address)
{
    if (!within_addresses(b->core, b->table->count + count) ||
        !SINEW_RESERVE(b->arena, b->table, count))
        return false;
    *address = (uint32_t)b->table->count;
    memset(b->table->items + *address, 0, (size_t)count * sizeof(texel));
    b->table->count += (size_t)count;
    return true;
}

static texel *at(const builder *b, uint32_t address)
{
    return b->table->items + address;
}

static uint32_t choose_flags(const builder *b)
{
    const sinew_deform_options *options = &b->core->deform;
    sinew_skinning method = sinew_gpu_skinning(b->info, options);
    bool tangents = b->info->has_tangents && options->layout == SINEW_LAYOUT_TANGENT;
    return (tangents ? SINEW_FLAG_TANGENTS : 0) |
           (tangents && options->orthogonal_tangents ? SINEW_FLAG_ORTHOGONAL : 0) |
           (b->info->morph_count > 0 ? SINEW_FLAG_MORPHS : 0) |
           (method == SINEW_SKINNING_DUAL_QUATERNION ? SINEW_FLAG_DUAL_QUATERNION : 0) |
           (method == SINEW_SKINNING_MIXED ? SINEW_FLAG_MIXED : 0) |
           (options->normals != SINEW_NORMALS_FAST ? SINEW_FLAG_UNIT : 0) |
           (options->normals == SINEW_NORMALS_EXACT ? SINEW_FLAG_EXACT : 0);
}

/* A shader reads a vertex's first pair before it counts them, so that one stays even if a file
 * weighs it 0. */
static bool needs_pair(const sinew_influence *influence, size_t place)
{
    return place == 0 || influence->weight != 0;
}

/* Each vertex gets as many pairs as it has influences. */
static bool add_influences(builder *b, uint32_t stride)
{
    size_t count = b->info->padded_vertex_count, each = SINEW_MAX(b->info->max_influences, 1);
    sinew_influence *all = sinew_arena_take(&b->scratch, count, each * sizeof *all);
    if (!all)
        return false;
    sinew_mesh_copy_influences(b->mesh, (uint32_t)each, all);
    uint64_t used = 0;
    for (size_t i = 0; i < count * each; i++)
        used += needs_pair(&all[i], i % each);
    uint32_t first;
    if (!append(b, texels_for_pairs(used), &first))
        return false;

    texel *vertex = at(b, b->record[SINEW_PART_VERTICES]);
    for (uint32_t pair = 2 * first; count > 0; count--, vertex += stride) {
        vertex[0].words[3] = pair;
        for (size_t i = 0; i < each; i++, all++)
            if (needs_pair(all, i))
                *pair_at(at(b, 0), pair++) = (weighted){all->joint, all->weight};
        vertex[1].words[3] = pair;
    }
    return true;
}

static bool add_vertices(builder *b)
{
    sinew_layout layout = b->core->deform.layout;
    uint32_t count = b->info->padded_vertex_count;
    uint32_t flags = b->record[SINEW_PART_FLAGS], stride = SINEW_VERTEX_TEXELS(flags);
    float *rest = sinew_arena_take(&b->scratch, count, layout * sizeof *rest);
    if (!rest || !append(b, (uint64_t)count * stride, &b->record[SINEW_PART_VERTICES]))
        return false;
    sinew_mesh_copy_rest(b->mesh, layout, rest);
    texel *vertex = at(b, b->record[SINEW_PART_VERTICES]);
    for (; count > 0; count--, vertex += stride, rest += layout) {
        memcpy(&vertex[0], rest, sizeof(sinew_vec3));
        if (layout > SINEW_WORD_NORMAL)
            memcpy(&vertex[1], rest + SINEW_WORD_NORMAL, sizeof(sinew_vec3));
        if (flags & SINEW_FLAG_TANGENTS)
            memcpy(&vertex[2], rest + SINEW_WORD_TANGENT, sizeof(sinew_vec4));
    }
    return add_influences(b, stride);
}

static bool add_shares(builder *b)
{
    if (!(b->record[SINEW_PART_FLAGS] & SINEW_FLAG_MIXED))
        return true;
    if (!append(b, texels_for_words(b->info->padded_vertex_count), &b->record[SINEW_PART_SHARES]))
        return false;
    sinew_mesh_copy_shares(b->mesh, (void *)at(b, b->record[SINEW_PART_SHARES]));
    return true;
}

/* `vertices` and `deltas` are room for every vertex. */
static bool add_morph(builder *b, uint32_t morph, uint32_t *vertices, sinew_vec3 *const deltas[3])
{
    uint32_t count =
        sinew_mesh_copy_morph(b->mesh, morph, vertices, deltas[0], deltas[1], deltas[2]);
    if (count == 0)
        return true;
    uint32_t first_run = vertices[0] / SINEW_RUN_VERTICES,
             end_run = vertices[count - 1] / SINEW_RUN_VERTICES + 1;
    uint32_t stride = b->record[SINEW_PART_DELTA_TEXELS], runs, next;
    if (!append(b, texels_for_pairs(end_run - first_run), &runs) ||
        !append(b, (uint64_t)count * stride, &next))
        return false;

    texel *record = at(b, b->record[SINEW_PART_MORPHS] + morph * SINEW_MORPH_TEXELS);
    *word_at(record, SINEW_MORPH_FIRST_RUN) = first_run;
    *word_at(record, SINEW_MORPH_END_RUN) = end_run;
    *word_at(record, SINEW_MORPH_RUNS) = 2 * runs;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *run = word_at(at(b, runs), 2 * (vertices[i] / SINEW_RUN_VERTICES - first_run));
        if (run[0] == 0)
            run[1] = next;
        run[0] |= 1U << vertices[i] % SINEW_RUN_VERTICES;
        for (uint32_t attribute = 0; attribute < stride; attribute++)
            memcpy(at(b, next++), &deltas[attribute][i], sizeof(sinew_vec3));
    }
    return true;
}

static uint32_t count_moved_attributes(const builder *b)
{
    if (b->info->morphs_move_tangents && b->record[SINEW_PART_FLAGS] & SINEW_FLAG_TANGENTS)
        return 3;
    return b->info->morphs_move_normals && b->core->deform.layout > SINEW_WORD_NORMAL ? 2 : 1;
}

static bool add_morphs(builder *b)
{
    if (b->info->morph_count == 0)
        return true;
    size_t count = b->info->padded_vertex_count;
    uint32_t *vertices = sinew_arena_take(&b->scratch, count, sizeof *vertices);
    sinew_vec3 *deltas = sinew_arena_take(&b->scratch, count, 3 * sizeof *deltas);
    b->record[SINEW_PART_DELTA_TEXELS] = count_moved_attributes(b);
    bool ok = vertices && deltas &&
              append(b, (uint64_t)b->info->morph_count * SINEW_MORPH_TEXELS,
                     &b->record[SINEW_PART_MORPHS]);
    for (uint32_t morph = 0; ok && morph < b->info->morph_count; morph++)
        ok = add_morph(b, morph, vertices,
                       (sinew_vec3 *[]){deltas, deltas + count, deltas + 2 * count});
    return ok;
}

static bool add_fans(builder *b, const sinew_tangent_plan_info *plan)
{
    uint32_t members;
    if (!append(b, plan->member_count, &members) ||
        !append(b, (uint64_t)plan->vertex_count * SINEW_FAN_TEXELS, &b->record[SINEW_PART_FANS]))
        return false;
    memcpy(at(b, members), plan->members, plan->member_count * sizeof *plan->members);
    for (uint32_t vertex = 0; vertex < plan->vertex_count; vertex++) {
        const sinew_tangent_group *group = &plan->groups[plan->vertex_groups[vertex]];
        texel *fan = at(b, b->record[SINEW_PART_FANS] + vertex * SINEW_FAN_TEXELS);
        fan->words[SINEW_FAN_FIRST] = members + group->first_member;
        fan->words[SINEW_FAN_END] = members + group->first_member + group->member_count;
        fan->words[SINEW_FAN_CENTRE] = group->vertex;
        fan->floats[SINEW_FAN_SIGN] = group->sign;
    }
    b->record[SINEW_PART_FLAGS] |= SINEW_FLAG_MIKKTSPACE;
    return true;
}

static bool add_mesh(builder *b, uint32_t index, part_record *record)
{
    const sinew_tangent_plan *plan = b->core->plans[index];
    b->mesh = sinew_model_mesh(b->core->model, index);
    b->info = sinew_mesh_describe(b->mesh);
    b->record = record->words;
    b->record[SINEW_PART_FLAGS] = choose_flags(b);
    bool ok = add_vertices(b) && add_shares(b) && add_morphs(b) &&
              (!plan || add_fans(b, sinew_tangent_plan_describe(plan)));
    sinew_arena_release(&b->scratch);
    return ok;
}

/* `meshes` has a record for each, which is filled when a part first uses it. */
static bool add_part(builder *b, uint32_t index, part_record *meshes, uint32_t blocks)
{
    const pose_table *poses = &b->core->poses;
    const sinew_part *part = sinew_model_part(b->core->model, index);
    part_record *record = &meshes[part->mesh];
    uint32_t address;
    if ((!record->words[SINEW_PART_VERTICES] && !add_mesh(b, part->mesh, record)) ||
        !append(b, SINEW_PART_TEXELS, &address))
        return false;
    record->words[SINEW_PART_FIRST_VERTEX] = part->first_vertex;
    record->words[SINEW_PART_MATRICES] = part->first_matrix * SINEW_MATRIX_TEXELS;
    record->words[SINEW_PART_SPLITS] =
        (uint32_t)poses->splits + part->first_matrix * SINEW_SPLIT_TEXELS;
    record->words[SINEW_PART_LIVE] = (uint32_t)poses->lists + poses->part_ranges[index];
    memcpy(at(b, address), record, sizeof *record);

    uint32_t count =
        sinew_mesh_describe(sinew_model_mesh(b->core->model, part->mesh))->padded_vertex_count;
    for (uint32_t vertex = 0; vertex < count; vertex += SINEW_BLOCK_VERTICES)
        *word_at(at(b, blocks), (part->first_vertex + vertex) / SINEW_BLOCK_VERTICES) = address;
    return true;
}

bool sinew_gpu_build_model_table(gpu_core *core, const char *device, sinew_arena *arena,
                                 model_table *table)
{
    const sinew_model_info *info = core->info;
    builder b = {core, arena, table, .scratch = {.context = &core->context}};
    part_record *meshes = SINEW_NEW(arena, part_record, info->counts.meshes);
    uint32_t start, blocks;
    *table = (model_table){0};
    if (!meshes || !within_addresses(core, core->poses.texel_count) ||
        !sinew_gpu_check_loops(core, device) || !append(&b, SINEW_MODEL_TEXELS, &start) ||
        !append(&b, texels_for_words(info->padded_vertex_count / SINEW_BLOCK_VERTICES), &blocks))
        return false;
    *word_at(at(&b, start), SINEW_MODEL_VERTEX_COUNT) = info->padded_vertex_count;
    *word_at(at(&b, start), SINEW_MODEL_VERTEX_WORDS) = core->deform.layout;
    *word_at(at(&b, start), SINEW_MODEL_POSE_TEXELS) = (uint32_t)core->poses.pose_texels;
    *word_at(at(&b, start), SINEW_MODEL_BLOCKS) = blocks;
    for (uint32_t part = 0; part < info->counts.parts; part++)
        if (!add_part(&b, part, meshes, blocks))
            return false;
    return true;
}
