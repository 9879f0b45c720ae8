#include "gpu/crowds.h"
#include "gpu/suites.h"

#include <stdlib.h>
#include <unistd.h>

void use_only_mesa(void)
{
    static const char mesa[] = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";
    if (access(mesa, R_OK) == 0)
        setenv("__EGL_VENDOR_LIBRARY_FILENAMES", mesa, 1);
}

#ifdef SINEW_HAVE_GL
#include "device/headless_gl.h"
#include "gpu/gl_spy.h"

#include <epoxy/gl.h>
#include <sinew/gpu_gl.h>

static const char *version;
static sinew_gpu_path usual_path;
static bool desktop;

/* Each test's own. */
static headless_gl gl;
static gl_spy *spy;
static sinew_model *model;
static posed_crowd crowd;
static sinew_gpu_options options;

static int open_gl(void **state)
{
    fault why;
    if (bed_open(state) != 0 ||
        !headless_gl_open(&gl, desktop ? HEADLESS_GL_3_3 : HEADLESS_ES_3_0, &why))
        return 1;
    spy = gl_spy_start();
    model = sheet_model(*state, 13, 9, 4);
    crowd = random_crowd(*state, model, 7, 1);
    options = strict_options(crowd.count, everything());
    return 0;
}

static int close_gl(void **state)
{
    bool clean = glGetError() == GL_NO_ERROR;
    sinew_model_destroy(model);
    headless_gl_close(&gl);
    return bed_close(state) || !clean;
}

#define GL_TEST(name) cmocka_unit_test_setup_teardown(name, open_gl, close_gl)

static const void *read_buffer(test_bed *bed, GLuint buffer)
{
    GLint bytes;
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
    const void *copy = sinew_arena_copy(
        bed->arena, glMapBufferRange(GL_COPY_READ_BUFFER, 0, bytes, GL_MAP_READ_BIT), bytes, 1);
    assert_true(glUnmapBuffer(GL_COPY_READ_BUFFER));
    return copy;
}

static sinew_gl_deformer *create(test_bed *bed)
{
    sinew_gl_deformer *d = sinew_gl_create(bed->context, model, &options);
    assert_ok(bed, d);
    return d;
}

static void check_frame(test_bed *bed, sinew_gl_deformer *d, sinew_gpu_path path,
                        const char *reason)
{
    const sinew_gpu_report *report = sinew_gl_report(d);
    spy->draws = 0;
    spy->uploaded_bytes = 0;
    assert_true(sinew_gl_deform(d, crowd.palettes, crowd.channels, crowd.count));
    assert_int_equal(report->path, path);
    assert_contains(report->reason, reason);
    assert_int_equal(!*report->reason, !*reason);
    assert_int_equal(report->frame_draws, spy->draws);
    assert_true(*reason || report->frame_bytes == spy->uploaded_bytes);
    assert_like_cpu(bed, &crowd, &options,
                    path == SINEW_GPU_CPU_ONLY
                        ? report->host_vertices
                        : read_buffer(bed, sinew_gl_describe(d)->vertex_buffer));
}

/* The spy's trouble is a failure, and then, when it is allowed, makes the CPU take over. */
static void check_fallback(test_bed *bed, gl_spy trouble, sinew_gpu_path path, const char *reason)
{
    *spy = trouble;
    options.cpu_fallback = false;
    assert_null(sinew_gl_create(bed->context, model, &options));
    assert_error(bed, reason);
    *spy = trouble;
    options.cpu_fallback = true;
    sinew_gl_deformer *d = create(bed);
    assert_warned(bed, reason);
    assert_null(sinew_gl_describe(d)->source);
    check_frame(bed, d, path, reason);
    sinew_gl_destroy(d);
}

TEST(the_context_is_as_strict_as_was_asked)
{
    assert_memory_equal(glGetString(GL_VERSION), version, strlen(version));
}

