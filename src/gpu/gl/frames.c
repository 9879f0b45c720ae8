/* Vertex frames: every shape of a mesh, whole, in two textures. */
#include "base/arena.h"
#include "base/math.h"
#include "embedded_pass_texts.h"
#include "gpu/gl/table.h"

enum { POSITIONS, NORMALS, TABLE_COUNT };

typedef struct frame_textures {
    sinew_gl_frames shown;
    gl_table tables[TABLE_COUNT];
    char source[];
} frame_textures;

static const char in_2d[] = "#define SINEW_FRAMES_2D\n";

/* Room for one frame. */
typedef struct workspace {
    uint32_t *moved;
    sinew_vec3 *rest; /* position and normal by turns */
    sinew_vec3 *deltas[TABLE_COUNT];
    float *texels;
} workspace;

static void write_frame(const frame_textures *t, const sinew_mesh *mesh, uint32_t frame,
                        const workspace *w)
{
    uint32_t count = sinew_mesh_describe(mesh)->vertex_count;
    uint32_t moved = sinew_mesh_copy_morph(mesh, frame, w->moved, w->deltas[POSITIONS],
                                           w->deltas[NORMALS], NULL);
    for (int table = 0; table < TABLE_COUNT; table++) {
        size_t floats = t->tables[table].format.bytes / sizeof(float);
        for (size_t vertex = 0, next = 0; vertex < count; vertex++) {
            sinew_vec3 value = w->rest[vertex * TABLE_COUNT + table];
            if (next < moved && w->moved[next] == vertex)
                value = vec3_add(value, w->deltas[table][next++]);
            vec3_store(w->texels + vertex * floats, value);
        }
        sinew_gl_write_table(&t->tables[table], frame * count, count, w->texels);
    }
}

static bool upload(sinew_arena *scratch, const gl_abilities *can, const sinew_mesh *mesh,
                   frame_textures *t)
{
    static const gl_format rgb = {GL_RGB32F, GL_RGB, GL_FLOAT, sizeof(sinew_vec3)};
    static const gl_format rgba = {GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(sinew_vec4)};
    const sinew_mesh_info *info = sinew_mesh_describe(mesh);
    uint32_t padded = info->padded_vertex_count, row_bits;
    if (!sinew_gl_shape_table(scratch->context, can,
                              (uint64_t)info->morph_count * info->vertex_count, &row_bits))
        return false;
    uint32_t count = info->morph_count * info->vertex_count;
    uint32_t spare = sinew_gl_table_size(row_bits, count) - count;
    const workspace w = {
        SINEW_NEW(scratch, uint32_t, padded),
        SINEW_NEW(scratch, sinew_vec3, (size_t)padded * TABLE_COUNT),
        {SINEW_NEW(scratch, sinew_vec3, padded), SINEW_NEW(scratch, sinew_vec3, padded)},
        sinew_arena_new(scratch, SINEW_MAX(padded, spare), sizeof(sinew_vec4))};
    if (!w.moved || !w.rest || !w.deltas[POSITIONS] || !w.deltas[NORMALS] || !w.texels)
        return false;

    gl_format format = row_bits || can->rgb_buffer_textures ? rgb : rgba;
    for (int table = 0; table < TABLE_COUNT; table++) {
        t->tables[table] = sinew_gl_open_table(format, row_bits, count, GL_STATIC_DRAW);
        sinew_gl_write_table(&t->tables[table], count, spare,
                             w.texels); /* zeros end the last row */
    }
    sinew_mesh_copy_rest(mesh, SINEW_LAYOUT_NORMAL, (void *)w.rest);
    for (uint32_t frame = 0; frame < info->morph_count; frame++)
        write_frame(t, mesh, frame, &w);

    size_t lead = row_bits ? strlen(in_2d) : 0;
    memcpy(t->source, in_2d, lead);
    memcpy(t->source + lead, pass_text_frames_glsl, sizeof pass_text_frames_glsl);
    t->shown = (sinew_gl_frames){t->source, t->tables[POSITIONS].texture,
                                 t->tables[NORMALS].texture, format.internal};
    return sinew_gl_check(scratch->context, "upload the frames");
}

static bool check_mesh(sinew_context *context, const sinew_mesh_info *info)
{
    return (info->morphs_are_frames && info->morph_count > 0 && info->vertex_count > 0) ||
           sinew_fail(context, "mesh \"%s\" has no vertex frames", info->name);
}

sinew_gl_frames *sinew_gl_frames_create(sinew_context *context, const sinew_mesh *mesh)
{
    gl_abilities can;
    if (!check_mesh(context, sinew_mesh_describe(mesh)) || !sinew_gl_examine(context, &can))
        return NULL;
    frame_textures *t =
        sinew_allocate(context, 1, sizeof *t + sizeof in_2d + sizeof pass_text_frames_glsl);
    if (!t)
        return NULL;
    memset(t, 0, sizeof *t);
    sinew_arena scratch = {.context = context};
    gl_state saved;
    sinew_gl_borrow(&saved, &can);
    bool ok = upload(&scratch, &can, mesh, t);
    sinew_gl_give_back(&saved);
    sinew_arena_release(&scratch);
    if (!ok)
        sinew_gl_frames_destroy(&t->shown);
    return ok ? &t->shown : NULL;
}

void sinew_gl_frames_destroy(sinew_gl_frames *frames)
{
    frame_textures *t = (frame_textures *)frames;
    for (int table = 0; t && table < TABLE_COUNT; table++)
        sinew_gl_close_table(&t->tables[table]);
    sinew_release(t);
}
