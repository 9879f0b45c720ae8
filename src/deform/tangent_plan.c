/* Which corners share a tangent: MikkTSpace's rules for triangles, after Mikkelsen, "Simulation of
 * Wrinkled Surfaces Revisited". */
#include "base/arena.h"
#include "base/math.h"
#include "base/table.h"
#include "deform/streams.h"

#include <sinew/tangents.h>

struct sinew_tangent_plan {
    sinew_arena arena; /* holds all of it, this struct too */
    sinew_tangent_plan_info info;
};

typedef struct triangle {
    bool set_aside; /* two of its positions are equal */
    bool flat;      /* its UVs give it no direction */
    int8_t sign;    /* of its area in UV space; a flat one's is 0 until a group reaches it */
} triangle;

typedef struct planner {
    sinew_arena *scratch;
    sinew_stream positions, normals, uvs;
    const uint32_t *indices;
    uint32_t vertex_count, corner_count;

    uint32_t *welded; /* for each vertex, the first that equals it */
    triangle *triangles;
    /* Corner c starts the edge to the next one. This is the corner that starts the same edge the
     * other way in a neighbour, or SINEW_NONE. */
    uint32_t *across;

    uint32_t *corner_groups, *vertex_groups;
    SINEW_LIST(sinew_tangent_group) groups;
    SINEW_LIST(sinew_tangent_member) members;
} planner;

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static uint32_t previous_corner(uint32_t corner)
{
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

static uint32_t vertex_at(const planner *p, uint32_t corner)
{
    return p->indices ? p->indices[corner] : corner;
}

static uint32_t welded_at(const planner *p, uint32_t corner)
{
    return p->welded[vertex_at(p, corner)];
}

/* `count` times SINEW_NONE. */
static uint32_t *new_indices(sinew_arena *arena, size_t count)
{
    uint32_t *indices = sinew_arena_take(arena, count, sizeof *indices);
    return indices ? memset(indices, 0xFF, count * sizeof *indices) : NULL;
}

static bool read_surface(planner *p, const sinew_surface *given)
{
    sinew_context *context = p->scratch->context;
    sinew_surface s = sinew_surface_defaults();
    sinew_adopt(&s, given);
    p->indices = s.indices;
    p->vertex_count = s.vertex_count;
    p->corner_count = s.indices ? s.index_count : s.vertex_count;
    if (p->corner_count % 3 != 0)
        return sinew_fail(context, "%u corners do not make whole triangles", p->corner_count);
    for (uint32_t i = 0; i < p->corner_count; i++)
        if (vertex_at(p, i) >= s.vertex_count)
            return sinew_fail(context, "index %u names vertex %u of %u", i, vertex_at(p, i),
                              s.vertex_count);
    return sinew_within_limit(context, (uint64_t)p->corner_count + s.vertex_count, INT32_MAX,
                              "corners and vertices") &&
           sinew_find_stream(context, s.streams, s.stream_count, SINEW_USAGE_POSITION,
                             s.vertex_count, &p->positions) &&
           sinew_find_stream(context, s.streams, s.stream_count, SINEW_USAGE_NORMAL, s.vertex_count,
                             &p->normals) &&
           sinew_find_stream(context, s.streams, s.stream_count, SINEW_USAGE_UV, s.vertex_count,
                             &p->uvs);
}

static bool weld(planner *p)
{
    sinew_table known = {0};
    p->welded = new_indices(p->scratch, p->vertex_count);
    for (uint32_t vertex = 0; p->welded && vertex < p->vertex_count; vertex++) {
        float key[8];
        memcpy(key, stream_at(&p->positions, vertex), sizeof(sinew_vec3));
        memcpy(key + 3, stream_at(&p->normals, vertex), sizeof(sinew_vec3));
        memcpy(key + 6, stream_at(&p->uvs, vertex), sizeof(sinew_vec2));
        if (!floats_are_finite(key, SINEW_COUNT(key)))
            return sinew_fail(p->scratch->context, "vertex %u holds NaN or infinity", vertex);
        for (size_t i = 0; i < SINEW_COUNT(key); i++)
            key[i] += 0; /* which makes -0 the same bits as 0 */
        p->welded[vertex] = sinew_table_intern(p->scratch, &known, key, sizeof key, vertex);
        if (p->welded[vertex] == SINEW_NONE)
            return false;
    }
    return p->welded != NULL;
}

static sinew_vec3 edge(const planner *p, uint32_t from, uint32_t to)
{
    return vec3_sub(stream_vec3(&p->positions, vertex_at(p, to)),
                    stream_vec3(&p->positions, vertex_at(p, from)));
}

static sinew_vec2 uv_step(const planner *p, uint32_t from, uint32_t to)
{
    sinew_vec2 a, b;
    memcpy(&a, stream_at(&p->uvs, vertex_at(p, from)), sizeof a);
    memcpy(&b, stream_at(&p->uvs, vertex_at(p, to)), sizeof b);
    return (sinew_vec2){b.x - a.x, b.y - a.y};
}

static triangle classify(const planner *p, uint32_t first)
{
    sinew_vec3 a = edge(p, first, first + 1), b = edge(p, first, first + 2);
    sinew_vec2 s = uv_step(p, first, first + 1), t = uv_step(p, first, first + 2);
    float area = s.x * t.y - s.y * t.x;
    bool usable = fabsf(area) > FLT_MIN && fabsf(area) <= FLT_MAX &&
                  vec3_length(vec3_sub(vec3_scale(a, t.y), vec3_scale(b, s.y))) > FLT_MIN &&
                  vec3_length(vec3_sub(vec3_scale(b, s.x), vec3_scale(a, t.x))) > FLT_MIN;
    return (triangle){
        .set_aside =
            vec3_is_zero(a) || vec3_is_zero(b) || vec3_is_zero(edge(p, first + 1, first + 2)),
        .flat = !usable,
        .sign = (int8_t)(!usable    ? 0
                         : area > 0 ? 1
                                    : -1),
    };
}

static bool classify_triangles(planner *p)
{
    p->triangles = SINEW_NEW(p->scratch, triangle, p->corner_count / 3);
    for (uint32_t i = 0; p->triangles && i < p->corner_count / 3; i++)
        p->triangles[i] = classify(p, 3 * i);
    return p->triangles != NULL;
}

/* One of the two welded vertices of the edge that a corner starts. */
static uint32_t edge_end(const planner *p, uint32_t corner, bool higher)
{
    uint32_t from = welded_at(p, corner), to = welded_at(p, next_corner(corner));
    return (from > to) == higher ? from : to;
}

/* A counting sort by one end, which keeps the order of the rest. */
static uint32_t *sort_edges(const planner *p, const uint32_t *edges, uint32_t count, bool higher)
{
    uint32_t *places = SINEW_NEW(p->scratch, uint32_t, (size_t)p->vertex_count + 1);
    uint32_t *sorted = new_indices(p->scratch, count);
    if (!edges || !places || !sorted)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        places[edge_end(p, edges[i], higher) + 1]++;
    for (uint32_t vertex = 0; vertex < p->vertex_count; vertex++)
        places[vertex + 1] += places[vertex];
    for (uint32_t i = 0; i < count; i++)
        sorted[places[edge_end(p, edges[i], higher)]++] = edges[i];
    return sorted;
}

/* Among uses of one edge, the nth that runs one way pairs with the nth that runs the other. */
static void pair_uses(planner *p, const uint32_t *uses, uint32_t count)
{
    uint32_t start = welded_at(p, uses[0]);
    for (uint32_t along = 0, against = 0; along < count && against < count;) {
        if (welded_at(p, uses[along]) != start) {
            along++;
        } else if (welded_at(p, uses[against]) == start) {
            against++;
        } else {
            p->across[uses[along]] = uses[against];
            p->across[uses[against++]] = uses[along++];
        }
    }
}

static bool pair_edges(planner *p)
{
    uint32_t *edges = new_indices(p->scratch, p->corner_count), count = 0;
    for (uint32_t corner = 0; edges && corner < p->corner_count; corner++)
        if (!p->triangles[corner / 3].set_aside)
            edges[count++] = corner;
    edges = sort_edges(p, sort_edges(p, edges, count, true), count, false);
    p->across = new_indices(p->scratch, p->corner_count);
    if (!edges || !p->across)
        return false;
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        while (end < count && edge_end(p, edges[end], false) == edge_end(p, edges[start], false) &&
               edge_end(p, edges[end], true) == edge_end(p, edges[start], true))
            end++;
        pair_uses(p, edges + start, end - start);
    }
    return true;
}

