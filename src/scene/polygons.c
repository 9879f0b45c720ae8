/* Carrying what belongs to points over to the welded vertices, and adding the meshes. */
#include "scene/polygons.h"

#include "base/math.h"
#include "base/sort.h"
#include "scene/weld.h"

/* The numbers below some count, chained by the point that each belongs to. */
typedef struct point_chains {
    uint32_t *first; /* for each point */
    uint32_t *next;  /* for each number */
} point_chains;

typedef struct spreader {
    sinew_arena *arena;
    const polygon_mesh *in;
    welded_mesh welded;
    point_chains vertices, influences;
    sinew_morph *morphs; /* over the welded vertices that no mesh has taken yet */
} spreader;

static bool start_chains(const spreader *s, size_t count, point_chains *chains)
{
    chains->first = sinew_arena_take(s->arena, s->in->point_count, sizeof(uint32_t));
    chains->next = sinew_arena_take(s->arena, count, sizeof(uint32_t));
    for (uint32_t point = 0; chains->first && point < s->in->point_count; point++)
        chains->first[point] = SINEW_NONE;
    return chains->first && chains->next;
}

static void chain(point_chains *chains, uint32_t point, uint32_t number)
{
    chains->next[number] = chains->first[point];
    chains->first[point] = number;
}

static bool chain_influences(spreader *s)
{
    sinew_context *context = s->arena->context;
    if (!sinew_within_limit(context, s->in->influence_count, UINT32_MAX, "influences") ||
        !start_chains(s, s->in->influence_count, &s->influences))
        return false;
    for (uint32_t i = 0; i < s->in->influence_count; i++) {
        const point_influence *given = &s->in->influences[i];
        if (!sinew_check_index(context, "weighted point", given->point, s->in->point_count))
            return false;
        if (given->influence.weight != 0)
            chain(&s->influences, given->point, i);
    }
    return true;
}

/* Sums the offsets of each point, and hands them to the vertices that `morph` lists. `sums` has a
 * zero for each point, before and after. */
static bool spread_offsets(const spreader *s, const sinew_morph *given, const sinew_morph *morph,
                           sinew_vec3 *sums, const sinew_vec3 **offsets)
{
    if (!*offsets)
        return true;
    sinew_vec3 *spread = sinew_arena_take(s->arena, morph->count, sizeof *spread);
    if (!spread)
        return false;
    for (uint32_t i = 0; i < given->count; i++) {
        sinew_vec3 *sum = &sums[given->vertices ? given->vertices[i] : i];
        *sum = vec3_add(*sum, (*offsets)[i]);
    }
    for (uint32_t i = 0; i < morph->count; i++)
        spread[i] = sums[s->welded.vertex_points[morph->vertices[i]]];
    for (uint32_t i = 0; i < given->count; i++)
        sums[given->vertices ? given->vertices[i] : i] = (sinew_vec3){0};
    *offsets = spread;
    return true;
}

/* `seen` holds, for each point, 1 more than the latest morph that listed it. */
static bool list_moved_vertices(const spreader *s, uint32_t index, uint32_t *seen, uint32_t *room)
{
    const sinew_morph *given = &s->in->morphs[index];
    uint32_t count = 0;
    for (uint32_t i = 0; i < given->count; i++) {
        uint32_t point = given->vertices ? given->vertices[i] : i;
        if (!sinew_check_index(s->arena->context, "point", point, s->in->point_count))
            return false;
        if (seen[point] == index + 1)
            continue;
        seen[point] = index + 1;
        for (uint32_t at = s->vertices.first[point]; at != SINEW_NONE; at = s->vertices.next[at])
            room[count++] = at;
    }
    if (count < s->welded.vertex_count / 32) {
        qsort(room, count, sizeof *room, compare_indices);
    } else { /* so many that a scan is quicker */
        count = 0;
        for (uint32_t vertex = 0; vertex < s->welded.vertex_count; vertex++)
            if (seen[s->welded.vertex_points[vertex]] == index + 1)
                room[count++] = vertex;
    }
    s->morphs[index].count = count;
    s->morphs[index].vertices = SINEW_COPY(s->arena, room, count);
    return s->morphs[index].vertices != NULL;
}

static bool spread_morphs(spreader *s)
{
    s->morphs = SINEW_COPY(s->arena, s->in->morphs, s->in->morph_count);
    uint32_t *seen = SINEW_NEW(s->arena, uint32_t, s->in->point_count);
    uint32_t *room = SINEW_NEW(s->arena, uint32_t, s->welded.vertex_count);
    sinew_vec3 *sums = SINEW_NEW(s->arena, sinew_vec3, s->in->point_count);
    if (!s->morphs || !seen || !room || !sums ||
        !start_chains(s, s->welded.vertex_count, &s->vertices))
        return false;
    for (uint32_t vertex = 0; vertex < s->welded.vertex_count; vertex++)
        chain(&s->vertices, s->welded.vertex_points[vertex], vertex);

    for (uint32_t i = 0; i < s->in->morph_count; i++) {
        const sinew_morph *given = &s->in->morphs[i];
        sinew_morph *morph = &s->morphs[i];
        if (!list_moved_vertices(s, i, seen, room) ||
            !spread_offsets(s, given, morph, sums, &morph->positions) ||
            !spread_offsets(s, given, morph, sums, &morph->normals) ||
            !spread_offsets(s, given, morph, sums, &morph->tangents))
            return sinew_blame(s->arena->context, "morph target %u", i);
    }
    return true;
}

