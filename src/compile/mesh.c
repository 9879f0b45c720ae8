#include "compile/mesh.h"

#include "base/math.h"
#include "base/sort.h"
#include "base/table.h"
#include "compile/blocks.h"
#include "compile/tangents.h"
#include "deform/kernels.h"

/* A "kept" vertex is one that an index uses, numbered in the source's order; or, where flat normals
 * are needed, one corner of a triangle. Those that are split off for their tangents come last. */
typedef struct compiler {
    sinew_arena *arena, *scratch;
    const sinew_geometry *source;
    sinew_mesh *mesh;
    uint32_t influence_count; /* for each source vertex; 0 if they are ignored */
    sinew_influence fallback; /* for a vertex with no weight */

    uint32_t *source_of;                  /* each kept vertex */
    uint32_t *kept_at;                    /* each index */
    const sinew_vec3 *flat_normals;       /* of each kept vertex, or NULL */
    const sinew_vec4 *generated_tangents; /* the same */
    vertex_block *blocks;
} compiler;

static bool keep_vertices(compiler *c)
{
    const sinew_geometry *source = c->source;
    sinew_mesh_info *info = &c->mesh->info;
    uint32_t *kept = SINEW_NEW(c->scratch, uint32_t, source->vertex_count);
    c->source_of = SINEW_NEW(c->scratch, uint32_t, source->index_count);
    c->kept_at = SINEW_NEW(c->scratch, uint32_t, source->index_count);
    if (!kept || !c->source_of || !c->kept_at)
        return false;

    if (info->flat_normals) {
        for (uint32_t i = 0; i < source->index_count; i++) {
            c->source_of[i] = source->indices[i];
            c->kept_at[i] = info->vertex_count++;
        }
        return true;
    }
    for (uint32_t i = 0; i < source->index_count; i++)
        kept[source->indices[i]] = true;
    for (uint32_t vertex = 0; vertex < source->vertex_count; vertex++) {
        if (kept[vertex]) {
            kept[vertex] = info->vertex_count;
            c->source_of[info->vertex_count++] = vertex;
        }
    }
    for (uint32_t i = 0; i < source->index_count; i++)
        c->kept_at[i] = kept[source->indices[i]];
    return true;
}

sinew_vec3 sinew_flat_normal(sinew_vec3 a, sinew_vec3 b, sinew_vec3 c)
{
    /* Unit edges first, so that a tiny triangle's area does not underflow. */
    sinew_vec3 normal = vec3_cross(vec3_normalize(vec3_sub(b, a)), vec3_normalize(vec3_sub(c, a)));
    return vec3_dot(normal, normal) > FLT_MIN ? vec3_normalize(normal) : (sinew_vec3){0, 1, 0};
}

static bool make_flat_normals(compiler *c)
{
    const sinew_geometry *source = c->source;
    sinew_vec3 *normals = SINEW_NEW(c->scratch, sinew_vec3, source->index_count);
    for (uint32_t i = 0; normals && i < source->index_count; i += 3) {
        const uint32_t *triangle = source->indices + i;
        normals[i] = normals[i + 1] = normals[i + 2] =
            sinew_flat_normal(source->positions[triangle[0]], source->positions[triangle[1]],
                              source->positions[triangle[2]]);
    }
    c->flat_normals = normals;
    return normals != NULL;
}

static bool make_tangents(compiler *c)
{
    sinew_mesh_info *info = &c->mesh->info;
    kept_vertices kept = {info->vertex_count, c->source_of, c->kept_at, c->flat_normals};
    c->generated_tangents =
        sinew_split_for_tangents(c->scratch, c->source, info->tangent_uv_set, &kept);
    info->vertex_count = kept.count;
    return c->generated_tangents != NULL;
}

/* A kept vertex's influences: at least one, and none that weighs 0. */
static const sinew_influence *influences_of(const compiler *c, uint32_t kept, uint32_t *count)
{
    const sinew_influence *own = NULL;
    *count = 0;
    if (c->influence_count > 0)
        own = c->source->influences + (size_t)c->source_of[kept] * c->influence_count;
    while (*count < c->influence_count && own[*count].weight > 0)
        ++*count;
    if (*count > 0)
        return own;
    *count = 1;
    return &c->fallback;
}

