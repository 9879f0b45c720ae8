#include "gpu/gl/passes.h"

#include "embedded_pass_texts.h"

enum { LOG_BYTES = 512 };

typedef struct recipe {
    gpu_core *core;
    const char *version, *defines;
} recipe;

static bool fail_with_log(const recipe *r, const char *verb, char *log)
{
    log[strcspn(log, "\r\n")] = '\0';
    return sinew_fail_as(&r->core->context, SINEW_ERROR_UNSUPPORTED,
                         "OpenGL could not %s a shader: %s", verb, log);
}

static bool attach(const recipe *r, GLuint program, GLenum stage, const char *text)
{
    const char *sources[] = {r->version, r->defines, text};
    GLuint shader = glCreateShader(stage);
    GLint ok = GL_FALSE;
    char log[LOG_BYTES] = "";
    glShaderSource(shader, SINEW_COUNT(sources), sources, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return ok || fail_with_log(r, "compile", log);
}

static bool link_program(const recipe *r, GLuint program)
{
    GLint ok = GL_FALSE;
    char log[LOG_BYTES] = "";
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!ok)
        return fail_with_log(r, "link", log);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "sinew_model"), UNIT_MODEL);
    glUniform1i(glGetUniformLocation(program, "sinew_poses"), UNIT_POSES);
    return true;
}

static bool open_compute(const recipe *r, const char *text, GLuint *program)
{
    *program = glCreateProgram();
    return attach(r, *program, GL_COMPUTE_SHADER, text) && link_program(r, *program);
}

static bool open_feedback(const recipe *r, gl_passes *passes)
{
    static const char *const outputs[] = {"position", "normal", "tangent"};
    sinew_layout layout = r->core->deform.layout;
    glGenVertexArrays(1, &passes->vertex_array);
    glGenRenderbuffers(1, &passes->renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, passes->renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
    glGenFramebuffers(1, &passes->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, passes->framebuffer);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              passes->renderbuffer);

    passes->deform = glCreateProgram();
    glTransformFeedbackVaryings(passes->deform,
                                1 + (layout > SINEW_WORD_NORMAL) + (layout > SINEW_WORD_TANGENT),
                                outputs, GL_INTERLEAVED_ATTRIBS);
    return attach(r, passes->deform, GL_VERTEX_SHADER, pass_text_deform_vert) &&
           attach(r, passes->deform, GL_FRAGMENT_SHADER, "void main() {}\n") &&
           link_program(r, passes->deform);
}

static bool plan_compute(gpu_core *core, const gl_abilities *can, batch_plan *plan)
{
    if (!can->compute)
        return sinew_fail_as(&core->context, SINEW_ERROR_UNSUPPORTED,
                             "compute shaders need OpenGL 4.3");
    GLint64 range = 0, alignment = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &range);
    glGetInteger64v(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT, &alignment);
    return sinew_gpu_plan_batches(core, (uint64_t)range, (uint64_t)alignment, plan);
}

bool sinew_gl_open_passes(gpu_core *core, const gl_abilities *can, const char *defines,
                          gl_passes *passes)
{
    if (plan_compute(core, can, &passes->batches)) {
        const recipe r = {core, "#version 430 core\n", defines};
        core->report.path = SINEW_GPU_COMPUTE;
        return open_compute(&r, pass_text_deform_comp, &passes->deform) &&
               (!core->options.mikktspace ||
                open_compute(&r, pass_text_tangents_comp, &passes->tangents));
    }
    if (core->options.mikktspace)
        return sinew_blame(&core->context, "mikktspace");
    core->report.path = SINEW_GPU_VERTEX_STAGE;
    return open_feedback(
        &(recipe){core, can->desktop ? "#version 330 core\n" : "#version 300 es\n", defines},
        passes);
}

void sinew_gl_close_passes(gl_passes *passes)
{
    glDeleteProgram(passes->deform);
    glDeleteProgram(passes->tangents);
    glDeleteVertexArrays(1, &passes->vertex_array);
    glDeleteFramebuffers(1, &passes->framebuffer);
    glDeleteRenderbuffers(1, &passes->renderbuffer);
    *passes = (gl_passes){0};
}

static void dispatch(gpu_core *core, const batch_plan *plan, GLuint program, GLuint vertices,
                     uint32_t characters)
{
    glUseProgram(program);
    for (uint32_t i = 0; i < sinew_gpu_batch_count(plan, characters); i++) {
        batch b = sinew_gpu_batch(plan, characters, i);
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, vertices, (GLintptr)b.offset,
                          (GLsizeiptr)b.bytes);
        glUniform2iv(0, 1, b.constants);
        glDispatchCompute(b.groups[0], b.groups[1], b.groups[2]);
        core->report.frame_draws++;
    }
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                    GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

static void feed_back(gpu_core *core, const gl_passes *passes, GLuint vertices, uint32_t characters)
{
    glUseProgram(passes->deform);
    glBindVertexArray(passes->vertex_array);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, passes->framebuffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, vertices);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
    glDrawArraysInstanced(GL_POINTS, 0, (GLsizei)core->info->padded_vertex_count,
                          (GLsizei)characters);
    glEndTransformFeedback();
    core->report.frame_draws++;
}

void sinew_gl_run_passes(gpu_core *core, const gl_passes *passes, const sinew_gl_objects *objects,
                         uint32_t characters)
{
    if (sinew_gpu_vertex_bytes(core, characters) == 0)
        return;
    glActiveTexture(GL_TEXTURE0 + UNIT_MODEL);
    glBindTexture(objects->model.target, objects->model.name);
    glActiveTexture(GL_TEXTURE0 + UNIT_POSES);
    glBindTexture(objects->poses.target, objects->poses.name);
    if (core->report.path == SINEW_GPU_COMPUTE)
        dispatch(core, &passes->batches, passes->deform, objects->vertex_buffer, characters);
    else
        feed_back(core, passes, objects->vertex_buffer, characters);
    if (passes->tangents)
        dispatch(core, &passes->batches, passes->tangents, objects->vertex_buffer, characters);
}