/* glTF's v runs downward, which turns the sign round. */
static bool open_group(planner *p, uint32_t vertex, int sign)
{
    sinew_tangent_group group = {(uint32_t)p->members.count, 0, vertex, (float)-sign};
    return SINEW_PUSH(p->scratch, &p->groups, group);
}

/* Adds a corner to the newest group, unless it has one or its sign differs. */
static bool join(planner *p, uint32_t corner, int8_t sign)
{
    triangle *t = &p->triangles[corner / 3];
    if (p->corner_groups[corner] != SINEW_NONE || (t->sign != 0 && t->sign != sign))
        return false;
    t->sign = sign;
    p->corner_groups[corner] = (uint32_t)p->groups.count - 1;
    if (t->flat)
        return true;

    uint32_t next = next_corner(corner), previous = previous_corner(corner);
    float of_next = uv_step(p, corner, previous).y, of_previous = -uv_step(p, corner, next).y;
    float size = (float)sign * SINEW_MAX(SINEW_MAX(fabsf(of_next), fabsf(of_previous)), FLT_MIN);
    p->members.items[p->members.count++] = (sinew_tangent_member){
        vertex_at(p, next), vertex_at(p, previous), of_next / size, of_previous / size};
    p->groups.items[p->groups.count - 1].member_count++;
    return true;
}