static bool plan_blocks(compiler *c)
{
    sinew_mesh_info *info = &c->mesh->info;
    SINEW_LIST(joint_set) sets = {0};
    sinew_table known = {0};
    uint32_t *set_of = SINEW_NEW(c->scratch, uint32_t, info->vertex_count);
    uint32_t *joints = SINEW_NEW(c->scratch, uint32_t, c->influence_count + 1);
    if (!set_of || !joints)
        return false;

    for (uint32_t kept = 0, count; kept < info->vertex_count; kept++) {
        const sinew_influence *influences = influences_of(c, kept, &count);
        for (uint32_t i = 0; i < count; i++)
            joints[i] = influences[i].joint;
        qsort(joints, count, sizeof *joints, compare_indices);
        info->matrix_count = SINEW_MAX(info->matrix_count, joints[count - 1] + 1);
        if (influences != &c->fallback)
            info->max_influences = SINEW_MAX(info->max_influences, count);

        set_of[kept] = sinew_table_intern(c->scratch, &known, joints, count * sizeof *joints,
                                          (uint32_t)sets.count);
        if (set_of[kept] < sets.count)
            continue;
        joint_set set = {SINEW_COPY(c->scratch, joints, count), count};
        if (set_of[kept] == SINEW_NONE || !set.joints || !SINEW_PUSH(c->scratch, &sets, set))
            return false;
    }
    c->mesh->block_count = groups_for(info->vertex_count);
    info->padded_vertex_count = c->mesh->block_count * SINEW_LANES;
    c->blocks = sinew_plan_blocks(c->scratch, set_of, info->vertex_count, sets.items,
                                  (uint32_t)sets.count, info->matrix_count);
    return c->blocks != NULL;
}

static uint32_t kept_in_place(const compiler *c, uint32_t place)
{
    return c->blocks[place / SINEW_LANES].vertices[place % SINEW_LANES];
}

static bool write_order(compiler *c)
{
    sinew_mesh_info *info = &c->mesh->info;
    uint32_t *sources = SINEW_NEW(c->arena, uint32_t, info->padded_vertex_count);
    uint32_t *indices = SINEW_NEW(c->arena, uint32_t, info->index_count);
    uint32_t *place_of = SINEW_NEW(c->scratch, uint32_t, info->vertex_count);
    if (!sources || !indices || !place_of)
        return false;
    for (uint32_t place = 0; place < info->padded_vertex_count; place++)
        sources[place] = c->source_of[kept_in_place(c, place)];
    for (uint32_t place = 0; place < info->vertex_count; place++)
        place_of[kept_in_place(c, place)] = place;
    for (uint32_t i = 0; i < info->index_count; i++)
        indices[i] = place_of[c->kept_at[i]];
    info->source_vertices = sources;
    info->indices = indices;
    return true;
}

static bool write_vertices(compiler *c)
{
    const sinew_geometry *source = c->source;
    sinew_mesh *mesh = c->mesh;
    lanes *vertices = SINEW_NEW(c->arena, lanes, (size_t)mesh->block_count * mesh->rows);
    mesh->vertices = vertices;
    for (uint32_t place = 0; vertices && place < mesh->info.padded_vertex_count; place++) {
        lanes *rows = vertices + (size_t)(place / SINEW_LANES) * mesh->rows;
        uint32_t lane = place % SINEW_LANES, from = mesh->info.source_vertices[place];
        lane_set(rows + ROW_POSITION, lane, source->positions[from]);
        if (mesh->info.flat_normals)
            lane_set(rows + ROW_NORMAL, lane, c->flat_normals[kept_in_place(c, place)]);
        else if (source->normals)
            lane_set(rows + ROW_NORMAL, lane, source->normals[from]);
        if (mesh->info.has_tangents) {
            sinew_vec4 tangent = source->tangents ? source->tangents[from]
                                                  : c->generated_tangents[kept_in_place(c, place)];
            lane_set(rows + ROW_TANGENT, lane, (sinew_vec3){tangent.x, tangent.y, tangent.z});
            rows[ROW_TANGENT_SIGN].at[lane] = tangent.w;
        }
    }
    return vertices != NULL;
}

static void write_block_weights(const compiler *c, const vertex_block *block, lanes *weights)
{
    for (uint32_t lane = 0, count; lane < SINEW_LANES; lane++) {
        const sinew_influence *influences = influences_of(c, block->vertices[lane], &count);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t *found = bsearch(&influences[i].joint, block->set.joints,
                                            block->set.count, sizeof *found, compare_indices);
            weights[found - block->set.joints].at[lane] = influences[i].weight;
        }
    }
}

