/* shaders/vat.glsl as a user's shader includes it. */
#include "support/bed.h"

#ifdef SINEW_HAVE_GL

#include "device/headless_gl.h"
#include "render/gl/target.h"

enum { MOMENTS = 5 };

/* A clip of frames 10 to 14 over two seconds, at -1, 0.125, 1.25, 2.375 and 3.5 seconds. */
static const char vertex_main[] =
    "out vec3 found;\n"
    "void main() {\n"
    "    SinewVatFrames f = sinew_vat_locate(10, 5, 2.0, float(gl_VertexID) * 1.125 - 1.0);\n"
    "    found = vec3(f.first, f.second, f.factor);\n"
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

static void check_locate(const char *version, const char *library)
{
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, version, library, vertex_main);
    attach(program, GL_FRAGMENT_SHADER, version, "", "void main() {}\n");
    glTransformFeedbackVaryings(program, 1, (const char *[]){"found"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    sinew_vec3 found[MOMENTS] = {{0}};
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof found, found, GL_STATIC_READ);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, MOMENTS);
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof found, found);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    assert_vec3_near(found[0], 10, 11, 0, 1e-6);
    assert_vec3_near(found[1], 10, 11, 0.25, 1e-6);
    assert_vec3_near(found[2], 12, 13, 0.5, 1e-6);
    assert_vec3_near(found[3], 14, 14, 0, 1e-6);
    assert_vec3_near(found[4], 14, 14, 0, 1e-6);
}

#endif

TEST(a_shader_locates_frames_in_glsl_and_glsl_es)
{
#ifndef SINEW_HAVE_GL
    print_message("this needs libepoxy-dev\n");
    skip();
#else
    const char *library = (const char *)bed_read(bed, SINEW_SHADERS "/vat.glsl").data;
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
    check_locate("#version 330 core\n", library);
    if (epoxy_has_gl_extension("GL_ARB_ES3_compatibility"))
        check_locate("#version 300 es\n", library);
    headless_gl_close(&gl);
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_shader_locates_frames_in_glsl_and_glsl_es),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
