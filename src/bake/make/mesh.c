/* The static mesh: the parts of each material as one, with each vertex's address. */
#include "bake/make/baker.h"
#include "base/table.h"
#include "compile/snapshot.h"

static uint32_t count_mapped_sets(const sinew_model *model)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->info.counts.materials; i++)
        for (int map = 0; map < SINEW_MAX_MAPS; map++)
            if (model->materials[i].maps[map].image != SINEW_NONE)
                count = SINEW_MAX(count, model->materials[i].maps[map].uv_set + 1);
    return count;
}

/* The first set that is free, and never the first of all, which engines take for colour. */
bool sinew_baker_choose_uv_set(baker *b)
{
    const uint32_t last = b->foreign  ? 1
                          : b->target ? b->target->last_uv_set
                                      : SINEW_MAX_UV_SETS - 1;
    const uint32_t mapped = count_mapped_sets(b->model);
    uint32_t free_set = SINEW_MAX(mapped, 1);
    for (uint32_t set = 0; set < SINEW_MAX_UV_SETS; set++)
        for (uint32_t i = 0; i < b->model->info.counts.meshes; i++)
            if (b->model->meshes[i].info.uvs[set])
                free_set = SINEW_MAX(free_set, set + 1);
    b->address_uv_set = b->foreign ? b->foreign->uv_sets + 1 : SINEW_MIN(free_set, last);
    if (mapped > last)
        return sinew_fail_as(
            b->context, SINEW_ERROR_LIMIT,
            "a material reads UV set %u, and the addresses need set %u or a lower one; "
            "move its maps to set 0%s",
            mapped - 1, last, b->target ? ", or use another target" : "");
    if (free_set > last)
        sinew_warn(b->context,
                   "UV sets from %u on, which no material reads, give way to the addresses", last);
    return true;
}

static sinew_vec2 *list_addresses(sinew_arena *scratch, const baker *b, const sinew_vat *vat)
{
    sinew_vec2 *addresses = SINEW_NEW(scratch, sinew_vec2, baker_vertex_count(b));
    const uint32_t first_influence = VAT_TEXELS(vat_header) + b->take_count * VAT_TEXELS(vat_clip);
    for (uint32_t v = 0; addresses && v < baker_vertex_count(b); v++) {
        const uint32_t width = b->bone_count > 0 ? vat->table_width : vat->width;
        const uint32_t texel = b->bone_count > 0
                                   ? first_influence + b->vertex_slots[v] * b->influence_texels
                                   : b->vertex_slots[v];
        const uint32_t row = texel / width;
        addresses[v] = (sinew_vec2){(float)(texel % width), (float)row};
    }
    return addresses;
}

/* One part's geometry, in a list of those that are drawn together. */
typedef struct piece {
    sinew_geometry geometry;
    const uint32_t *places; /* in the part's deformed vertices */
    uint32_t first_vertex;
    struct piece *next, *last;
} piece;

typedef struct joining {
    sinew_arena *scratch;
    const piece *pieces;
    size_t vertex_count;
    bool ok;
} joining;

/* The attribute that a geometry points to at `field`. One that some pieces lack is filled with
 * `filler`, or for NULL left out. */
static const void *join_attribute(joining *j, size_t field, size_t width, const float *filler)
{
    bool any = false, all = true;
    const float *own;
    for (const piece *p = j->pieces; p; p = p->next) {
        memcpy(&own, (const char *)&p->geometry + field, sizeof own);
        any = any || own;
        all = all && own;
    }
    if (!(filler ? any : all))
        return NULL;
    float *joined = SINEW_NEW(j->scratch, float, j->vertex_count *width), *at = joined;
    for (const piece *p = j->pieces; joined && p; p = p->next) {
        memcpy(&own, (const char *)&p->geometry + field, sizeof own);
        const float *from = own ? own : filler;
        for (size_t v = 0; from && v < p->geometry.vertex_count; v++, at += width)
            memcpy(at, from + (own ? v * width : 0), width * sizeof *at);
    }
    j->ok = j->ok && joined;
    return joined;
}