static bool write_influences(compiler *c)
{
    sinew_mesh *mesh = c->mesh;
    uint64_t total = 0;
    for (uint32_t block = 0; block < mesh->block_count; block++)
        total += c->blocks[block].set.count;
    if (!sinew_within_limit(c->arena->context, total, INT32_MAX, "influences"))
        return false;
    uint32_t *starts = SINEW_NEW(c->arena, uint32_t, mesh->block_count + 1);
    uint32_t *joints = SINEW_NEW(c->arena, uint32_t, (size_t)total);
    lanes *weights = SINEW_NEW(c->arena, lanes, (size_t)total);
    uint32_t *run_ends = SINEW_NEW(c->arena, uint32_t, mesh->block_count);
    if (!starts || !joints || !weights || !run_ends)
        return false;

    for (uint32_t block = 0; block < mesh->block_count; block++) {
        const joint_set *set = &c->blocks[block].set;
        memcpy(joints + starts[block], set->joints, set->count * sizeof *joints);
        write_block_weights(c, &c->blocks[block], weights + starts[block]);
        starts[block + 1] = starts[block] + set->count;
    }
    for (uint32_t end = mesh->block_count; end > 0; end--) {
        bool runs_on = end < mesh->block_count &&
                       sinew_compare_sets(&c->blocks[end - 1].set, &c->blocks[end].set) == 0;
        run_ends[end - 1] = runs_on ? run_ends[end] : end;
    }
    mesh->run_ends = run_ends;
    mesh->influence_starts = starts;
    mesh->joints = joints;
    mesh->weights = weights;
    return true;
}

/* An attribute in the mesh's order. NULL stays NULL; a failure clears `*ok`. */
static void *reorder(const compiler *c, const void *items, size_t size, bool *ok)
{
    const sinew_mesh_info *info = &c->mesh->info;
    if (!items || !*ok)
        return NULL;
    char *ordered = sinew_arena_take(c->arena, c->mesh->block_count, size * SINEW_LANES);
    for (size_t place = 0; ordered && place < info->padded_vertex_count; place++)
        memcpy(ordered + place * size, (const char *)items + info->source_vertices[place] * size,
               size);
    *ok = ordered != NULL;
    return ordered;
}

static bool write_attributes(compiler *c)
{
    bool ok = true;
    for (int set = 0; set < SINEW_MAX_UV_SETS; set++)
        c->mesh->info.uvs[set] = reorder(c, c->source->uvs[set], sizeof(sinew_vec2), &ok);
    c->mesh->info.colors = reorder(c, c->source->colors, sizeof(sinew_vec4), &ok);
    c->mesh->dual_quaternion_shares =
        reorder(c, c->source->dual_quaternion_shares, sizeof(float), &ok);
    return ok;
}

/* The UV set that a normal map reads the mesh by, or SINEW_NONE. */
static uint32_t normal_map_uv_set(const sinew_geometry *geometry, const sinew_material *material)
{
    static const sinew_map maps[] = {SINEW_MAP_NORMAL, SINEW_MAP_CLEARCOAT_NORMAL};
    for (size_t i = 0; material && i < SINEW_COUNT(maps); i++) {
        const sinew_texture *map = &material->maps[maps[i]];
        if (map->image != SINEW_NONE && map->uv_set < SINEW_MAX_UV_SETS &&
            geometry->uvs[map->uv_set])
            return map->uv_set;
    }
    return SINEW_NONE;
}

bool sinew_compile_mesh(sinew_arena *arena, const scene_mesh *source,
                        const sinew_material *material, bool skinned, sinew_mesh *mesh)
{
    const sinew_geometry *geometry = &source->geometry;
    bool flat = geometry->topology == SINEW_TRIANGLES && !geometry->normals;
    uint32_t uv_set = normal_map_uv_set(geometry, material);
    bool generated =
        geometry->topology == SINEW_TRIANGLES && !geometry->tangents && uv_set != SINEW_NONE;
    *mesh = (sinew_mesh){
        .info = {.name = sinew_arena_string(arena, geometry->name),
                 .topology = geometry->topology,
                 .material = geometry->material,
                 .has_normals = flat || geometry->normals,
                 .has_tangents = generated || geometry->tangents,
                 .flat_normals = flat,
                 .generated_tangents = generated,
                 .tangent_uv_set = uv_set == SINEW_NONE ? 0 : uv_set,
                 .index_count = geometry->index_count,
                 .skinning = geometry->skinning},
        .rows = generated || geometry->tangents ? SINEW_LAYOUT_TANGENT
                : flat || geometry->normals     ? SINEW_LAYOUT_NORMAL
                                                : SINEW_LAYOUT_POSITION,
        .skin_size = skinned ? source->skin_size : 0,
        .kernels = sinew_deform_kernels(sinew_context_simd(arena->context)),
    };
    sinew_arena scratch = {.context = arena->context};
    compiler c = {
        .arena = arena,
        .scratch = &scratch,
        .source = geometry,
        .mesh = mesh,
        .influence_count = skinned ? geometry->influences_per_vertex : 0,
        .fallback = {mesh->skin_size, 1},
    };
    bool ok = mesh->info.name && keep_vertices(&c) && (!flat || make_flat_normals(&c)) &&
              (!generated || make_tangents(&c)) && plan_blocks(&c) && write_order(&c) &&
              write_vertices(&c) && write_influences(&c) && write_attributes(&c) &&
              sinew_compile_morphs(arena, &scratch, geometry, mesh) &&
              sinew_compile_reaches(arena, &scratch, mesh);
    sinew_arena_release(&scratch);
    return ok;
}
