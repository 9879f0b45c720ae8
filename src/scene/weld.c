#include "scene/weld.h"

#include "base/math.h"
#include "base/table.h"
#include "scene/triangulate.h"

/* A point's first few vertices in a group are found by a chain, and any more by a table. */
enum { LONGEST_CHAIN = 16, MOST_FLOATS = 3 + 4 + 4 + 2 * SINEW_MAX_UV_SETS };

typedef struct polygon_link {
    uint32_t first_corner, next_in_group;
} polygon_link;

typedef struct welder {
    sinew_arena *arena;
    const polygon_mesh *in;
    welded_mesh *out;
    struct {
        corner_attribute given;
        int kind;
    } present[WELD_ATTRIBUTES];
    int present_count;

    polygon_link *links;
    SINEW_LIST(uint32_t) first_polygons; /* of each group */
    uint32_t *latest_vertices;           /* of each point */
    uint32_t *earlier_vertices;          /* of the same point, for each vertex */
    uint32_t *vertex_corners, *corner_vertices;
    sinew_table crowded;
    triangulator cutter;
} welder;

static bool check_polygons(sinew_context *context, const polygon_mesh *in)
{
    size_t bad = sinew_first_not_finite(in->points, 3 * (size_t)in->point_count) / 3;
    if (bad < in->point_count)
        return sinew_fail(context, "the position of point %zu is NaN or infinite", bad);
    uint64_t corners = 0;
    for (uint32_t i = 0; i < in->polygon_count; i++)
        corners += in->polygon_sizes[i];
    if (corners != in->corner_count)
        return sinew_fail(context, "its polygons have %llu corners, but %u are given",
                          (unsigned long long)corners, in->corner_count);
    for (uint32_t i = 0; i < in->corner_count; i++)
        if (in->corner_points[i] >= in->point_count)
            return sinew_fail(context, "corner %u names point %u of %u", i, in->corner_points[i],
                              in->point_count);
    return sinew_within_limit(context, corners, UINT32_MAX / 3, "corners");
}

static bool use_attribute(welder *w, const corner_attribute *given, int kind, const char *what)
{
    uint32_t corner_count = w->in->corner_count;
    if (!given->values)
        return true;
    if (!given->indices && given->value_count < corner_count)
        return sinew_fail(w->arena->context, "it has %u %ss for %u corners", given->value_count,
                          what, corner_count);
    for (uint32_t i = 0; given->indices && i < corner_count; i++)
        if (given->indices[i] >= given->value_count && given->indices[i] != SINEW_NONE)
            return sinew_fail(w->arena->context, "corner %u names %s %u of %u", i, what,
                              given->indices[i], given->value_count);
    w->present[w->present_count].given = *given;
    w->present[w->present_count++].kind = kind;
    return true;
}

static bool use_attributes(welder *w)
{
    for (int set = 0; set < SINEW_MAX_UV_SETS; set++)
        if (!use_attribute(w, &w->in->uvs[set], WELD_UVS + set, "UV"))
            return false;
    return use_attribute(w, &w->in->normals, WELD_NORMALS, "normal") &&
           use_attribute(w, &w->in->tangents, WELD_TANGENTS, "tangent") &&
           use_attribute(w, &w->in->colors, WELD_COLORS, "colour");
}

static const float *corner_value(const welder *w, int attribute, uint32_t corner)
{
    static const float zeros[4] = {0}, white[4] = {1, 1, 1, 1};
    const corner_attribute *given = &w->present[attribute].given;
    int kind = w->present[attribute].kind;
    uint32_t index = given->indices ? given->indices[corner] : corner;
    if (index == SINEW_NONE)
        return kind == WELD_COLORS ? white : zeros;
    return (const float *)given->values + index * weld_width(kind);
}

static bool corners_match(const welder *w, uint32_t a, uint32_t b)
{
    for (int i = 0; i < w->present_count; i++) {
        const float *left = corner_value(w, i, a), *right = corner_value(w, i, b);
        for (size_t k = 0; left != right && k < weld_width(w->present[i].kind); k++)
            if (left[k] != right[k])
                return false;
    }
    return true;
}

static uint32_t intern_corner(welder *w, const welded_group *group, uint32_t corner)
{
    uint32_t key[2 + MOST_FLOATS] = {group->first_vertex, w->in->corner_points[corner]};
    size_t words = 2;
    for (int i = 0; i < w->present_count; i++) {
        size_t width = weld_width(w->present[i].kind);
        memcpy(key + words, corner_value(w, i, corner), width * sizeof *key);
        words += width;
    }
    return sinew_table_intern(w->arena, &w->crowded, key, words * sizeof *key,
                              w->out->vertex_count);
}

/* The corner's vertex, new if need be; SINEW_NONE on failure. */
static uint32_t find_vertex(welder *w, const welded_group *group, uint32_t corner)
{
    uint32_t point = w->in->corner_points[corner], added = w->out->vertex_count, length = 0;
    for (uint32_t vertex = w->latest_vertices[point];
         vertex != SINEW_NONE && vertex >= group->first_vertex;
         vertex = w->earlier_vertices[vertex], length++)
        if (corners_match(w, corner, w->vertex_corners[vertex]))
            return vertex;
    if (length < LONGEST_CHAIN) {
        w->earlier_vertices[added] = w->latest_vertices[point];
        w->latest_vertices[point] = added;
    } else {
        uint32_t vertex = intern_corner(w, group, corner);
        if (vertex != added)
            return vertex;
    }
    w->vertex_corners[added] = corner;
    w->out->vertex_points[added] = point;
    return w->out->vertex_count++;
}

