/* Triangles, polygons, strips, fans and lines, all as polygons. */
#include "formats/collada/holes.h"
#include "formats/collada/mesh.h"
#include "io/counted.h"

typedef enum shape {
    TRIANGLES,
    LINES,
    POLYLIST,
    POLYGONS,
    TRISTRIPS,
    TRIFANS,
    LINESTRIPS,
    SHAPE_COUNT
} shape;

static const char *const shape_names[SHAPE_COUNT] = {
    "triangles", "lines", "polylist", "polygons", "tristrips", "trifans", "linestrips"};

typedef struct primitive {
    dae_reader *reader;
    const xml_element *element;
    shape shape;
    dae_batch inputs;             /* its sources and UV sets alone */
    uint32_t offsets[SLOT_COUNT]; /* of each slot's index within a corner */
    size_t stride;
    dae_batch *batch;
    index_list indices;
} primitive;

static bool read_input(primitive *p, const xml_element *input, uint32_t offset)
{
    int slot = xml_says(input, "semantic", "POSITION")   ? SLOT_POINT
               : xml_says(input, "semantic", "NORMAL")   ? SLOT_NORMAL
               : xml_says(input, "semantic", "COLOR")    ? SLOT_COLOR
               : xml_says(input, "semantic", "TEXCOORD") ? SLOT_UV
                                                         : -1;
    while (slot >= SLOT_UV && slot < SLOT_COUNT && p->inputs.sources[slot])
        slot++;
    if (slot == SLOT_COUNT)
        sinew_dae_note(p->reader, NOTE_UV_SETS, input);
    if (slot == SLOT_COLOR && p->inputs.sources[slot])
        sinew_dae_note(p->reader, NOTE_COLOR_SETS, input);
    if (slot < 0 || slot == SLOT_COUNT || p->inputs.sources[slot])
        return true;
    const dae_source *source = sinew_dae_source(p->reader, input, slot >= SLOT_UV ? 2 : 3);
    if (!source)
        return false;
    p->inputs.sources[slot] = source->count > 0 || slot == SLOT_POINT ? source : NULL;
    p->offsets[slot] = offset;
    return slot < SLOT_UV ||
           sinew_dae_count(p->reader, input, "set", &p->inputs.uv_sets[slot - SLOT_UV]);
}

static bool read_inputs(primitive *p, const xml_element *vertices)
{
    for (const xml_element *input = xml_child(p->element, "input"); input;
         input = xml_next(input)) {
        uint32_t offset = 0;
        if (!sinew_dae_count(p->reader, input, "offset", &offset))
            return false;
        p->stride = SINEW_MAX(p->stride, (size_t)offset + 1);
        if (!xml_says(input, "semantic", "VERTEX")) {
            if (!xml_says(input, "semantic", "POSITION") && !read_input(p, input, offset))
                return false;
            continue;
        }
        for (const xml_element *shared = xml_child(vertices, "input"); shared;
             shared = xml_next(shared))
            if (!read_input(p, shared, offset))
                return false;
    }
    return (p->stride > 0 && p->inputs.sources[SLOT_POINT]) ||
           dae_fail(p->reader, p->element, "it has no VERTEX input");
}

static bool read_corners(const primitive *p, const xml_element *list, index_list *indices)
{
    if (!sinew_dae_indices(p->reader, list, indices))
        return false;
    if (indices->count % p->stride != 0)
        return dae_fail(p->reader, list, "whole corners of %zu cannot be made of %zu %s", p->stride,
                        COUNTED(indices->count, "index", "indices"));
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const dae_source *source = p->inputs.sources[slot];
        for (size_t i = p->offsets[slot]; source && i < indices->count; i += p->stride) {
            uint32_t index = indices->items[i];
            if (index >= source->count && (index != SINEW_NONE || slot == SLOT_POINT))
                return dae_fail(p->reader, list, "index %zu names row %d of \"%s\", which has %u",
                                i, (int)index, sinew_xml_attribute(source->element, "id"),
                                source->count);
        }
    }
    return true;
}

static bool add_corners(primitive *p, size_t first, size_t count)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        index_list *corners = &p->batch->corners[slot];
        if (!p->inputs.sources[slot])
            continue;
        if (!SINEW_RESERVE(p->reader->scratch, corners, count))
            return false;
        for (size_t i = first; i < first + count; i++)
            corners->items[corners->count++] = p->indices.items[i * p->stride + p->offsets[slot]];
    }
    return true;
}

static bool end_polygon(primitive *p, size_t size)
{
    if (size == 0)
        sinew_dae_note(p->reader, NOTE_SHORT_POLYGON, p->element);
    return size == 0 || SINEW_PUSH(p->reader->scratch, &p->batch->sizes, (uint32_t)size);
}

static bool add_equal_polygons(primitive *p, size_t corner_count, size_t size)
{
    if (corner_count % size != 0)
        return dae_fail(p->reader, p->element, "whole %s cannot be made of %zu %s",
                        shape_names[p->shape], COUNTED(corner_count, "corner", "corners"));
    for (size_t i = 0; i < corner_count; i += size)
        if (!end_polygon(p, size))
            return false;
    return add_corners(p, 0, corner_count);
}