TEST(the_report_counts_what_reaches_the_driver)
{
    sinew_gl_deformer *d = create(bed);
    assert_int_equal(sinew_gl_report(d)->model_bytes, spy->uploaded_bytes);
    assert_int_equal(sinew_gl_describe(d)->model.target,
                     desktop ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D);
    for (uint32_t frame = 0; frame < 3; frame++) {
        crowd = random_crowd(bed, model, 7 - 3 * frame, frame + 5);
        check_frame(bed, d, usual_path, "");
    }
    sinew_gl_destroy(d);
}

TEST(small_buffer_textures_give_way_to_2d_ones)
{
    *spy = (gl_spy){.max_buffer_texels = 100, .max_texture_size = 512};
    sinew_gl_deformer *d = create(bed);
    assert_int_equal(sinew_gl_describe(d)->model.target, GL_TEXTURE_2D);
    check_frame(bed, d, usual_path, "");
    sinew_gl_destroy(d);

    /* Poses that fill more than 512 rows of 256. */
    options.max_characters = 1000;
    d = create(bed);
    check_frame(bed, d, usual_path, "");
    sinew_gl_destroy(d);
}

TEST(small_storage_buffers_take_batches_and_then_the_vertex_stage)
{
    int32_t character =
        (int32_t)(sinew_model_describe(model)->padded_vertex_count * sizeof(posed_vertex));
    assert_int_not_equal(3 * character % 256, 0);
    spy->max_storage_bytes = 3 * character + 256;
    options.mikktspace = usual_path == SINEW_GPU_COMPUTE;
    sinew_gl_deformer *d = create(bed);
    check_frame(bed, d, usual_path, "");
    assert_int_equal(spy->draws, usual_path == SINEW_GPU_COMPUTE ? 6 : 1);
    sinew_gl_destroy(d);

    spy->max_storage_bytes = character - 1;
    options.mikktspace = false;
    d = create(bed);
    check_frame(bed, d, SINEW_GPU_VERTEX_STAGE, "");
    sinew_gl_destroy(d);
}

TEST(the_cpu_takes_over_from_a_device_in_trouble)
{
    check_fallback(bed, (gl_spy){.failing_uploads = 1}, SINEW_GPU_CPU,
                   "could not upload the model: out of memory");
    check_fallback(bed, (gl_spy){.failing_buffers = 100}, SINEW_GPU_CPU_ONLY, "out of memory");
    check_fallback(bed, (gl_spy){.spoiling_shaders = true}, SINEW_GPU_CPU, "error: #error spoilt");
    options.max_characters = 400;
    check_fallback(bed, (gl_spy){.max_buffer_texels = 100, .max_texture_size = 256}, SINEW_GPU_CPU,
                   "more than any of the device's textures holds");
}

TEST(the_cpu_takes_over_in_the_frame_whose_upload_fails)
{
    sinew_gl_deformer *d = create(bed);
    spy->failing_uploads = 1;
    assert_false(sinew_gl_deform(d, crowd.palettes, crowd.channels, crowd.count));
    assert_contains(sinew_gl_report(d)->reason, "out of memory");
    check_frame(bed, d, usual_path, "");
    sinew_gl_destroy(d);

    options.cpu_fallback = true;
    d = create(bed);
    GLuint buffer = sinew_gl_describe(d)->vertex_buffer;
    spy->failing_uploads = 1;
    assert_true(sinew_gl_deform(d, crowd.palettes, crowd.channels, crowd.count));
    assert_like_cpu(bed, &crowd, &options, read_buffer(bed, buffer));
    crowd = random_crowd(bed, model, 2, 9);
    check_frame(bed, d, SINEW_GPU_CPU, "could not deform a frame");
    assert_int_equal(sinew_gl_describe(d)->vertex_buffer, buffer);
    sinew_gl_destroy(d);
}

TEST(the_cpu_takes_over_with_no_context)
{
    fault why;
    headless_gl_close(&gl);
    check_fallback(bed, (gl_spy){0}, SINEW_GPU_CPU_ONLY, "no OpenGL context is current");
    assert_true(headless_gl_open(&gl, desktop ? HEADLESS_GL_3_3 : HEADLESS_ES_3_0, &why));
}

static GLuint make_buffer(GLenum target, size_t bytes)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, NULL, GL_STREAM_READ);
    return buffer;
}

