/* Skinning in GLSL ES 1.00, for old phones: four influences as attributes, the palette as uniforms,
 * and no morphs. It needs skin.glsl and the runtime, but not sinew-gpu.
 *
 *     skinning-es2 FILE SECONDS
 *
 * skins a moment of the first clip in an OpenGL ES 2 context, and compares it with the CPU. */
#include "embedded_es_texts.h"
#include "gl_chores.h"

#include <math.h>

enum { INFLUENCES = 4 };

static GLuint use_skinning_program(const sinew_mesh_info *info)
{
    GLint vectors;
    glGetIntegerv(GL_MAX_VERTEX_UNIFORM_VECTORS, &vectors);
    require(info->max_influences <= INFLUENCES, "a vertex has more than 4 influences");
    require(3 * info->matrix_count < (uint32_t)vectors, "the palette is too large for uniforms");
    require(info->padded_vertex_count <= SIDE * SIDE,
            "a mesh has more vertices than there are pixels");
    char start[64];
    snprintf(start, sizeof start, "#version 100\n#define MATRICES %u\n", info->matrix_count);
    return use_program(
        (const char *[]){start, es_text_skinning_es2_vert, NULL},
        (const char *[]){"#version 100\nvarying mediump vec3 bytes;\n"
                         "void main() { gl_FragColor = vec4(bytes / 255.0, 1.0); }\n",
                         NULL});
}

static void upload_mesh(GLuint program, const sinew_mesh *mesh)
{
    size_t count = sinew_mesh_describe(mesh)->padded_vertex_count;
    sinew_influence *influences = allocate(count * INFLUENCES, sizeof *influences);
    float *floats = allocate(count * INFLUENCES, sizeof *floats);
    sinew_mesh_copy_rest(mesh, SINEW_LAYOUT_POSITION, floats);
    fill_attribute(program, "position", 3, floats, count);
    sinew_mesh_copy_influences(mesh, INFLUENCES, influences);
    for (size_t i = 0; i < count * INFLUENCES; i++)
        floats[i] = (float)influences[i].joint;
    fill_attribute(program, "joints", INFLUENCES, floats, count);
    for (size_t i = 0; i < count * INFLUENCES; i++)
        floats[i] = influences[i].weight;
    fill_attribute(program, "weights", INFLUENCES, floats, count);
    for (size_t i = 0; i < count; i++) {
        size_t column = i % SIDE, row = i / SIDE;
        floats[2 * i] = (float)(2 * column + 1) / SIDE - 1;
        floats[2 * i + 1] = (float)(2 * row + 1) / SIDE - 1;
    }
    fill_attribute(program, "pixel", 2, floats, count);
    free(floats);
    free(influences);
}

/* The largest difference in a coordinate. */
static float compare_with_cpu(GLuint program, const sinew_mesh *mesh, const sinew_affine *palette)
{
    size_t count = sinew_mesh_describe(mesh)->padded_vertex_count;
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_POSITION;
    options.skinning = SINEW_SKINNING_LINEAR;
    float *on_cpu = allocate(3 * count, sizeof *on_cpu), reach = 1e-6f, worst = 0;
    sinew_mesh_deform(mesh, palette, NULL, &options, on_cpu);
    for (size_t i = 0; i < 3 * count; i++)
        reach = fmaxf(reach, 4 * fabsf(on_cpu[i]));

    static uint8_t picture[SIDE * SIDE * 4];
    for (size_t axis = 0; axis < 3; axis++) {
        float plane[4] = {0, 0, 0, 0.5f};
        plane[axis] = 1 / reach;
        glUniform4fv(glGetUniformLocation(program, "coordinate"), 1, plane);
        glDrawArrays(GL_POINTS, 0, (GLsizei)count);
        read_picture(picture);
        for (size_t i = 0; i < count; i++) {
            const uint8_t *bytes = &picture[4 * i];
            float share = (float)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]) / (1 << 24);
            worst = fmaxf(worst, fabsf((share - 0.5f) * reach - on_cpu[3 * i + axis]));
        }
    }
    free(on_cpu);
    return worst;
}

int main(int argc, char **argv)
{
    require(argc > 2, "usage: skinning-es2 FILE SECONDS");
    const sinew_layer layer = {0, strtof(argv[2], NULL), 1};
    posed_model m = load_and_pose(argv[1], &(sinew_character){&layer, 1}, 1);
    headless_gl gl = open_gl(HEADLESS_ES_2_0);
    glDisable(GL_DITHER);

    float worst = 0;
    for (uint32_t i = 0; i < m.info->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(m.model, i);
        const sinew_mesh *mesh = sinew_model_mesh(m.model, part->mesh);
        const sinew_affine *palette = m.palettes + part->first_matrix;
        GLuint program = use_skinning_program(sinew_mesh_describe(mesh));
        upload_mesh(program, mesh);
        glUniform4fv(glGetUniformLocation(program, "palette"),
                     (GLsizei)(3 * sinew_mesh_describe(mesh)->matrix_count), palette->m[0]);
        worst = fmaxf(worst, compare_with_cpu(program, mesh, palette));
    }
    printf("%s: within %.2g of the CPU\n", (const char *)glGetString(GL_VERSION), worst);
    require(worst <= 1e-5f * m.info->size, "that is too far");
    headless_gl_close(&gl);
    unload(&m);
}
