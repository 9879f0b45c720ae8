/* The header, and the one mesh: its first frame is the rest shape, and every frame a morph target.
 */
#include "base/math.h"
#include "base/table.h"
#include "formats/md2/reader.h"
#include "formats/z_up.h"
#include "io/bytes.h"
#include "io/counted.h"
#include "io/path.h"

enum { UV_BYTES = 4, TRIANGLE_BYTES = 12, POINT_BYTES = 4 };
enum { FRAME_NAME_AT = 24, FRAME_NAME_BYTES = 16, FRAME_POINTS_AT = 40 };

typedef struct md2_header {
    uint32_t magic, version, skin_width, skin_height, frame_bytes;
    uint32_t skin_count, point_count, uv_count, triangle_count, command_count, frame_count;
    uint32_t skins_at, uvs_at, triangles_at, frames_at, commands_at, end_at;
} md2_header;

typedef struct md2_vertex {
    uint16_t point, uv;
} md2_vertex;

typedef struct md2_reader {
    const sinew_source *source;
    md2_header header;
    SINEW_LIST(md2_vertex) vertices;
    sinew_geometry mesh;
    uint64_t unknown_normals;
} md2_reader;

bool sinew_md2_detect(sinew_bytes start)
{
    return bytes_start_with(start, "IDP2");
}

static bool read_header(const sinew_source *source, md2_header *h)
{
    sinew_context *context = source->context;
    if (!sinew_md2_detect(source->bytes))
        return sinew_fail(context, "byte 0: an MD2 file starts with \"IDP2\"");
    if (source->bytes.size < sizeof *h)
        return sinew_fail(context, "byte %zu: the file ends in its header", source->bytes.size);
    memcpy(h, source->bytes.data, sizeof *h);
    if (h->version != 8)
        return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                             "byte 4: it is MD2 version %u, and only 8 is known", h->version);
    if (h->frame_count == 0 || h->triangle_count == 0)
        return sinew_fail(context, "header: it has no %s", h->frame_count ? "triangles" : "frames");
    if (h->frame_bytes < FRAME_POINTS_AT + (uint64_t)POINT_BYTES * h->point_count)
        return sinew_fail(context, "header: a frame of %u bytes cannot hold %u %s", h->frame_bytes,
                          COUNTED(h->point_count, "vertex", "vertices"));
    return sinew_check_block(source, "skins", h->skins_at, h->skin_count, MD2_SKIN_BYTES) &&
           sinew_check_block(source, "texture coordinates", h->uvs_at, h->uv_count, UV_BYTES) &&
           sinew_check_block(source, "triangles", h->triangles_at, h->triangle_count,
                             TRIANGLE_BYTES) &&
           sinew_check_block(source, "frames", h->frames_at, h->frame_count, h->frame_bytes) &&
           sinew_within_limit(context, h->triangle_count, UINT32_MAX / 3, "triangles");
}

/* One vertex for each distinct pair of position and texture coordinate. */
static bool read_corner(md2_reader *r, sinew_table *pairs, const uint8_t *at, uint32_t *index)
{
    const md2_header *h = &r->header;
    sinew_arena *scratch = r->source->scratch;
    md2_vertex vertex = {load_u16(at), h->uv_count ? load_u16(at + 6) : 0};
    if (vertex.point >= h->point_count)
        return sinew_fail(scratch->context, "it names vertex %u of %u", vertex.point,
                          h->point_count);
    if (h->uv_count && vertex.uv >= h->uv_count)
        return sinew_fail(scratch->context, "it names texture coordinate %u of %u", vertex.uv,
                          h->uv_count);
    *index =
        sinew_table_intern(scratch, pairs, &vertex, sizeof vertex, (uint32_t)r->vertices.count);
    return *index != SINEW_NONE &&
           (*index < r->vertices.count || SINEW_PUSH(scratch, &r->vertices, vertex));
}

static bool read_triangles(md2_reader *r)
{
    static const size_t counter_clockwise[3] = {0, 2, 1};
    const uint8_t *at = r->source->bytes.data + r->header.triangles_at;
    sinew_table pairs = {0};
    r->mesh.index_count = 3 * r->header.triangle_count;
    uint32_t *indices = SINEW_NEW(r->source->scratch, uint32_t, r->mesh.index_count);
    if (!indices)
        return false;
    for (size_t i = 0; i < r->header.triangle_count; i++, at += TRIANGLE_BYTES)
        for (size_t k = 0; k < 3; k++)
            if (!read_corner(r, &pairs, at + 2 * k, &indices[3 * i + counter_clockwise[k]]))
                return sinew_blame(r->source->context, "triangle %zu", i);
    r->mesh.indices = indices;
    r->mesh.vertex_count = (uint32_t)r->vertices.count;
    return true;
}