static bool add_polylist(primitive *p, size_t corner_count)
{
    index_list sizes = {0};
    uint64_t total = 0;
    if (!sinew_dae_indices(p->reader, xml_child(p->element, "vcount"), &sizes))
        return false;
    for (size_t i = 0; i < sizes.count; i++) {
        total += sizes.items[i];
        if (!end_polygon(p, sizes.items[i]))
            return false;
    }
    if (total != corner_count)
        return dae_fail(p->reader, p->element,
                        "its <vcount> adds up to %llu corners, but it has %zu",
                        (unsigned long long)total, corner_count);
    return add_corners(p, 0, corner_count);
}

static bool add_strip(primitive *p, size_t corner_count)
{
    size_t size = p->shape == LINESTRIPS ? 2 : 3;
    if (corner_count < size)
        sinew_dae_note(p->reader, NOTE_SHORT_POLYGON, p->element);
    for (size_t i = 0; i + size <= corner_count; i++) {
        size_t swap = p->shape == TRISTRIPS ? i % 2 : 0;
        const size_t corners[3] = {p->shape == TRIFANS ? 0 : i + swap, i + 1 - swap, i + 2};
        for (size_t k = 0; k < size; k++)
            if (!add_corners(p, corners[k], 1))
                return false;
        if (!end_polygon(p, size))
            return false;
    }
    return true;
}

/* Makes them part of the outline that has been read. */
static bool read_holes(primitive *p, const xml_element *list, const dae_geometry *geometry)
{
    sinew_arena *scratch = p->reader->scratch;
    index_list *corners = &p->indices, hole = {0}, starts = {0};
    for (const xml_element *h = xml_child(list, "h"); h; h = xml_next(h)) {
        if (!read_corners(p, h, &hole))
            return false;
        if (hole.count == 0)
            continue;
        if (!SINEW_PUSH(scratch, &starts, (uint32_t)(corners->count / p->stride)) ||
            !SINEW_RESERVE(scratch, corners, hole.count))
            return false;
        memcpy(corners->items + corners->count, hole.items, hole.count * sizeof *hole.items);
        corners->count += hole.count;
    }
    const corner_layout layout = {geometry->points, p->stride, p->offsets[SLOT_POINT]};
    return starts.count == 0 || sinew_dae_join_holes(scratch, &layout, corners, &starts) ||
           dae_blame(p->reader, list);
}

/* A <p>, or a <ph> with its holes. */
static bool read_list(primitive *p, const xml_element *list, const dae_geometry *geometry)
{
    if (!read_corners(p, xml_child(list, "p") ? xml_child(list, "p") : list, &p->indices) ||
        (p->indices.count > 0 && !read_holes(p, list, geometry)))
        return false;
    size_t count = p->indices.count / p->stride;
    switch (p->shape) {
    case TRIANGLES:
        return add_equal_polygons(p, count, 3);
    case LINES:
        return add_equal_polygons(p, count, 2);
    case POLYLIST:
        return add_polylist(p, count);
    case POLYGONS:
        return add_corners(p, 0, count) && end_polygon(p, count);
    default:
        return add_strip(p, count);
    }
}

static bool choose_batch(primitive *p, dae_geometry *geometry)
{
    size_t count = geometry->batches.count;
    bool joins = count > 0;
    for (int slot = 0; joins && slot < SLOT_COUNT; slot++)
        joins = geometry->batches.items[count - 1].sources[slot] == p->inputs.sources[slot];
    if (!joins && !SINEW_PUSH(p->reader->scratch, &geometry->batches, p->inputs))
        return false;
    p->batch = &geometry->batches.items[geometry->batches.count - 1];
    return true;
}

bool sinew_dae_read_primitive(dae_reader *r, const xml_element *element,
                              const xml_element *vertices, dae_geometry *geometry)
{
    primitive p = {.reader = r, .element = element};
    while (p.shape < SHAPE_COUNT && !xml_is(element, shape_names[p.shape]))
        p.shape++;
    if (p.shape == SHAPE_COUNT || !sinew_xml_descendant(element, "p"))
        return true;
    uint32_t stated = SINEW_NONE;
    if (!sinew_dae_count(r, element, "count", &stated) || !read_inputs(&p, vertices) ||
        !choose_batch(&p, geometry))
        return false;
    size_t first = p.batch->sizes.count;
    for (const xml_element *e = element->first_child; e; e = e->next)
        if ((xml_is(e, "p") || xml_is(e, "ph")) && !read_list(&p, e, geometry))
            return false;
    dae_run run = {sinew_xml_attribute(element, "material"), p.batch->sizes.count};
    if (p.shape <= LINES && stated != SINEW_NONE && stated != run.end - first)
        sinew_dae_note(r, NOTE_WRONG_COUNT, element);
    return sinew_within_limit(r->context, p.batch->corners[SLOT_POINT].count, INT32_MAX,
                              "corners") &&
           SINEW_PUSH(r->scratch, &p.batch->runs, run);
}
