/* Vertex arrays, in any of the format's number types. */
#include "base/math.h"
#include "formats/iqm/reader.h"
#include "formats/z_up.h"
#include "io/bytes.h"

enum { AS_I8, AS_U8, AS_I16, AS_U16, AS_I32, AS_U32, AS_F16, AS_F32, AS_F64, FORMAT_COUNT };

static const struct {
    uint8_t bytes;
    double one; /* what stands for 1 in a direction, a weight or a colour */
} formats[FORMAT_COUNT] = {{1, INT8_MAX},   {1, UINT8_MAX}, {2, INT16_MAX},
                           {2, UINT16_MAX}, {4, INT32_MAX}, {4, UINT32_MAX},
                           {2, 1},          {4, 1},         {8, 1}};

static double load_number(const iqm_reader *r, const iqm_array *array, size_t vertex, size_t i)
{
    const uint8_t *at =
        iqm_record(r, array->at, vertex * array->width + i, formats[array->format].bytes);
    switch (array->format) {
    case AS_I8:
        return (int8_t)*at;
    case AS_U8:
        return *at;
    case AS_I16:
        return (int16_t)load_u16(at);
    case AS_U16:
        return load_u16(at);
    case AS_I32:
        return (int32_t)load_u32(at);
    case AS_U32:
        return load_u32(at);
    case AS_F16:
        return half_to_float(load_u16(at));
    case AS_F32:
        return load_f32(at);
    default:
        return load_f64(at);
    }
}

static bool check_array(const iqm_reader *r, const iqm_array *array)
{
    if (array->format >= FORMAT_COUNT)
        return sinew_fail(r->context, "its format, %u, is unknown", array->format);
    return sinew_check_block(r->source, "vertices", array->at, r->header.vertex_count,
                             (uint64_t)array->width * formats[array->format].bytes);
}

bool sinew_iqm_find_arrays(const iqm_reader *r, iqm_array arrays[IQM_KINDS])
{
    uint32_t others = 0;
    memset(arrays, 0, IQM_KINDS * sizeof *arrays);
    for (uint32_t i = 0; i < r->header.array_count; i++) {
        iqm_array array;
        memcpy(&array, iqm_record(r, r->header.arrays_at, i, sizeof array), sizeof array);
        if (array.type >= IQM_KINDS || arrays[array.type].width)
            others++;
        else if (check_array(r, &array))
            arrays[array.type] = array;
        else
            return sinew_blame(r->context, "vertex array %u", i);
    }
    sinew_warn_count(r->context, others, "custom or repeated vertex array is left out",
                     "custom or repeated vertex arrays are left out");
    return arrays[IQM_POSITION].width > 0 ||
           sinew_fail(r->context, "vertex arrays: there are meshes but no positions");
}

/* `width` floats for each vertex, or NULL if the file has no such array. */
static bool read_floats(const iqm_reader *r, const iqm_array *array, uint32_t first, size_t count,
                        size_t width, void **floats)
{
    if (array->width == 0)
        return true;
    bool is_direction = array->type == IQM_NORMAL || array->type == IQM_TANGENT;
    double one = is_direction || array->type == IQM_COLOR ? formats[array->format].one : 1;
    float *to = *floats = sinew_arena_take(r->scratch, count, width * sizeof *to);
    for (size_t vertex = first; to && vertex < first + count; vertex++, to += width) {
        float value[4] = {0, 0, 0, 1};
        for (size_t i = 0; i < SINEW_MIN(width, array->width); i++)
            value[i] = (float)(load_number(r, array, vertex, i) / one);
        if (is_direction || array->type == IQM_POSITION)
            vec3_store(value, vec3_from_z_up(vec3_load(value)));
        memcpy(to, value, width * sizeof *to);
    }
    return to != NULL;
}

/* Joints without weights bind each vertex to its first. */
static bool read_influences(const iqm_reader *r, const iqm_array *joints, const iqm_array *weights,
                            uint32_t first, sinew_geometry *mesh)
{
    uint32_t width = SINEW_MIN(joints->width, SINEW_MAX(weights->width, 1));
    if (width == 0 || r->header.joint_count == 0)
        return true;
    sinew_influence *to = sinew_arena_new(r->scratch, mesh->vertex_count, width * sizeof *to);
    mesh->influences = to;
    mesh->influences_per_vertex = width;
    for (uint32_t vertex = first; to && vertex - first < mesh->vertex_count; vertex++) {
        for (uint32_t i = 0; i < width; i++, to++) {
            double joint = load_number(r, joints, vertex, i), weight = 1;
            if (weights->width)
                weight = load_number(r, weights, vertex, i) / formats[weights->format].one;
            if (weight == 0)
                continue;
            if (!(joint >= 0 && joint < r->header.joint_count))
                return sinew_fail(r->context, "vertex %u names joint %.0f of %u", vertex, joint,
                                  r->header.joint_count);
            *to = (sinew_influence){(uint32_t)joint, (float)weight};
        }
    }
    return to != NULL;
}

bool sinew_iqm_read_vertices(const iqm_reader *r, const iqm_array arrays[IQM_KINDS], uint32_t first,
                             sinew_geometry *mesh)
{
    static const size_t widths[IQM_KINDS] = {
        [IQM_POSITION] = 3, [IQM_UV] = 2, [IQM_NORMAL] = 3, [IQM_TANGENT] = 4, [IQM_COLOR] = 4};
    void *floats[IQM_KINDS] = {0};
    for (int kind = 0; kind < IQM_KINDS; kind++)
        if (widths[kind] &&
            !read_floats(r, &arrays[kind], first, mesh->vertex_count, widths[kind], &floats[kind]))
            return false;
    mesh->positions = floats[IQM_POSITION];
    mesh->uvs[0] = floats[IQM_UV];
    mesh->normals = floats[IQM_NORMAL];
    mesh->tangents = floats[IQM_TANGENT];
    mesh->colors = floats[IQM_COLOR];
    return read_influences(r, &arrays[IQM_JOINTS], &arrays[IQM_WEIGHTS], first, mesh);
}