static const sinew_vec3 *skip_offsets(const sinew_vec3 *offsets, uint32_t count)
{
    return offsets ? offsets + count : NULL;
}

/* Takes the group's vertices off the front of each morph. */
static bool take_morphs(sinew_arena *arena, spreader *s, const welded_group *group,
                        sinew_geometry *mesh)
{
    sinew_morph *morphs = SINEW_COPY(arena, s->morphs, s->in->morph_count);
    for (uint32_t i = 0; morphs && i < s->in->morph_count; i++) {
        sinew_morph *rest = &s->morphs[i];
        uint32_t count = 0, end = group->first_vertex + group->vertex_count;
        while (count < rest->count && rest->vertices[count] < end)
            count++;
        uint32_t *vertices = SINEW_NEW(arena, uint32_t, count);
        if (!vertices)
            return false;
        for (uint32_t k = 0; k < count; k++)
            vertices[k] = rest->vertices[k] - group->first_vertex;
        morphs[i].count = count;
        morphs[i].vertices = vertices;
        *rest = (sinew_morph){rest->name,
                              rest->count - count,
                              rest->vertices + count,
                              skip_offsets(rest->positions, count),
                              skip_offsets(rest->normals, count),
                              skip_offsets(rest->tangents, count)};
    }
    mesh->morph_count = s->in->morph_count;
    mesh->morphs = morphs;
    return morphs != NULL;
}

static bool gather_influences(sinew_arena *arena, const spreader *s, const uint32_t *points,
                              sinew_geometry *mesh)
{
    const uint32_t *first = s->influences.first, *next = s->influences.next;
    uint32_t most = 0;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        uint32_t count = 0;
        for (uint32_t at = first[points[vertex]]; at != SINEW_NONE; at = next[at])
            count++;
        most = SINEW_MAX(most, count);
    }
    sinew_influence *all = sinew_arena_new(arena, mesh->vertex_count, most * sizeof *all);
    for (size_t vertex = 0; all && vertex < mesh->vertex_count; vertex++) {
        sinew_influence *own = all + vertex * most;
        for (uint32_t at = first[points[vertex]]; at != SINEW_NONE; at = next[at])
            *own++ = s->in->influences[at].influence;
    }
    mesh->influences_per_vertex = most;
    mesh->influences = all;
    mesh->skinning = s->in->skinning;
    return all != NULL;
}

/* Each vertex's copy of its point's item. */
static const void *gather(sinew_arena *arena, const void *items, size_t size,
                          const uint32_t *points, size_t count)
{
    char *gathered = sinew_arena_take(arena, count, size);
    for (size_t i = 0; gathered && i < count; i++)
        memcpy(gathered + i * size, (const char *)items + points[i] * size, size);
    return gathered;
}

static const void *attribute_of(const spreader *s, const welded_group *group, int attribute)
{
    const float *values = s->welded.attributes[attribute];
    return values ? values + group->first_vertex * weld_width(attribute) : NULL;
}

static bool add_group(sinew_arena *arena, sinew_scene *scene, spreader *s,
                      const welded_group *group)
{
    const uint32_t *points = s->welded.vertex_points + group->first_vertex;
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.name = s->in->name;
    mesh.topology = group->topology;
    mesh.material = group->material;
    mesh.vertex_count = group->vertex_count;
    mesh.index_count = (uint32_t)group->index_count;
    mesh.indices = s->welded.indices + group->first_index;
    mesh.normals = attribute_of(s, group, WELD_NORMALS);
    mesh.tangents = attribute_of(s, group, WELD_TANGENTS);
    mesh.colors = attribute_of(s, group, WELD_COLORS);
    for (int set = 0; set < SINEW_MAX_UV_SETS; set++)
        mesh.uvs[set] = attribute_of(s, group, WELD_UVS + set);
    if (s->in->dual_quaternion_shares) {
        mesh.dual_quaternion_shares =
            gather(arena, s->in->dual_quaternion_shares, sizeof(float), points, mesh.vertex_count);
        if (!mesh.dual_quaternion_shares)
            return false;
    }
    mesh.positions = gather(arena, s->in->points, sizeof(sinew_vec3), points, mesh.vertex_count);
    return mesh.positions &&
           (s->in->influence_count == 0 || gather_influences(arena, s, points, &mesh)) &&
           take_morphs(arena, s, group, &mesh) && sinew_scene_add_mesh(scene, &mesh) != SINEW_NONE;
}

bool sinew_scene_add_polygons(sinew_scene *scene, const polygon_mesh *polygons, mesh_range *added)
{
    sinew_context *context = scene->arena.context;
    sinew_arena scratch = {.context = context}, of_group = {.context = context};
    spreader s = {.arena = &scratch, .in = polygons};
    bool ok = sinew_weld(&scratch, polygons, &s.welded) &&
              (polygons->influence_count == 0 || chain_influences(&s)) &&
              (polygons->morph_count == 0 || spread_morphs(&s));
    if (!ok)
        sinew_scene_refuse(scene, "mesh", polygons->name);

    *added = (mesh_range){scene->counts.meshes, (uint32_t)s.welded.groups.count};
    for (size_t i = 0; ok && i < s.welded.groups.count; i++) {
        ok = add_group(&of_group, scene, &s, &s.welded.groups.items[i]);
        sinew_arena_release(&of_group);
    }
    sinew_arena_release(&scratch);
    return ok;
}