/* Binds a program that feeds back two vectors, and all else that drawing with it needs. */
static GLuint use_probe(const char *library, const char *own)
{
    const char *start = desktop ? "#version 330 core\n" : "#version 300 es\n";
    GLuint program = glCreateProgram(), vertex_array, framebuffer, renderbuffer;
    for (int stage = 0; stage < 2; stage++) {
        GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        const char *texts[] = {start, stage ? "" : library,
                               stage ? "" : "out vec3 first, second;\n",
                               stage ? "void main() {}\n" : own};
        glShaderSource(shader, SINEW_COUNT(texts), texts, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glTransformFeedbackVaryings(program, 2, (const char *[]){"first", "second"},
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return program;
}

static void bind_texture(GLuint program, const char *sampler, GLint unit, sinew_gl_texture texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(texture.target, texture.name);
    glUniform1i(glGetUniformLocation(program, sampler), unit);
}

static const void *probe(test_bed *bed, uint32_t vertices, uint32_t instances)
{
    GLuint buffer =
        make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, sizeof(probed) * vertices * instances);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArraysInstanced(GL_POINTS, 0, (GLsizei)vertices, (GLsizei)instances);
    glEndTransformFeedback();
    return read_buffer(bed, buffer);
}

static void probe_frames(test_bed *bed, bool motion)
{
    options.direct = true;
    options.motion = motion;
    sinew_gl_deformer *d = create(bed);
    const sinew_gl_objects *objects = sinew_gl_describe(d);
    assert_int_equal(objects->vertex_buffer, 0);
    GLuint program = use_probe(objects->source,
                               "void main() {\n"
                               "    first = sinew_deform(gl_VertexID, gl_InstanceID).position;\n"
                               "    second = sinew_previous_position(gl_VertexID, gl_InstanceID);\n"
                               "}\n");
    bind_texture(program, "sinew_model", 0, objects->model);
    bind_texture(program, "sinew_poses", 5, objects->poses);
    static const uint32_t counts[] = {3, 7, 7, 2};
    posed_crowd before = {model};
    for (size_t i = 0; i < SINEW_COUNT(counts); i++) {
        posed_crowd now = random_crowd(bed, model, counts[i], i + 1);
        assert_true(sinew_gl_deform(d, now.palettes, now.channels, now.count));
        assert_int_equal(sinew_gl_report(d)->frame_draws, 0);
        assert_probed(bed, &now, motion ? &before : NULL, 8,
                      probe(bed, sinew_model_describe(model)->padded_vertex_count + 1, 8));
        before = now;
    }
    sinew_gl_destroy(d);
}

TEST(a_shader_of_ones_own_deforms_this_frame_and_the_last)
{
    probe_frames(bed, true);
    probe_frames(bed, false);
}

/* Points with three frames: their rest shape, one that moves only some, and one with normals. */
static sinew_model *frames_model(test_bed *bed)
{
    enum { POINTS = 203 };
    uint64_t seed = 3;
    sinew_vec3 *arrays = SINEW_NEW(bed->arena, sinew_vec3, 6 * POINTS);
    for (int i = 0; i < 6 * POINTS; i++) {
        sinew_quat q = random_rotation(&seed);
        arrays[i] =
            i / POINTS == 2 && i % 3 == 0 ? (sinew_vec3){0} : vec3_normalize(vec3_load(&q.x));
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.topology = SINEW_POINTS;
    mesh.vertex_count = POINTS;
    mesh.positions = arrays;
    mesh.normals = arrays + POINTS;
    mesh.morph_count = 3;
    mesh.morphs = (sinew_morph[]){{"a"},
                                  {"b", POINTS, NULL, arrays + 2 * POINTS},
                                  {"c", POINTS, NULL, arrays + 4 * POINTS, arrays + 5 * POINTS}};
    mesh.morphs_are_frames = true;
    return lone_mesh_model(bed, &mesh, 1);
}

static void check_frames(test_bed *bed, const sinew_mesh *mesh, GLenum target, GLenum format)
{
    uint32_t count = sinew_mesh_describe(mesh)->vertex_count;
    sinew_gl_frames *frames = sinew_gl_frames_create(bed->context, mesh);
    assert_ok(bed, frames);
    assert_int_equal(frames->positions.target, target);
    assert_int_equal(frames->format, format);
    GLuint program =
        use_probe(frames->source,
                  "uniform SinewFrames positions, normals;\n"
                  "uniform ivec3 play;\n"
                  "uniform float factor;\n"
                  "void main() {\n"
                  "    first = sinew_mix_frames(positions, play.z, gl_VertexID, play.xy, factor);\n"
                  "    second = sinew_mix_frames(normals, play.z, gl_VertexID, play.xy, factor);\n"
                  "}\n");
    bind_texture(program, "positions", 0, frames->positions);
    bind_texture(program, "normals", 1, frames->normals);

    static const float weights[][3] = {{0, 0.25f, 0.75f}, {0.4f, 0.6f, 0}, {0, 0, 1}, {0, 0, 0}};
    float *wanted = SINEW_NEW(bed->arena, float, (count + 7) * SINEW_LAYOUT_NORMAL);
    for (size_t i = 0; i < SINEW_COUNT(weights); i++) {
        sinew_frames live;
        assert_true(sinew_mesh_frames(mesh, weights[i], &live));
        glUniform3i(glGetUniformLocation(program, "play"), (GLint)live.first, (GLint)live.second,
                    (GLint)count);
        glUniform1f(glGetUniformLocation(program, "factor"), live.factor);
        const float *found = probe(bed, count, 1);
        sinew_mesh_deform(mesh, &AFFINE_IDENTITY, weights[i], NULL, wanted);
        for (uint32_t k = 0; k < count * SINEW_LAYOUT_NORMAL; k++)
            assert_near(found[k], wanted[k], 1e-6);
    }
    glUniform3i(glGetUniformLocation(program, "play"), -9, 1000, (GLint)count);
    glUniform1f(glGetUniformLocation(program, "factor"), 0.5f);
    const float *strays = probe(bed, count, 1);
    for (uint32_t k = 0; k < count * SINEW_LAYOUT_NORMAL; k++)
        assert_near(strays[k], 0, 2);
    sinew_gl_frames_destroy(frames);
}

TEST(vertex_frames_agree_with_the_cpu_in_each_kind_of_texture)
{
    sinew_model *animated = frames_model(bed);
    const sinew_mesh *mesh = sinew_model_mesh(animated, 0);
    bool strict = desktop && usual_path != SINEW_GPU_COMPUTE;
    check_frames(bed, mesh, desktop ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D,
                 strict ? GL_RGBA32F : GL_RGB32F);
    spy->max_buffer_texels = 3 * 203 - 1;
    check_frames(bed, mesh, GL_TEXTURE_2D, GL_RGB32F);

    spy->failing_uploads = 1;
    assert_null(sinew_gl_frames_create(bed->context, mesh));
    assert_error(bed, "could not upload the frames");
    assert_null(sinew_gl_frames_create(bed->context, sinew_model_mesh(model, 0)));
    assert_error(bed, "has no vertex frames");
    sinew_model_destroy(animated);
}

/* State that would spoil uploads and fetches, and a value other than 0 in all that they bind. */
static void set_awkward_state(void)
{
    use_probe("", "void main() { first = second = vec3(0.0); }\n");
    for (GLuint unit = 0; unit < 3; unit++) {
        GLuint textures[2], sampler;
        glGenTextures(2, textures);
        glGenSamplers(1, &sampler);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures[0]);
        if (desktop)
            glBindTexture(GL_TEXTURE_BUFFER, textures[1]);
        glBindSampler(unit, sampler);
    }
    glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, make_buffer(GL_COPY_WRITE_BUFFER, 1024), 256,
                      512);
    make_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 16);
    if (usual_path == SINEW_GPU_COMPUTE) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, make_buffer(GL_ARRAY_BUFFER, 16));
        make_buffer(GL_SHADER_STORAGE_BUFFER, 16);
    }
    make_buffer(GL_PIXEL_UNPACK_BUFFER, 16);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 2);
    if (desktop)
        glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);
}

