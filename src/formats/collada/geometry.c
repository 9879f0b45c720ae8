/* A <geometry>: its points, and its sources in the scene's types. */
#include "formats/collada/mesh.h"

/* Rows of `width` floats; what the source lacks is 1, which makes a colour opaque. */
static float *copy_rows(sinew_arena *arena, const dae_source *source, uint32_t width)
{
    float *rows = sinew_arena_take(arena, source->count, width * sizeof *rows);
    for (size_t row = 0; rows && row < source->count; row++)
        for (uint32_t i = 0; i < width; i++)
            rows[row * width + i] = i < source->width ? source_float(source, row, i) : 1;
    return rows;
}

static bool read_mesh(dae_reader *r, const xml_element *mesh, dae_geometry *geometry)
{
    const xml_element *vertices = xml_child(mesh, "vertices");
    if (!vertices)
        return !sinew_xml_descendant(mesh, "p") || dae_fail(r, mesh, "it has no <vertices>");
    const dae_source *positions = sinew_dae_input(r, vertices, "POSITION", 3);
    if (!positions)
        return false;
    geometry->point_count = positions->count;
    geometry->points = (const sinew_vec3 *)copy_rows(r->scratch, positions, 3);
    if (!geometry->points)
        return false;
    for (const xml_element *e = mesh->first_child; e; e = e->next)
        if (!sinew_dae_read_primitive(r, e, vertices, geometry))
            return false;
    return true;
}

dae_geometry *sinew_dae_geometry(dae_reader *r, xml_element *element)
{
    if (element->made)
        return element->made;
    const xml_element *mesh = xml_child(element, "mesh");
    dae_geometry *geometry = element->made = SINEW_NEW(r->scratch, dae_geometry, 1);
    if (!mesh)
        sinew_dae_note(r, NOTE_NOT_A_MESH, element);
    return geometry && (!mesh || read_mesh(r, mesh, geometry)) ? geometry : NULL;
}

static bool fill_attribute(sinew_arena *arena, const dae_batch *batch, int slot, uint32_t width,
                           corner_attribute *attribute)
{
    const dae_source *source = batch->sources[slot];
    if (!source)
        return true;
    float *rows = copy_rows(arena, source, width);
    /* COLLADA's images start at the bottom. */
    for (size_t row = 0; rows && slot >= SLOT_UV && row < source->count; row++)
        rows[2 * row + 1] = 1 - rows[2 * row + 1];
    *attribute = (corner_attribute){rows, source->count, batch->corners[slot].items};
    return rows != NULL;
}

bool sinew_dae_fill_polygons(sinew_arena *arena, const dae_geometry *geometry,
                             const dae_batch *batch, polygon_mesh *mesh)
{
    mesh->point_count = geometry->point_count;
    mesh->points = geometry->points;
    mesh->polygon_count = (uint32_t)batch->sizes.count;
    mesh->polygon_sizes = batch->sizes.items;
    mesh->corner_count = (uint32_t)batch->corners[SLOT_POINT].count;
    mesh->corner_points = batch->corners[SLOT_POINT].items;
    for (int set = 0; set < SINEW_MAX_UV_SETS; set++)
        if (!fill_attribute(arena, batch, SLOT_UV + set, 2, &mesh->uvs[set]))
            return false;
    return fill_attribute(arena, batch, SLOT_NORMAL, 3, &mesh->normals) &&
           fill_attribute(arena, batch, SLOT_COLOR, 4, &mesh->colors);
}
