/* Morph targets, from lists of source vertices to spans of blocks. */
#include "base/math.h"
#include "compile/mesh.h"

typedef struct chunk_span {
    uint32_t chunk;
    morph_span span;
} chunk_span;

typedef struct morph_compiler {
    sinew_arena *scratch;
    const sinew_geometry *source;
    sinew_mesh *mesh;

    /* Where each source vertex went, as linked lists: flat normals and tangents give it several
     * places. */
    uint32_t *first_place, *next_place;
    uint32_t *triangle_of; /* each place, with flat normals */

    /* The target in hand, over every block. Zero between targets. */
    lanes *dense;
    uint32_t *touched; /* for each chunk, a bit for each block */

    SINEW_LIST(chunk_span) spans; /* by target */
    SINEW_LIST(lanes) deltas;
} morph_compiler;

static uint32_t count_delta_rows(const sinew_geometry *source, const sinew_mesh *mesh)
{
    uint32_t rows = mesh->info.flat_normals ? ROW_TANGENT : ROW_NORMAL;
    for (uint32_t i = 0; i < source->morph_count; i++) {
        if (source->morphs[i].tangents)
            return ROW_TANGENT_SIGN;
        if (source->morphs[i].normals)
            rows = ROW_TANGENT;
    }
    return rows;
}

static bool prepare(morph_compiler *c)
{
    const sinew_mesh *mesh = c->mesh;
    const sinew_mesh_info *info = &mesh->info;
    c->first_place = SINEW_NEW(c->scratch, uint32_t, c->source->vertex_count);
    c->next_place = SINEW_NEW(c->scratch, uint32_t, info->vertex_count);
    c->triangle_of = SINEW_NEW(c->scratch, uint32_t, info->vertex_count);
    c->dense = SINEW_NEW(c->scratch, lanes, (size_t)mesh->block_count * mesh->delta_rows);
    c->touched = SINEW_NEW(c->scratch, uint32_t, chunks_for(mesh->block_count));
    if (!c->first_place || !c->next_place || !c->triangle_of || !c->dense || !c->touched)
        return false;
    memset(c->first_place, 0xFF, c->source->vertex_count * sizeof *c->first_place);
    for (uint32_t place = 0; place < info->vertex_count; place++) {
        c->next_place[place] = c->first_place[info->source_vertices[place]];
        c->first_place[info->source_vertices[place]] = place;
    }
    for (uint32_t i = 0; info->flat_normals && i < info->index_count; i++)
        c->triangle_of[info->indices[i]] = i / 3;
    return true;
}

static lanes *dense_rows(const morph_compiler *c, uint32_t place)
{
    return c->dense + (size_t)(place / SINEW_LANES) * c->mesh->delta_rows;
}

static sinew_vec3 base_value(const morph_compiler *c, uint32_t place, int row)
{
    return lane_get(c->mesh->vertices + (size_t)(place / SINEW_LANES) * c->mesh->rows + row,
                    place % SINEW_LANES);
}

static void set_delta(morph_compiler *c, uint32_t place, int row, sinew_vec3 delta)
{
    uint32_t block = place / SINEW_LANES;
    uint32_t end = place + 1 == c->mesh->info.vertex_count ? SINEW_LANES : place % SINEW_LANES + 1;
    for (uint32_t lane = place % SINEW_LANES; lane < end; lane++) /* padding repeats the last */
        lane_set(dense_rows(c, place) + row, lane, delta);
    c->touched[block / CHUNK_BLOCKS] |= 1U << block % CHUNK_BLOCKS;
}

/* glTF asks for flat normals in each target too: those of the triangle at full weight. */
static void turn_flat_normal(morph_compiler *c, uint32_t triangle)
{
    const uint32_t *places = c->mesh->info.indices + 3 * (size_t)triangle;
    sinew_vec3 moved[3];
    for (int i = 0; i < 3; i++)
        moved[i] = vec3_add(base_value(c, places[i], ROW_POSITION),
                            lane_get(dense_rows(c, places[i]), places[i] % SINEW_LANES));
    sinew_vec3 delta = vec3_sub(sinew_flat_normal(moved[0], moved[1], moved[2]),
                                base_value(c, places[0], ROW_NORMAL));
    for (int i = 0; i < 3; i++)
        set_delta(c, places[i], ROW_NORMAL, delta);
}

