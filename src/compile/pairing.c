#include "compile/pairing.h"

#include "base/math.h"
#include "base/table.h"
#include "scene/names.h"

/* Vertices this close at rest, as a share of the size, may be one vertex stored two ways. */
#define SAME_PLACE 1e-3f
/* Rounding alone may part two vertices by this share of the size. */
#define ROUNDING 1e-5f

static sinew_vec3 point_at(const float *points, uint32_t index)
{
    return vec3_load(points + 3 * (size_t)index);
}

/* Some of a part's corners: a bake joins the parts of one material, and turns over the triangles of
 * a mirrored one. */
typedef struct corners {
    const sinew_part *part;
    const sinew_mesh_info *mesh;
    uint32_t first;
    bool reversed;
} corners;

static corners corners_of(const model_shape *shape, uint32_t index, uint32_t first, bool reversed)
{
    const sinew_part *part = &shape->model->parts[index];
    return (corners){part, &shape->model->meshes[part->mesh].info, first, reversed};
}

static uint32_t vertex_at(corners c, uint32_t i)
{
    return c.part->first_vertex +
           c.mesh->indices[c.first + (c.reversed ? i - i % 3 + (3 - i % 3) % 3 : i)];
}

/* Over a few faces, which is enough to tell instances of one mesh apart. */
static float mismatch(const model_shape *first, corners a, const model_shape *second, corners b)
{
    const uint32_t room = b.mesh->index_count - b.first;
    const bool joins = first->model->info.counts.parts > second->model->info.counts.parts;
    if ((joins ? a.mesh->index_count > room : a.mesh->index_count != room) ||
        a.mesh->topology != b.mesh->topology || (b.reversed && b.mesh->topology != SINEW_TRIANGLES))
        return INFINITY;
    float sum = 0;
    for (uint32_t i = 0; i < a.mesh->index_count; i += 1 + a.mesh->index_count / 48 * 3)
        sum += vec3_distance(point_at(first->rest, vertex_at(a, i)),
                             point_at(second->rest, vertex_at(b, i))) +
               1e-3f * vec3_distance(point_at(first->moved, vertex_at(a, i)),
                                     point_at(second->moved, vertex_at(b, i)));
    return sum;
}

/* The best of the second's corners that are not taken, looking first at the part in the same place.
 */
static corners find_part(const model_shape *first, uint32_t index, const model_shape *second,
                         const uint32_t *taken)
{
    uint32_t count = second->model->info.counts.parts;
    corners best = {0};
    float least = INFINITY;
    for (uint32_t i = 0; i < 2 * count && least > 0; i++) {
        uint32_t other = (index + i / 2) % count;
        corners candidate = corners_of(second, other, taken[other], i % 2);
        float off = mismatch(first, corners_of(first, index, 0, false), second, candidate);
        if (off < least) {
            least = off;
            best = candidate;
        }
    }
    return best;
}

/* Each part of the side that has more is found within one of the other's. */
static bool pair_by_faces(sinew_arena *arena, const model_shape *first, const model_shape *second,
                          pair_list *pairs)
{
    const bool swapped = first->model->info.counts.parts < second->model->info.counts.parts;
    const model_shape *more = swapped ? second : first, *fewer = swapped ? first : second;
    uint32_t *taken = SINEW_NEW(arena, uint32_t, fewer->model->info.counts.parts);
    bool *paired = SINEW_NEW(arena, bool, first->model->info.padded_vertex_count);
    if (!taken || !paired || !SINEW_RESERVE(arena, pairs, first->model->info.padded_vertex_count))
        return false;
    for (uint32_t part = 0; part < more->model->info.counts.parts; part++) {
        corners a = corners_of(more, part, 0, false), b = find_part(more, part, fewer, taken);
        if (!b.part) {
            pairs->count = 0;
            return true;
        }
        taken[b.part - fewer->model->parts] += a.mesh->index_count;
        for (uint32_t i = 0; i < a.mesh->index_count; i++) {
            point_pair pair = {vertex_at(swapped ? b : a, i), vertex_at(swapped ? a : b, i)};
            if (!paired[pair.first])
                pairs->items[pairs->count++] = pair;
            paired[pair.first] = true;
        }
    }
    for (uint32_t part = 0; part < fewer->model->info.counts.parts; part++)
        if (taken[part] != corners_of(fewer, part, 0, false).mesh->index_count)
            pairs->count = 0;
    return true;
}