typedef struct snapshot {
    GLint64 values[40];
} snapshot;

/* A name that this version lacks reads as 0. */
static snapshot take_snapshot(void)
{
    static const GLenum plain[] = {GL_ACTIVE_TEXTURE,
                                   GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_RENDERBUFFER_BINDING,
                                   GL_ARRAY_BUFFER_BINDING,
                                   GL_COPY_WRITE_BUFFER_BINDING,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_TRANSFORM_FEEDBACK_BUFFER_BINDING,
                                   GL_SHADER_STORAGE_BUFFER_BINDING,
                                   GL_UNPACK_ALIGNMENT,
                                   GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS,
                                   GL_UNPACK_SWAP_BYTES,
                                   GL_RASTERIZER_DISCARD};
    static const GLenum indexed[] = {
        GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, GL_TRANSFORM_FEEDBACK_BUFFER_START,
        GL_TRANSFORM_FEEDBACK_BUFFER_SIZE,    GL_SHADER_STORAGE_BUFFER_BINDING,
        GL_SHADER_STORAGE_BUFFER_START,       GL_SHADER_STORAGE_BUFFER_SIZE};
    static const GLenum of_units[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_BUFFER,
                                      GL_SAMPLER_BINDING};
    assert_int_equal(glGetError(), GL_NO_ERROR);
    snapshot s = {0};
    GLint64 *next = s.values;
    for (size_t i = 0; i < SINEW_COUNT(plain); i++)
        glGetInteger64v(plain[i], next++);
    for (size_t i = 0; i < SINEW_COUNT(indexed); i++)
        glGetInteger64i_v(indexed[i], 0, next++);
    for (size_t i = 0; i < 3 * SINEW_COUNT(of_units); i++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)(i % 3));
        glGetInteger64v(of_units[i / 3], next++);
    }
    glActiveTexture((GLenum)s.values[0]);
    glGetError();
    return s;
}

