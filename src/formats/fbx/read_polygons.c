/* A mesh's polygons, and the layer elements that give them normals, UVs, colours and materials. */
#include "base/math.h"
#include "formats/fbx/reader.h"
#include "io/counted.h"

typedef enum mapping { BY_CORNER, BY_POINT, BY_POLYGON, ALL_SAME, NOT_MAPPED } mapping;

typedef struct element_kind {
    const char *record, *values, *indices;
    uint32_t width;
} element_kind;

static const element_kind normals = {"LayerElementNormal", "Normals", "NormalsIndex", 3};
static const element_kind tangents = {"LayerElementTangent", "Tangents", "TangentsIndex", 3};
static const element_kind binormals = {"LayerElementBinormal", "Binormals", "BinormalsIndex", 3};
static const element_kind colors = {"LayerElementColor", "Colors", "ColorIndex", 4};
static const element_kind uvs = {"LayerElementUV", "UV", "UVIndex", 2};

typedef struct mesh_reader {
    sinew_arena *arena;
    const fbx_record *record;
    polygon_mesh *polygons;
    fbx_tally *tally;
} mesh_reader;

/* A negative entry is the complement of a polygon's last corner. */
static bool read_corners(const mesh_reader *m)
{
    fbx_numbers points, corners;
    if (!sinew_fbx_numbers(m->arena, m->record, "Vertices", FBX_FLOATS, &points) ||
        !sinew_fbx_numbers(m->arena, m->record, "PolygonVertexIndex", FBX_INTS, &corners))
        return false;
    if (points.count % 3 != 0)
        return sinew_fail(m->arena->context, "whole vertices cannot be made of %u %s",
                          COUNTED(points.count, "number", "numbers"));
    SINEW_LIST(uint32_t) sizes = {0};
    for (uint32_t i = 0, first = 0; i < corners.count; i++) {
        if (corners.ints[i] < 0)
            corners.ints[i] = ~corners.ints[i];
        else if (i + 1 < corners.count)
            continue;
        if (!SINEW_PUSH(m->arena, &sizes, i + 1 - first))
            return false;
        first = i + 1;
    }
    m->polygons->point_count = points.count / 3;
    m->polygons->points = points.items;
    m->polygons->polygon_count = (uint32_t)sizes.count;
    m->polygons->polygon_sizes = sizes.items;
    m->polygons->corner_count = corners.count;
    m->polygons->corner_points = corners.items;
    return true;
}

static mapping mapping_of(const fbx_record *element)
{
    static const struct {
        const char *name;
        mapping by;
    } names[] = {{"ByPolygonVertex", BY_CORNER}, {"ByVertice", BY_POINT},   {"ByVertex", BY_POINT},
                 {"ByControlPoint", BY_POINT},   {"ByPolygon", BY_POLYGON}, {"AllSame", ALL_SAME}};
    const char *name = fbx_child_text(element, "MappingInformationType");
    for (size_t i = 0; i < SINEW_COUNT(names); i++)
        if (fbx_same(name, names[i].name))
            return names[i].by;
    return NOT_MAPPED;
}

/* The one numbered lowest, wherever it stands. */
static const fbx_record *first_element(const fbx_record *mesh, const char *name)
{
    const fbx_record *first = NULL;
    FBX_EACH_CHILD (element, mesh, name)
        if (!first || sinew_fbx_integer(element, 0, 0) < sinew_fbx_integer(first, 0, 0))
            first = element;
    return first;
}

/* An index of -1 is the usual way to give a corner nothing. */
static void map_corners(const mesh_reader *m, mapping by, const fbx_numbers *lookup,
                        uint32_t value_count, uint32_t *indices)
{
    const polygon_mesh *polygons = m->polygons;
    for (uint32_t polygon = 0, corner = 0; polygon < polygons->polygon_count; polygon++) {
        for (uint32_t end = corner + polygons->polygon_sizes[polygon]; corner < end; corner++) {
            uint32_t index = by == BY_CORNER    ? corner
                             : by == BY_POINT   ? polygons->corner_points[corner]
                             : by == BY_POLYGON ? polygon
                                                : 0;
            if (lookup->count > 0)
                index = index < lookup->count ? (uint32_t)lookup->ints[index] : value_count;
            m->tally->stray_values += index >= value_count && index != SINEW_NONE;
            indices[corner] = index < value_count ? index : SINEW_NONE;
        }
    }
}

/* Leaves the attribute absent if the element is, or is empty. `values` may be changed. */
static bool read_element(const mesh_reader *m, const fbx_record *element, const element_kind *kind,
                         corner_attribute *attribute, fbx_numbers *values)
{
    fbx_numbers lookup = {0};
    bool direct = fbx_same(fbx_child_text(element, "ReferenceInformationType"), "Direct");
    if (!sinew_fbx_numbers(m->arena, element, kind->values, FBX_FLOATS, values) ||
        (!direct && !sinew_fbx_numbers(m->arena, element, kind->indices, FBX_INTS, &lookup)))
        return false;
    uint32_t count = values->count / kind->width;
    mapping by = mapping_of(element);
    if (count == 0 || by == NOT_MAPPED) {
        m->tally->unusable_elements += count > 0;
        return true;
    }
    uint32_t *indices = sinew_arena_take(m->arena, m->polygons->corner_count, sizeof *indices);
    if (!indices)
        return false;
    map_corners(m, by, &lookup, count, indices);
    *attribute = (corner_attribute){values->floats, count, indices};
    return true;
}