/* The second's vertices by cell, as linked lists. A cell is twice the reach, so a search sees
 * eight. */
typedef struct grid {
    const model_shape *shape;
    float reach;
    sinew_table cells;
    uint32_t *next;
} grid;

static void locate(const grid *g, sinew_vec3 point, int corner, float cell[3])
{
    vec3_store(cell, point);
    for (int axis = 0; axis < 3; axis++) {
        float shift = corner < 0 ? 0 : corner >> axis & 1 ? 0.5f : -0.5f;
        cell[axis] = floorf(cell[axis] / (2 * g->reach) + shift) + 0.0f; /* never -0 */
    }
}

static bool fill_grid(sinew_arena *arena, grid *g)
{
    uint32_t count = g->shape->model->info.padded_vertex_count;
    g->next = SINEW_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; g->next && i < count; i++) {
        float cell[3];
        locate(g, point_at(g->shape->rest, i), -1, cell);
        uint32_t head = sinew_table_intern(arena, &g->cells, cell, sizeof cell, i);
        if (head == SINEW_NONE)
            return false;
        g->next[i] = head == i ? SINEW_NONE : g->next[head];
        if (head != i)
            g->next[head] = i;
    }
    return g->next != NULL;
}

enum { MOST_PER_CELL = 256, MOST_RIVALS = 32 };

/* A vertex of the second that one of the first may be, and how far apart the two were seen. */
typedef struct rival {
    uint32_t vertex;
    float apart;
} rival;

/* Keeps the nearest MOST_RIVALS in order. Returns their number. */
static uint32_t rank_rival(rival *ranked, uint32_t count, rival r)
{
    if (count == MOST_RIVALS && !(r.apart < ranked[count - 1].apart))
        return count;
    uint32_t place = SINEW_MIN(count, MOST_RIVALS - 1);
    for (; place > 0 && r.apart < ranked[place - 1].apart; place--)
        ranked[place] = ranked[place - 1];
    ranked[place] = r;
    return SINEW_MIN(count + 1, MOST_RIVALS);
}

/* Of the vertices within reach at rest, the one that fits best at rest and at the shared moment,
 * and those that fit about as well. Returns their number. */
static uint32_t find_rivals(const grid *g, sinew_vec3 rest, sinew_vec3 moved, rival *ranked)
{
    uint32_t count = 0;
    for (int corner = 0; corner < 8; corner++) {
        float cell[3];
        locate(g, rest, corner, cell);
        uint32_t i = sinew_table_find(&g->cells, cell, sizeof cell);
        for (int seen = 0; i != SINEW_NONE && seen < MOST_PER_CELL; i = g->next[i], seen++) {
            float at_rest = vec3_distance(rest, point_at(g->shape->rest, i));
            float apart = at_rest + vec3_distance(moved, point_at(g->shape->moved, i));
            if (at_rest <= g->reach && isfinite(apart))
                count = rank_rival(ranked, count, (rival){i, apart});
        }
    }
    const float rounding = ROUNDING * g->shape->model->info.size;
    while (count > 1 && ranked[count - 1].apart > 2 * ranked[0].apart + rounding)
        count--;
    return count;
}

/* A rival's claim to be the second of a pair. Those to one pair are consecutive. */
typedef struct claim {
    uint32_t pair;
    rival by;
} claim;

typedef SINEW_LIST(claim) claim_list;

/* Two closed lips are alike until they part, which may be for a single key. So each pair goes to
 * the rival that never strays as far as the others do. */