/* A corner has at most two neighbours round its vertex, so a group is a fan to walk both ways. */
static void spread(planner *p, uint32_t corner, int8_t sign)
{
    join(p, corner, sign);
    for (uint32_t at = corner; p->across[at] != SINEW_NONE;) {
        at = next_corner(p->across[at]);
        if (!join(p, at, sign))
            break;
    }
    for (uint32_t at = corner; p->across[previous_corner(at)] != SINEW_NONE;) {
        at = p->across[previous_corner(at)];
        if (!join(p, at, sign))
            break;
    }
}

static bool form_groups(planner *p)
{
    if (!SINEW_RESERVE(p->scratch, &p->members, p->corner_count))
        return false;
    for (uint32_t corner = 0; corner < p->corner_count; corner++) {
        triangle t = p->triangles[corner / 3];
        if (t.set_aside || t.flat || p->corner_groups[corner] != SINEW_NONE)
            continue;
        if (!open_group(p, vertex_at(p, corner), t.sign))
            return false;
        spread(p, corner, t.sign);
    }
    return true;
}

/* A welded vertex's group of no members, made when first asked for. SINEW_NONE on failure. */
static uint32_t empty_group(planner *p, uint32_t *empties, uint32_t vertex)
{
    uint32_t *group = &empties[p->welded[vertex]];
    if (*group == SINEW_NONE && open_group(p, vertex, -1))
        *group = (uint32_t)p->groups.count - 1;
    return *group;
}

/* A corner that was set aside takes the group of the first kept one at its vertex, and so does a
 * vertex with no corner. Whatever is left gets a group of no members. */