static void scatter(morph_compiler *c, const sinew_morph *morph)
{
    for (uint32_t i = 0; i < morph->count; i++) {
        uint32_t place = c->first_place[morph->vertices[i]];
        for (; place != SINEW_NONE; place = c->next_place[place]) {
            if (morph->positions)
                set_delta(c, place, ROW_POSITION, morph->positions[i]);
            if (morph->normals)
                set_delta(c, place, ROW_NORMAL, morph->normals[i]);
            if (morph->tangents)
                set_delta(c, place, ROW_TANGENT, morph->tangents[i]);
            if (c->mesh->info.flat_normals) /* right once the last corner has moved */
                turn_flat_normal(c, c->triangle_of[place]);
        }
    }
}

/* Moves the touched blocks of one chunk out of `dense`. */
static bool collect(morph_compiler *c, uint32_t morph, uint32_t chunk)
{
    size_t rows = c->mesh->delta_rows;
    chunk_span added = {chunk, {morph, c->touched[chunk], (uint32_t)(c->deltas.count / rows)}};
    if (!SINEW_PUSH(c->scratch, &c->spans, added) ||
        !SINEW_RESERVE(c->scratch, &c->deltas, CHUNK_BLOCKS * rows))
        return false;
    for (uint32_t block = 0; block < CHUNK_BLOCKS; block++) {
        if (!(c->touched[chunk] >> block & 1))
            continue;
        lanes *from = c->dense + ((size_t)chunk * CHUNK_BLOCKS + block) * rows;
        memcpy(c->deltas.items + c->deltas.count, from, rows * sizeof *from);
        memset(from, 0, rows * sizeof *from);
        c->deltas.count += rows;
    }
    c->touched[chunk] = 0;
    return true;
}

/* A counting sort by chunk, which keeps targets in order within each. */
static bool store(sinew_arena *arena, const morph_compiler *c)
{
    uint32_t chunk_count = chunks_for(c->mesh->block_count);
    uint32_t *starts = SINEW_NEW(arena, uint32_t, chunk_count + 1);
    morph_span *spans = SINEW_NEW(arena, morph_span, c->spans.count);
    c->mesh->deltas = SINEW_COPY(arena, c->deltas.items, c->deltas.count);
    if (!starts || !spans || !c->mesh->deltas)
        return false;
    for (size_t i = 0; i < c->spans.count; i++)
        starts[c->spans.items[i].chunk]++;
    for (uint32_t chunk = 1; chunk <= chunk_count; chunk++)
        starts[chunk] += starts[chunk - 1];
    for (size_t i = c->spans.count; i-- > 0;)
        spans[--starts[c->spans.items[i].chunk]] = c->spans.items[i].span;
    c->mesh->span_starts = starts;
    c->mesh->spans = spans;
    return true;
}

bool sinew_compile_morphs(sinew_arena *arena, sinew_arena *scratch, const sinew_geometry *source,
                          sinew_mesh *mesh)
{
    if (source->morph_count == 0)
        return true;
    const char **names = SINEW_NEW(arena, const char *, source->morph_count);
    mesh->info.morph_count = source->morph_count;
    mesh->info.morph_names = names;
    mesh->info.morphs_are_frames = source->morphs_are_frames;
    mesh->delta_rows = count_delta_rows(source, mesh);
    mesh->info.morphs_move_normals = mesh->delta_rows > ROW_NORMAL;
    mesh->info.morphs_move_tangents = mesh->delta_rows > ROW_TANGENT;
    mesh->rest_frame = SINEW_NONE;

    morph_compiler c = {.scratch = scratch, .source = source, .mesh = mesh};
    if (!names || !prepare(&c))
        return false;
    for (uint32_t morph = 0; morph < source->morph_count; morph++) {
        names[morph] = sinew_arena_string(arena, source->morphs[morph].name);
        if (!names[morph])
            return false;
        if (source->morphs[morph].count == 0 && mesh->rest_frame == SINEW_NONE)
            mesh->rest_frame = morph;
        scatter(&c, &source->morphs[morph]);
        for (uint32_t chunk = 0; chunk < chunks_for(mesh->block_count); chunk++)
            if (c.touched[chunk] && !collect(&c, morph, chunk))
                return false;
    }
    return store(arena, &c);
}
