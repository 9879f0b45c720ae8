/* shaders/vat.glsl as a user's shader includes it, against the decoder in C. */
#include "support/mast.h"

#ifdef SINEW_HAVE_GL

#include "device/headless_gl.h"
#include "render/gl/target.h"
#include "render/gl/textures.h"

enum { VERTICES = 32 };

static const char vertex_main[] =
    "uniform sampler2D table;\n"
    "uniform sampler2DArray pages[3];\n"
    "uniform vec4 clips_and_times;\n"
    "uniform float fade;\n"
    "uniform vec3 rest[3 * 32];\n"
    "uniform vec2 addresses[32];\n"
    "out vec3 position, normal, tangent, socket;\n"
    "void main() {\n"
    "    SinewVat vat = sinew_vat_open(table);\n"
    "    int clip = int(clips_and_times.x);\n"
    "    SinewVatMoment now = sinew_vat_at(table, vat, clip, sinew_vat_wrap(table, vat, clip, "
    "clips_and_times.y));\n"
    "    now = sinew_vat_fade(table, vat, now, int(clips_and_times.z), clips_and_times.w, fade);\n"
    "    position = rest[3 * gl_VertexID], normal = rest[3 * gl_VertexID + 1], tangent = rest[3 * "
    "gl_VertexID + 2];\n"
    "    sinew_vat_deform(table, pages[0], pages[1], pages[2], vat, now, addresses[gl_VertexID], "
    "position, normal, tangent);\n"
    "    socket = sinew_vat_socket(table, vat, now, 0) * vec4(0.0, 1.0, 0.0, 1.0);\n"
    "}\n";

static void attach(GLuint program, GLenum stage, const char *version, const char *included,
                   const char *own)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){version, included, own}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint use_program(const char *version, const char *library)
{
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, version, library, vertex_main);
    attach(program, GL_FRAGMENT_SHADER, version, "", "void main() {}\n");
    glTransformFeedbackVaryings(program, 4,
                                (const char *[]){"position", "normal", "tangent", "socket"},
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1iv(glGetUniformLocation(program, "pages"), 3, (const GLint[]){0, 1, 2});
    glUniform1i(glGetUniformLocation(program, "table"), 3);
    return program;
}

static void upload(test_bed *bed, GLuint program, const sinew_bake *bake)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    for (uint32_t unit = 0; unit < 4; unit++) {
        const texture t =
            unit == 3 ? texture_of_vat_table(info->vat)
                      : texture_of_vat(info->vat, unit < info->vat->texture_count ? unit : 0);
        GLuint name;
        fault why;
        glActiveTexture(GL_TEXTURE0 + unit);
        assert_true(gl_upload_texture(&t, &name, &why));
        glBindSampler(unit, gl_create_sampler(table_sampling(SINEW_FILTER_NEAREST)));
    }
    const posed_vertex *vertices = play_bake(bed, bake, NULL);
    sinew_vec3 rest[VERTICES][3];
    sinew_vec2 addresses[VERTICES];
    for (uint32_t v = 0; v < VERTICES; v++) {
        const sinew_part *part = sinew_model_part(info->model, v >= 24);
        memcpy(rest[v], &vertices[v], sizeof rest[v]);
        addresses[v] = sinew_mesh_describe(sinew_model_mesh(info->model, part->mesh))
                           ->uvs[1][v - part->first_vertex];
    }
    glUniform3fv(glGetUniformLocation(program, "rest"), 3 * VERTICES, (const float *)rest);
    glUniform2fv(glGetUniformLocation(program, "addresses"), VERTICES, (const float *)addresses);
}

static void check_moment(test_bed *bed, GLuint program, const sinew_bake *bake,
                         sinew_vat_moment moment)
{
    const sinew_vat *vat = sinew_bake_describe(bake)->vat;
    sinew_vec3 got[VERTICES][4] = {{{0}}};
    glUniform4f(glGetUniformLocation(program, "clips_and_times"), (float)moment.clip,
                moment.seconds, (float)moment.next_clip, moment.next_seconds);
    glUniform1f(glGetUniformLocation(program, "fade"), moment.fade);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof got, got, GL_STATIC_READ);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, VERTICES);
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof got, got);
    assert_int_equal(glGetError(), GL_NO_ERROR);

    moment.seconds = sinew_vat_wrap(vat, moment.clip, moment.seconds);
    const posed_vertex *want = play_bake(bed, bake, &moment);
    const sinew_transform socket = sinew_vat_socket(vat, &moment, 0);
    const sinew_affine held = sinew_affine_from_transform(&socket);
    for (int v = 0; v < VERTICES; v++) {
        assert_vec3_same(got[v][0], want[v].position, 2e-5);
        assert_vec3_same(vec3_normalize(got[v][1]), want[v].normal, 2e-5);
        assert_vec3_same(vec3_normalize(got[v][2]), vec3_load(&want[v].tangent.x), 2e-5);
        assert_vec3_same(got[v][3], affine_point(&held, (sinew_vec3){0, 1, 0}), 2e-5);
    }
}

static void check_every_kind(test_bed *bed, const sinew_model *model, GLuint program)
{
    static const sinew_vat_moment moments[] = {
        {MAST_SWAY, 0.377f},          {MAST_SWAY, 5},   {MAST_BOW, -3.2f},
        {MAST_HOP, 0.2999f},          {MAST_HOP, 0.3f}, {MAST_SWAY, 0.6f, MAST_HOP, 0.81f, 0.3f},
        {MAST_BOW, 0, MAST_HOP, 1, 1}};
    for (int kind = 0; kind < 10; kind++) {
        sinew_bake_options options = sinew_bake_defaults();
        options.mode = kind % 2 ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX;
        options.max_error.amount = 0.1f;
        options.has_texel = true;
        options.texel = (sinew_texel)(kind / 2);
        options.format = options.texel == SINEW_TEXEL_SPLIT ? SINEW_BAKE_PNG_SPLIT : SINEW_BAKE_RAW;
        options.max_side = 10;
        options.locals = kind % 4 == 1;
        options.tangents = kind % 4 ? SINEW_BAKE_TANGENTS_ALWAYS : SINEW_BAKE_TANGENTS_NEVER;
        options.sockets = (const uint32_t[]){3};
        options.socket_count = 1;
        sinew_bake *bake = bake_model(bed, model, &options);
        upload(bed, program, bake);
        for (size_t i = 0; i < SINEW_COUNT(moments); i++)
            check_moment(bed, program, bake, moments[i]);
        sinew_bake_destroy(bake);
    }
}

#endif

TEST(a_shader_plays_every_kind_of_bake_in_glsl_and_glsl_es)
{
#ifndef SINEW_HAVE_GL
    print_message("this needs libepoxy-dev\n");
    skip();
#else
    const char *library = (const char *)bed_read(bed, SINEW_SHADERS "/vat.glsl").data;
    sinew_model *model = mast_model(bed);
    headless_gl gl;
    gl_target target;
    fault why;
    assert_true(headless_gl_open(&gl, HEADLESS_GL_3_3, &why) &&
                gl_target_open(&target, 1, 1, &why));
    GLuint vertex_array, buffer;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glEnable(GL_RASTERIZER_DISCARD);
    check_every_kind(bed, model, use_program("#version 330 core\n", library));
    if (epoxy_has_gl_extension("GL_ARB_ES3_compatibility"))
        check_every_kind(bed, model, use_program("#version 300 es\n", library));
    headless_gl_close(&gl);
    sinew_model_destroy(model);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_shader_plays_every_kind_of_bake_in_glsl_and_glsl_es),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