static const uint32_t *join_pieces(baker *b, sinew_arena *scratch, const piece *pieces,
                                   sinew_geometry *mesh)
{
    static const float white[] = {1, 1, 1, 1}, zeros[] = {0, 0};
    joining j = {scratch, pieces, .ok = true};
    size_t index_count = 0;
    for (const piece *p = pieces; p; p = p->next) {
        j.vertex_count += p->geometry.vertex_count;
        index_count += p->geometry.index_count;
    }
    uint32_t *origins = SINEW_NEW(&b->arena, uint32_t, j.vertex_count);
    uint32_t *indices = SINEW_NEW(scratch, uint32_t, index_count);
    if (!origins || !indices || !sinew_within_limit(b->context, index_count, UINT32_MAX, "indices"))
        return NULL;
    *mesh = pieces->geometry;
    mesh->vertex_count = mesh->index_count = 0;
    for (const piece *p = pieces; p; p = p->next) {
        for (uint32_t i = 0; i < p->geometry.index_count; i++)
            indices[mesh->index_count++] = mesh->vertex_count + p->geometry.indices[i];
        for (uint32_t v = 0; v < p->geometry.vertex_count; v++)
            origins[mesh->vertex_count++] = p->first_vertex + p->places[v];
    }
    mesh->indices = indices;
    mesh->positions = join_attribute(&j, offsetof(sinew_geometry, positions), 3, NULL);
    mesh->normals = join_attribute(&j, offsetof(sinew_geometry, normals), 3, NULL);
    mesh->tangents = join_attribute(&j, offsetof(sinew_geometry, tangents), 4, NULL);
    mesh->colors = join_attribute(&j, offsetof(sinew_geometry, colors), 4, white);
    for (uint32_t set = 0; set < SINEW_MAX_UV_SETS; set++)
        mesh->uvs[set] =
            set > b->address_uv_set
                ? NULL
                : join_attribute(&j, offsetof(sinew_geometry, uvs) + set * sizeof(void *), 2,
                                 zeros);
    return j.ok ? origins : NULL;
}

/* The first piece of each list has a `last`. */
static piece *cut_pieces(sinew_arena *scratch, const baker *b, const sinew_vat *vat)
{
    const sinew_model *model = b->model;
    const snapshot job = {model,
                          b->static_palette,
                          SINEW_LAYOUT_TANGENT,
                          b->rest,
                          list_addresses(scratch, b, vat),
                          b->address_uv_set};
    piece *pieces = job.addresses ? SINEW_NEW(scratch, piece, model->info.counts.parts) : NULL;
    sinew_table draws = {0};
    for (uint32_t i = 0; pieces && i < model->info.counts.parts; i++) {
        const sinew_part *part = &model->parts[i];
        piece *p = &pieces[i];
        p->first_vertex = part->first_vertex;
        p->places =
            sinew_unsort_mesh(scratch, &job, part, &model->meshes[part->mesh], &p->geometry);
        const uint32_t key[] = {p->geometry.material, p->geometry.topology};
        const uint32_t first =
            p->places ? sinew_table_intern(scratch, &draws, key, sizeof key, i) : SINEW_NONE;
        if (first == SINEW_NONE)
            return NULL;
        if (first != i)
            pieces[first].last->next = p;
        pieces[first].last = p;
    }
    return pieces;
}

/* `*first` counts the vertices of the meshes before. */
static bool point_at_foreign_texels(sinew_arena *scratch, const sinew_bake *bake, uint32_t *first,
                                    sinew_geometry *mesh)
{
    sinew_vec2 *uvs = SINEW_NEW(scratch, sinew_vec2, mesh->vertex_count);
    for (uint32_t v = 0, at[2]; uvs && v < mesh->vertex_count; v++) {
        bake->foreign->place(&bake->shape, bake->vat.frame_count, (*first)++, at);
        uvs[v] = (sinew_vec2){((float)at[0] + 0.5f) / (float)bake->shape.width,
                              ((float)at[1] + 0.5f) / (float)bake->shape.height};
    }
    for (uint32_t set = 1; set <= bake->foreign->uv_sets; set++)
        mesh->uvs[set] = uvs;
    return uvs != NULL;
}

static bool add_meshes(baker *b, sinew_arena *scratch, draft *d)
{
    const uint32_t **origins = SINEW_NEW(&b->arena, const uint32_t *, b->model->info.counts.parts);
    const piece *pieces = cut_pieces(scratch, b, &d->bake->vat);
    sinew_joint joint = sinew_joint_defaults();
    sinew_part part = sinew_part_defaults();
    uint32_t vertices = 0;
    joint.name = "baked";
    d->origins = origins;
    if (!origins || !pieces || sinew_scene_add_joint(d->mesh, &joint) == SINEW_NONE)
        return false;
    for (const piece *p = pieces; p < pieces + b->model->info.counts.parts; p++) {
        sinew_geometry mesh;
        if (p->last &&
            (!(*origins++ = join_pieces(b, scratch, p, &mesh)) ||
             (b->foreign && !point_at_foreign_texels(scratch, d->bake, &vertices, &mesh)) ||
             (part.mesh = sinew_scene_add_mesh(d->mesh, &mesh)) == SINEW_NONE ||
             sinew_scene_add_part(d->mesh, &part) == SINEW_NONE))
            return false;
    }
    return true;
}

bool sinew_baker_make_mesh(baker *b, draft *d)
{
    sinew_arena scratch = {.context = b->context};
    d->mesh = sinew_scene_create(b->context);
    bool ok = d->mesh && sinew_copy_looks(d->mesh, b->model) && add_meshes(b, &scratch, d);
    sinew_arena_release(&scratch);
    return ok;
}
