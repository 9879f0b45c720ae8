#include "formats/obj.h"

#include "compile/snapshot.h"
#include "io/text.h"
#include "io/write.h"
#include "scene/scene.h"

#include <inttypes.h>
#include <stdio.h>

/* OBJ numbers each kind of line through the whole file, from 1. */
typedef struct obj_writer {
    sinew_buffer text;
    uint64_t next_position, next_uv, next_normal;
} obj_writer;

static void write_numbers(obj_writer *w, const char *keyword, const float *numbers, int count)
{
    char digits[SINEW_NUMBER_BYTES];
    sinew_buffer_string(&w->text, keyword);
    for (int i = 0; i < count; i++) {
        sinew_buffer_string(&w->text, " ");
        sinew_buffer_string(&w->text, sinew_format_float(digits, numbers[i]));
    }
    sinew_buffer_string(&w->text, "\n");
}

static void write_vectors(obj_writer *w, const char *keyword, const sinew_vec3 *v, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        write_numbers(w, keyword, (const float[]){v[i].x, v[i].y, v[i].z}, 3);
}

/* OBJ has no quoting: white space would end the name, and a backslash would join the next line. */
static void write_name(obj_writer *w, const char *name)
{
    sinew_buffer_string(&w->text, *name ? "o " : "o mesh");
    for (; *name; name++) {
        bool plain = (unsigned char)*name > ' ' && !strchr("\\#\x7F", *name);
        sinew_buffer_append(&w->text, plain ? name : "_", 1);
    }
    sinew_buffer_string(&w->text, "\n");
}

static void write_index(obj_writer *w, const char *separator, uint64_t index)
{
    char text[32];
    snprintf(text, sizeof text, "%s%" PRIu64, separator, index);
    sinew_buffer_string(&w->text, text);
}

static void write_mesh(obj_writer *w, const char *name, const sinew_geometry *mesh)
{
    bool faces = mesh->topology == SINEW_TRIANGLES;
    uint32_t uv_count = faces && mesh->uvs[0] ? mesh->vertex_count : 0;
    uint32_t normal_count = faces && mesh->normals ? mesh->vertex_count : 0;
    write_name(w, name);
    write_vectors(w, "v", mesh->positions, mesh->vertex_count);
    for (uint32_t i = 0; i < uv_count; i++) /* OBJ's v runs upward */
        write_numbers(w, "vt", (const float[]){mesh->uvs[0][i].x, 1 - mesh->uvs[0][i].y}, 2);
    write_vectors(w, "vn", mesh->normals, normal_count);

    uint32_t corners = topology_corners(mesh->topology);
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        if (i % corners == 0)
            sinew_buffer_string(&w->text, faces ? "f" : mesh->topology == SINEW_LINES ? "l" : "p");
        write_index(w, " ", w->next_position + mesh->indices[i]);
        if (uv_count)
            write_index(w, "/", w->next_uv + mesh->indices[i]);
        if (normal_count)
            write_index(w, uv_count ? "/" : "//", w->next_normal + mesh->indices[i]);
        if (i % corners == corners - 1)
            sinew_buffer_string(&w->text, "\n");
    }
    w->next_position += mesh->vertex_count;
    w->next_uv += uv_count;
    w->next_normal += normal_count;
}

bool sinew_obj_write(sinew_context *context, const sinew_scene *scene, const char *path)
{
    sinew_scene *flat = sinew_scene_flatten(context, scene);
    if (!flat)
        return sinew_blame(context, "%s", path);
    sinew_arena scratch = {.context = context};
    obj_writer w = {{.arena = &scratch}, 1, 1, 1};
    for (size_t i = 0; i < flat->parts.count; i++) {
        const sinew_part *part = &flat->parts.items[i];
        const sinew_geometry *mesh = sinew_scene_mesh(flat, part->mesh);
        write_mesh(&w, *mesh->name ? mesh->name : flat->joints.items[part->joint].name, mesh);
    }
    sinew_bytes text = sinew_buffer_bytes(&w.text);
    bool ok = w.text.failed ? sinew_blame(context, "%s", path)
                            : sinew_write_file(context, path, &text, 1);
    sinew_arena_release(&scratch);
    sinew_scene_destroy(flat);
    return ok;
}
