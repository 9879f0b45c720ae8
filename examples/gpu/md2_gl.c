/* MD2 in plain OpenGL 3.3: every frame is uploaded once, and the vertex shader mixes two.
 *
 *     md2-gl FILE.md2 OUT.png SECONDS [FADE]
 *
 * draws the first clip, faded by a share FADE into the second. A fade has up to four frames live,
 * so the morph path takes over. */
#include "embedded_texts.h"
#include "gl_chores.h"

#include <sinew/gpu_gl.h>

static void bind_texture(GLuint program, const char *sampler, GLint unit, sinew_gl_texture texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(texture.target, texture.name);
    glUniform1i(glGetUniformLocation(program, sampler), unit);
}

static sinew_gl_texture load_skin(const posed_model *m)
{
    const sinew_image *image = sinew_model_image(m->model, 0);
    sinew_pixels *skin = image ? sinew_pixels_decode(m->context, image->file) : NULL;
    GLuint texture = skin ? make_texture((GLsizei)skin->width, (GLsizei)skin->height, skin->rgba)
                          : make_texture(1, 1, (uint8_t[]){255, 255, 255, 255});
    sinew_pixels_destroy(skin);
    return (sinew_gl_texture){GL_TEXTURE_2D, texture};
}

int main(int argc, char **argv)
{
    require(argc > 3, "usage: md2-gl FILE.md2 OUT.png SECONDS [FADE]");
    float seconds = strtof(argv[3], NULL), fade = argc > 4 ? strtof(argv[4], NULL) : 0;
    const sinew_layer layers[] = {{0, seconds, 1 - fade}, {1, seconds, fade}};
    posed_model m = load_and_pose(argv[1], &(sinew_character){layers, 2}, 1);
    const sinew_mesh *mesh = sinew_model_mesh(m.model, 0);
    const sinew_mesh_info *info = sinew_mesh_describe(mesh);
    headless_gl gl = open_gl(HEADLESS_GL_3_3);

    /* Once. */
    sinew_gpu_options options = sinew_gpu_defaults();
    options.direct = true;
    options.cpu_fallback = false;
    sinew_gl_frames *frames = sinew_gl_frames_create(m.context, mesh);
    sinew_gl_deformer *morpher = frames ? sinew_gl_create(m.context, m.model, &options) : NULL;
    require(morpher, sinew_context_error(m.context));
    const sinew_gl_objects *tables = sinew_gl_describe(morpher);

    const char *version = "#version 330 core\n";
    GLuint program = use_program(
        (const char *[]){version, frames->source, tables->source, text_md2_gl_vert, NULL},
        (const char *[]){version, text_md2_gl_frag, NULL});
    bind_texture(program, "skin", 0, load_skin(&m));
    bind_texture(program, "positions", 1, frames->positions);
    bind_texture(program, "normals", 2, frames->normals);
    bind_texture(program, "sinew_model", 3, tables->model);
    bind_texture(program, "sinew_poses", 4, tables->poses);
    sinew_vec4 view = centre_and_size(m.info);
    glUniform4fv(glGetUniformLocation(program, "centre_and_size"), 1, &view.x);
    glUniform1i(glGetUniformLocation(program, "vertex_count"), (GLint)info->vertex_count);
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    if (info->uvs[0])
        fill_attribute(program, "uv", 2, info->uvs[0], info->vertex_count);
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, info->indices, info->index_count * sizeof(uint32_t));
    glEnable(GL_DEPTH_TEST);

    /* Each frame. */
    sinew_frames live;
    bool morphing = !sinew_mesh_frames(mesh, m.channels, &live);
    glUniform1i(glGetUniformLocation(program, "morphing"), morphing);
    if (morphing) {
        bool uploaded = sinew_gl_deform(morpher, m.palettes, m.channels, 1);
        require(uploaded, sinew_gl_report(morpher)->reason);
        printf("more than two frames: morphing\n");
    } else {
        glUniform2i(glGetUniformLocation(program, "frames"), (GLint)live.first, (GLint)live.second);
        glUniform1f(glGetUniformLocation(program, "factor"), live.factor);
        printf("frames %u and %u, factor %.2f\n", live.first, live.second, live.factor);
    }
    glDrawElements(GL_TRIANGLES, (GLsizei)info->index_count, GL_UNSIGNED_INT, NULL);

    static uint8_t picture[SIDE * SIDE * 4];
    read_picture(picture);
    save_picture(&m, picture, argv[2]);
    sinew_gl_destroy(morpher);
    sinew_gl_frames_destroy(frames);
    headless_gl_close(&gl);
    unload(&m);
}