static bool group_the_rest(planner *p)
{
    uint32_t *empties = new_indices(p->scratch, p->vertex_count);
    uint32_t *firsts = new_indices(p->scratch, p->vertex_count);
    if (!empties || !firsts)
        return false;
    for (uint32_t corner = p->corner_count; corner-- > 0;) {
        uint32_t *group = &p->corner_groups[corner], vertex = vertex_at(p, corner);
        if (p->triangles[corner / 3].set_aside)
            continue;
        if (*group != SINEW_NONE)
            p->vertex_groups[vertex] = *group;
        else
            *group = empty_group(p, empties, vertex);
        if (*group == SINEW_NONE)
            return false;
        firsts[p->welded[vertex]] = *group;
    }
    for (uint32_t vertex = 0; vertex < p->vertex_count; vertex++) {
        uint32_t *first = &firsts[p->welded[vertex]];
        if (*first == SINEW_NONE)
            *first = empty_group(p, empties, vertex);
        if (*first == SINEW_NONE)
            return false;
    }
    for (uint32_t corner = 0; corner < p->corner_count; corner++) {
        if (p->corner_groups[corner] == SINEW_NONE)
            p->corner_groups[corner] = firsts[welded_at(p, corner)];
        if (p->vertex_groups[vertex_at(p, corner)] == SINEW_NONE)
            p->vertex_groups[vertex_at(p, corner)] = p->corner_groups[corner];
    }
    for (uint32_t vertex = 0; vertex < p->vertex_count; vertex++)
        if (p->vertex_groups[vertex] == SINEW_NONE)
            p->vertex_groups[vertex] = firsts[p->welded[vertex]];
    return true;
}

static bool publish(const planner *p, sinew_arena *arena, sinew_tangent_plan_info *info)
{
    *info = (sinew_tangent_plan_info){
        .vertex_count = p->vertex_count,
        .corner_count = p->corner_count,
        .group_count = (uint32_t)p->groups.count,
        .member_count = (uint32_t)p->members.count,
        .groups = SINEW_COPY(arena, p->groups.items, p->groups.count),
        .members = SINEW_COPY(arena, p->members.items, p->members.count),
        .corner_groups = p->corner_groups,
        .vertex_groups = p->vertex_groups,
    };
    bool *counted = SINEW_NEW(p->scratch, bool, p->vertex_count);
    for (uint32_t corner = 0; counted && corner < p->corner_count; corner++) {
        uint32_t vertex = vertex_at(p, corner);
        if (p->corner_groups[corner] != p->vertex_groups[vertex] && !counted[vertex]) {
            counted[vertex] = true;
            info->unsplit_vertex_count++;
        }
    }
    return counted && info->groups && info->members;
}

sinew_tangent_plan *sinew_tangent_plan_create(sinew_context *context, const sinew_surface *surface)
{
    sinew_arena arena = {.context = context}, scratch = {.context = context};
    planner p = {.scratch = &scratch};
    if (!read_surface(&p, surface))
        return NULL;
    sinew_tangent_plan *plan = SINEW_NEW(&arena, sinew_tangent_plan, 1);
    p.corner_groups = new_indices(&arena, p.corner_count);
    p.vertex_groups = new_indices(&arena, p.vertex_count);
    bool ok = plan && p.corner_groups && p.vertex_groups && weld(&p) && classify_triangles(&p) &&
              pair_edges(&p) && form_groups(&p) && group_the_rest(&p) &&
              publish(&p, &arena, &plan->info);
    sinew_arena_release(&scratch);
    if (!ok) {
        sinew_arena_release(&arena);
        return NULL;
    }
    plan->arena = arena;
    return plan;
}

void sinew_tangent_plan_destroy(sinew_tangent_plan *plan)
{
    if (plan) {
        sinew_arena arena = plan->arena;
        sinew_arena_release(&arena);
    }
}

const sinew_tangent_plan_info *sinew_tangent_plan_describe(const sinew_tangent_plan *plan)
{
    return &plan->info;
}