static size_t polygon_index_count(uint32_t size)
{
    return size < 3 ? size : 3 * (size_t)(size - 2);
}

static bool weld_polygon(welder *w, welded_group *group, uint32_t polygon)
{
    uint32_t first = w->links[polygon].first_corner, size = w->in->polygon_sizes[polygon];
    for (uint32_t i = 0; i < size; i++) {
        uint32_t vertex = find_vertex(w, group, first + i);
        if (vertex == SINEW_NONE)
            return false;
        w->corner_vertices[i] = vertex - group->first_vertex;
    }
    uint32_t *indices = w->out->indices + group->first_index + group->index_count;
    if (size > 3 &&
        !sinew_triangulate(&w->cutter, w->in->points, w->in->corner_points + first, size, indices))
        return false;
    for (size_t i = 0; i < polygon_index_count(size); i++)
        indices[i] = w->corner_vertices[size > 3 ? indices[i] : i];
    group->index_count += polygon_index_count(size);
    return true;
}

/* Makes the groups in order of first use, chains each one's polygons, and makes room for them. */
static bool group_polygons(welder *w)
{
    sinew_table groups = {0};
    SINEW_LIST(uint32_t) last_polygons = {0};
    size_t index_count = 0;
    uint32_t largest = 0;
    for (uint32_t i = 0, corner = 0; i < w->in->polygon_count; i++) {
        uint32_t size = w->in->polygon_sizes[i];
        if (size == 0)
            continue;
        sinew_topology topology = size > 2   ? SINEW_TRIANGLES
                                  : size > 1 ? SINEW_LINES
                                             : SINEW_POINTS;
        const uint32_t key[2] = {w->in->materials ? w->in->materials[i] : SINEW_NONE, topology};
        uint32_t group =
            sinew_table_intern(w->arena, &groups, key, sizeof key, (uint32_t)groups.count);
        if (group < last_polygons.count) {
            w->links[last_polygons.items[group]].next_in_group = i;
            last_polygons.items[group] = i;
        } else if (group == SINEW_NONE || !SINEW_PUSH(w->arena, &last_polygons, i) ||
                   !SINEW_PUSH(w->arena, &w->first_polygons, i) ||
                   !SINEW_PUSH(w->arena, &w->out->groups, (welded_group){key[0], topology})) {
            return false;
        }
        w->links[i] = (polygon_link){corner, SINEW_NONE};
        corner += size;
        index_count += polygon_index_count(size);
        largest = SINEW_MAX(largest, size);
    }
    w->out->indices = sinew_arena_take(w->arena, index_count, sizeof(uint32_t));
    w->corner_vertices = SINEW_NEW(w->arena, uint32_t, largest);
    return w->out->indices && w->corner_vertices;
}

static bool weld_groups(welder *w)
{
    size_t first_index = 0;
    for (size_t i = 0; i < w->first_polygons.count; i++) {
        welded_group *group = &w->out->groups.items[i];
        group->first_vertex = w->out->vertex_count;
        group->first_index = first_index;
        for (uint32_t polygon = w->first_polygons.items[i]; polygon != SINEW_NONE;
             polygon = w->links[polygon].next_in_group)
            if (!weld_polygon(w, group, polygon))
                return false;
        group->vertex_count = w->out->vertex_count - group->first_vertex;
        first_index += group->index_count;
    }
    return true;
}

static bool gather_attributes(const welder *w)
{
    for (int i = 0; i < w->present_count; i++) {
        size_t width = weld_width(w->present[i].kind);
        float *values = sinew_arena_take(w->arena, w->out->vertex_count, width * sizeof *values);
        if (!values)
            return false;
        for (size_t vertex = 0; vertex < w->out->vertex_count; vertex++)
            memcpy(values + vertex * width, corner_value(w, i, w->vertex_corners[vertex]),
                   width * sizeof *values);
        w->out->attributes[w->present[i].kind] = values;
    }
    return true;
}

bool sinew_weld(sinew_arena *arena, const polygon_mesh *polygons, welded_mesh *welded)
{
    *welded = (welded_mesh){0};
    welder w = {.arena = arena, .in = polygons, .out = welded, .cutter = {.arena = arena}};
    if (!check_polygons(arena->context, polygons) || !use_attributes(&w))
        return false;
    w.links = SINEW_NEW(arena, polygon_link, polygons->polygon_count);
    w.latest_vertices = sinew_arena_take(arena, polygons->point_count, sizeof(uint32_t));
    w.earlier_vertices = sinew_arena_take(arena, polygons->corner_count, sizeof(uint32_t));
    w.vertex_corners = sinew_arena_take(arena, polygons->corner_count, sizeof(uint32_t));
    welded->vertex_points = sinew_arena_take(arena, polygons->corner_count, sizeof(uint32_t));
    if (!w.links || !w.latest_vertices || !w.earlier_vertices || !w.vertex_corners ||
        !welded->vertex_points)
        return false;
    for (uint32_t point = 0; point < polygons->point_count; point++)
        w.latest_vertices[point] = SINEW_NONE;
    return group_polygons(&w) && weld_groups(&w) && gather_attributes(&w);
}
