#include "base/table.h"
#include "deform/tangent_planner.h"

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

static triangle classify(const planner *p, uint32_t first)
{
    sinew_vec3 a = edge(p, first, first + 1), b = edge(p, first, first + 2);
    sinew_vec2 s = uv_step(p, first, first + 1), t = uv_step(p, first, first + 2);
    float area = s.x * t.y - s.y * t.x;
    float sign = area > 0 ? 1.0f : -1.0f;
    sinew_vec3 along_u = vec3_sub(vec3_scale(a, t.y), vec3_scale(b, s.y));
    sinew_vec3 along_v = vec3_sub(vec3_scale(b, s.x), vec3_scale(a, t.x));
    bool usable = fabsf(area) > FLT_MIN && fabsf(area) <= FLT_MAX &&
                  vec3_length(along_u) > FLT_MIN && vec3_length(along_v) > FLT_MIN;
    return (triangle){
        .set_aside =
            vec3_is_zero(a) || vec3_is_zero(b) || vec3_is_zero(edge(p, first + 1, first + 2)),
        .flat = !usable,
        .sign = (int8_t)(usable ? sign : 0),
        .along_u = vec3_scale(vec3_normalize(along_u), sign),
        .along_v = vec3_scale(vec3_normalize(along_v), sign),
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

bool sinew_find_neighbours(planner *p)
{
    return weld(p) && classify_triangles(p) && pair_edges(p);
}