TEST(the_callers_state_is_neither_changed_nor_in_the_way)
{
    set_awkward_state();
    const snapshot before = take_snapshot();
    sinew_model *animated = frames_model(bed);
    for (int in_2d = 0; in_2d < 2; in_2d++) {
        spy->max_buffer_texels = in_2d;
        sinew_gl_frames_destroy(
            sinew_gl_frames_create(bed->context, sinew_model_mesh(animated, 0)));
        sinew_gl_deformer *d = create(bed);
        glEnable(GL_TEXTURE0); /* an error that is the caller's own */
        check_frame(bed, d, usual_path, "");
        const snapshot between = take_snapshot();
        sinew_gl_destroy(d);
        const snapshot after = take_snapshot();
        assert_memory_equal(&between, &before, sizeof before);
        assert_memory_equal(&after, &before, sizeof before);
    }
    sinew_model_destroy(animated);
}

int run_gl_suites(const char *wanted_version, sinew_gpu_path path)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(the_context_is_as_strict_as_was_asked),
        GL_TEST(the_report_counts_what_reaches_the_driver),
        GL_TEST(small_buffer_textures_give_way_to_2d_ones),
        GL_TEST(small_storage_buffers_take_batches_and_then_the_vertex_stage),
        GL_TEST(the_cpu_takes_over_from_a_device_in_trouble),
        GL_TEST(the_cpu_takes_over_in_the_frame_whose_upload_fails),
        GL_TEST(the_cpu_takes_over_with_no_context),
        GL_TEST(a_shader_of_ones_own_deforms_this_frame_and_the_last),
        GL_TEST(vertex_frames_agree_with_the_cpu_in_each_kind_of_texture),
        GL_TEST(the_callers_state_is_neither_changed_nor_in_the_way),
    };
    version = wanted_version;
    usual_path = path;
    desktop = !strstr(version, "ES");
    int failures = run_deform_suite(API_GL, path);
    return failures + cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int run_gl_suites(const char *version, sinew_gpu_path path)
{
    (void)version, (void)path;
    return skip_without("OpenGL");
}

#endif