static bool settle_claims(sinew_context *context, const model_shape *first,
                          const model_shape *second, const time_list *times, claim_list claims,
                          pair_list *pairs)
{
    claim *const end = SINEW_END(&claims);
    for (size_t i = 0; i < times->count; i++) {
        if (!sinew_progress(context, "pairing", (float)i / (float)times->count))
            return false;
        const float *a = first->motion.play(first->motion.user, 0, times->items[i]),
                    *b = second->motion.play(second->motion.user, 0, times->items[i]);
        for (claim *c = claims.items; c != end; c++) {
            const float apart =
                vec3_distance(point_at(a, pairs->items[c->pair].first), point_at(b, c->by.vertex));
            c->by.apart = SINEW_MAX(apart, c->by.apart);
        }
    }
    for (const claim *c = claims.items, *best = c; c != end; c++) {
        best = c->pair != best->pair || c->by.apart < best->by.apart ? c : best;
        pairs->items[c->pair].second = best->by.vertex;
    }
    return true;
}

static bool pair_by_place(sinew_arena *arena, const model_shape *first, const model_shape *second,
                          const time_list *times, pair_list *pairs)
{
    const sinew_model *model = first->model;
    grid g = {.shape = second, .reach = fmaxf(SAME_PLACE * model->info.size, FLT_MIN)};
    claim_list claims = {0};
    if (!fill_grid(arena, &g))
        return false;
    for (const sinew_part *part = model->parts; part < model->parts + model->info.counts.parts;
         part++) {
        for (uint32_t i = 0; i < model->meshes[part->mesh].info.vertex_count; i++) {
            const uint32_t own = part->first_vertex + i;
            rival rivals[MOST_RIVALS];
            const uint32_t count =
                find_rivals(&g, point_at(first->rest, own), point_at(first->moved, own), rivals);
            if (count == 0) {
                pairs->count = 0;
                return true;
            }
            for (uint32_t k = 0; count > 1 && k < count; k++)
                if (!SINEW_PUSH(arena, &claims, (claim){(uint32_t)pairs->count, rivals[k]}))
                    return false;
            if (!SINEW_PUSH(arena, pairs, (point_pair){own, rivals[0].vertex}))
                return false;
        }
    }
    return claims.count == 0 || settle_claims(arena->context, first, second, times, claims, pairs);
}

bool sinew_pair_vertices(sinew_arena *arena, const model_shape *first, const model_shape *second,
                         const time_list *times, pair_list *pairs)
{
    if (!pair_by_faces(arena, first, second, pairs))
        return false;
    bool agree = pairs->count > 0;
    for (size_t i = 0; agree && i < pairs->count; i++)
        agree = vec3_distance(point_at(first->rest, pairs->items[i].first),
                              point_at(second->rest, pairs->items[i].second)) <=
                SAME_PLACE * first->model->info.size;
    if (agree)
        return true;

    /* Equal counts may hide an optimiser's new order; if not, the shapes do differ. */
    pair_list by_place = {0};
    if (!pair_by_place(arena, first, second, times, &by_place))
        return false;
    if (by_place.count > 0)
        *pairs = by_place;
    return true;
}

bool sinew_pair_joints(sinew_arena *arena, const sinew_model *first, const sinew_model *second,
                       pair_list *pairs)
{
    const sinew_skeleton *a = first->skeleton, *b = second->skeleton;
    const uint32_t *matches =
        sinew_match_joints(arena, a->joints, a->joint_count, b->joints, b->joint_count);
    bool has_bones = false;
    for (uint32_t joint = 0; joint < a->joint_count; joint++)
        has_bones = has_bones || a->joints[joint].kind == SINEW_JOINT_BONE;
    for (uint32_t joint = 0; matches && joint < a->joint_count; joint++) {
        if (matches[joint] == SINEW_NONE ||
            (has_bones && a->joints[joint].kind != SINEW_JOINT_BONE))
            continue;
        for (uint32_t axis = 0; axis < POINTS_PER_JOINT; axis++)
            if (!SINEW_PUSH(arena, pairs,
                            (point_pair){POINTS_PER_JOINT * joint + axis,
                                         POINTS_PER_JOINT * matches[joint] + axis}))
                return false;
    }
    return matches != NULL;
}