static bool read_first_element(const mesh_reader *m, const element_kind *kind,
                               corner_attribute *attribute)
{
    fbx_numbers values;
    return read_element(m, first_element(m->record, kind->record), kind, attribute, &values);
}

/* The lowest numbered first. Returns how many of them `sets` has room for. */
static size_t order_uv_sets(const mesh_reader *m, const fbx_record *sets[SINEW_MAX_UV_SETS + 1])
{
    size_t count = 0;
    FBX_EACH_CHILD (element, m->record, uvs.record) {
        size_t at = count;
        for (; at > 0 && sinew_fbx_integer(sets[at - 1], 0, 0) > sinew_fbx_integer(element, 0, 0);
             at--)
            sets[at] = sets[at - 1];
        sets[at] = element;
        if (count < SINEW_MAX_UV_SETS)
            count++;
        else
            m->tally->unusable_elements++;
    }
    return count;
}

static bool read_uvs(const mesh_reader *m, const char *names[SINEW_MAX_UV_SETS])
{
    const fbx_record *sets[SINEW_MAX_UV_SETS + 1];
    for (size_t i = 0, kept = 0, count = order_uv_sets(m, sets); i < count; i++) {
        fbx_numbers values;
        if (!read_element(m, sets[i], &uvs, &m->polygons->uvs[kept], &values))
            return false;
        for (uint32_t v = 1; v < values.count; v += 2)
            values.floats[v] = 1 - values.floats[v]; /* FBX counts from the bottom */
        if (m->polygons->uvs[kept].values)
            names[kept++] = fbx_child_text(sets[i], "Name");
    }
    return true;
}

static sinew_vec3 direction_at(const corner_attribute *attribute, uint32_t corner)
{
    if (!attribute->values || attribute->indices[corner] == SINEW_NONE)
        return (sinew_vec3){0};
    return ((const sinew_vec3 *)attribute->values)[attribute->indices[corner]];
}

/* The binormal gives the tangent its sign. */
static bool read_tangents(const mesh_reader *m)
{
    corner_attribute along = {0}, across = {0};
    if (!m->polygons->normals.values || !m->polygons->uvs[0].values)
        return true;
    if (!read_first_element(m, &tangents, &along) || !read_first_element(m, &binormals, &across))
        return false;
    if (!along.values)
        return true;
    sinew_vec4 *values = sinew_arena_take(m->arena, m->polygons->corner_count, sizeof *values);
    for (uint32_t i = 0; values && i < m->polygons->corner_count; i++) {
        sinew_vec3 tangent = direction_at(&along, i);
        sinew_vec3 expected = vec3_cross(direction_at(&m->polygons->normals, i), tangent);
        float sign = vec3_dot(expected, direction_at(&across, i)) < 0 ? -1.0f : 1.0f;
        values[i] = (sinew_vec4){tangent.x, tangent.y, tangent.z, sign};
    }
    m->polygons->tangents = (corner_attribute){values, m->polygons->corner_count};
    return values != NULL;
}

/* A number for each polygon. Where the list stops short, its last one goes on. */
static bool read_slots(const mesh_reader *m, const char *element_name, const char *list_name,
                       const int32_t **slots)
{
    const fbx_record *element = first_element(m->record, element_name);
    fbx_numbers list;
    if (!sinew_fbx_numbers(m->arena, element, list_name, FBX_INTS, &list))
        return false;
    if (list.count == 0)
        return true;
    uint32_t last = mapping_of(element) == BY_POLYGON ? list.count - 1 : 0;
    int32_t *each = sinew_arena_take(m->arena, m->polygons->polygon_count, sizeof *each);
    for (uint32_t i = 0; each && i < m->polygons->polygon_count; i++)
        each[i] = list.ints[SINEW_MIN(i, last)];
    *slots = each;
    return each != NULL;
}

bool sinew_fbx_read_polygons(fbx_reader *r, sinew_arena *arena, fbx_mesh *mesh)
{
    const mesh_reader m = {arena, mesh->object->record, &mesh->polygons, &r->tally};
    return read_corners(&m) && read_first_element(&m, &normals, &mesh->polygons.normals) &&
           read_first_element(&m, &colors, &mesh->polygons.colors) &&
           read_uvs(&m, mesh->uv_names) && read_tangents(&m) &&
           read_slots(&m, "LayerElementMaterial", "Materials", &mesh->material_slots) &&
           read_slots(&m, "LayerElementTexture", "TextureId", &mesh->texture_slots);
}