static bool read_uvs(md2_reader *r)
{
    const md2_header *h = &r->header;
    if (h->uv_count == 0)
        return true;
    if ((int32_t)h->skin_width <= 0 || (int32_t)h->skin_height <= 0) {
        sinew_warn(r->source->context, "texture coordinates are left out: the skin has no size");
        return true;
    }
    sinew_vec2 *uvs = SINEW_NEW(r->source->scratch, sinew_vec2, r->vertices.count);
    for (size_t i = 0; uvs && i < r->vertices.count; i++) {
        const uint8_t *at = r->source->bytes.data + h->uvs_at + UV_BYTES * r->vertices.items[i].uv;
        uvs[i] = (sinew_vec2){(float)(int16_t)load_u16(at) / (float)h->skin_width,
                              (float)(int16_t)load_u16(at + 2) / (float)h->skin_height};
    }
    r->mesh.uvs[0] = uvs;
    return uvs != NULL;
}

static const uint8_t *find_frame(const md2_reader *r, size_t frame)
{
    return r->source->bytes.data + r->header.frames_at + frame * r->header.frame_bytes;
}

static bool decode_frame(md2_reader *r, size_t frame, sinew_vec3 *positions, sinew_vec3 *normals)
{
    const uint8_t *at = find_frame(r, frame);
    sinew_vec3 scale, origin;
    memcpy(&scale, at, sizeof scale);
    memcpy(&origin, at + sizeof scale, sizeof origin);
    if (!floats_are_finite(&scale, 3) || !floats_are_finite(&origin, 3))
        return sinew_fail(r->source->context, "frame %zu: its scale or origin is NaN or infinite",
                          frame);
    for (size_t i = 0; i < r->vertices.count; i++) {
        const uint8_t *point = at + FRAME_POINTS_AT + POINT_BYTES * r->vertices.items[i].point;
        sinew_vec3 steps = {point[0], point[1], point[2]};
        bool known = point[3] < MD2_NORMAL_COUNT;
        positions[i] = vec3_from_z_up(vec3_add(vec3_mul(steps, scale), origin));
        normals[i] = known ? vec3_from_z_up(sinew_md2_normals[point[3]]) : (sinew_vec3){0, 1, 0};
        r->unknown_normals += !known;
    }
    return true;
}

static bool read_frames(md2_reader *r)
{
    sinew_arena *scratch = r->source->scratch;
    size_t count = r->vertices.count, frame_count = r->header.frame_count;
    sinew_morph *morphs = SINEW_NEW(scratch, sinew_morph, frame_count);
    sinew_vec3 *shapes = sinew_arena_take(scratch, frame_count, 2 * count * sizeof *shapes);
    if (!morphs || !shapes)
        return false;
    for (size_t frame = 0; frame < frame_count; frame++) {
        sinew_vec3 *shape = shapes + frame * 2 * count;
        const char *name = (const char *)find_frame(r, frame) + FRAME_NAME_AT;
        morphs[frame].name = sinew_arena_text(scratch, name, FRAME_NAME_BYTES);
        if (!morphs[frame].name || !decode_frame(r, frame, shape, shape + count))
            return false;
        morphs[frame].count = frame > 0 ? (uint32_t)count : 0;
        morphs[frame].positions = shape;
        morphs[frame].normals = shape + count;
        for (size_t i = 0; frame > 0 && i < 2 * count; i++)
            shape[i] = vec3_sub(shape[i], shapes[i]);
    }
    sinew_warn_count(r->source->context, r->unknown_normals,
                     "normal is not among the format's 162, and points up",
                     "normals are not among the format's 162, and point up");
    r->mesh.positions = shapes;
    r->mesh.normals = shapes + count;
    r->mesh.morphs = morphs;
    r->mesh.morph_count = r->header.frame_count;
    r->mesh.morphs_are_frames = true;
    return true;
}

static bool place_mesh(md2_reader *r)
{
    sinew_scene *scene = r->source->scene;
    sinew_joint joint = sinew_joint_defaults();
    sinew_part part = sinew_part_defaults();
    joint.name = r->mesh.name = sinew_path_stem(r->source->scratch, r->source->path);
    if (!joint.name)
        return false;
    part.joint = sinew_scene_add_joint(scene, &joint);
    part.mesh = part.joint == SINEW_NONE ? SINEW_NONE : sinew_scene_add_mesh(scene, &r->mesh);
    return part.mesh != SINEW_NONE && sinew_scene_add_part(scene, &part) != SINEW_NONE;
}

bool sinew_md2_read(const sinew_source *source)
{
    md2_reader r = {.source = source, .mesh = sinew_geometry_defaults()};
    if (!read_header(source, &r.header))
        return false;
    const uint8_t *skins = source->bytes.data + (r.header.skin_count ? r.header.skins_at : 0);
    return read_triangles(&r) && read_uvs(&r) && read_frames(&r) &&
           sinew_md2_read_skins(source, skins, r.header.skin_count, &r.mesh.material) &&
           place_mesh(&r) && sinew_md2_add_clips(source);
}
