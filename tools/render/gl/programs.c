#include "programs.h"

#include "embedded_shaders.h"

#include <stdio.h>

/* The shared files come first, and the compiler drops what a stage does not use. */
static bool attach_stage(GLuint program, GLenum stage, const char *constants, const char *own,
                         fault *why)
{
    const char *sources[] = {"#version 330 core\n", constants, shader_blocks_glsl,
                             stage == GL_VERTEX_SHADER ? shader_vat_glsl : shader_light_glsl, own};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sizeof sources / sizeof *sources, sources, NULL);
    glCompileShader(shader);
    GLint ok = GL_FALSE;
    char log[256] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return ok || FAULT(why, "OpenGL could not compile a shader: %s", log);
}

static bool link_stages(GLuint program, fault *why)
{
    glLinkProgram(program);
    GLint ok = GL_FALSE;
    char log[256] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return ok || FAULT(why, "OpenGL could not link a shader: %s", log);
}

static void bind_block(GLuint program, const char *name, GLuint binding)
{
    GLuint index = glGetUniformBlockIndex(program, name);
    if (index != GL_INVALID_INDEX)
        glUniformBlockBinding(program, index, binding);
}

static GLuint build(const char *constants, const char *vertex, const char *fragment, fault *why)
{
    GLuint program = glCreateProgram();
    if (!attach_stage(program, GL_VERTEX_SHADER, constants, vertex, why) ||
        !attach_stage(program, GL_FRAGMENT_SHADER, constants, fragment, why) ||
        !link_stages(program, why)) {
        glDeleteProgram(program);
        return 0;
    }
    static const GLint map_units[MAP_COUNT] = {0, 1, 2, 3, 4};
    glUseProgram(program);
    glUniform1iv(glGetUniformLocation(program, "maps"), MAP_COUNT, map_units);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), UNIT_SHADOW);
    glUniform1i(glGetUniformLocation(program, "vat_offsets"), UNIT_OFFSETS);
    glUniform1i(glGetUniformLocation(program, "vat_normals"), UNIT_NORMALS);
    bind_block(program, "View", BLOCK_VIEW);
    bind_block(program, "Surface", BLOCK_SURFACE);
    return program;
}

GLuint gl_backdrop_program(fault *why)
{
    return build("", shader_backdrop_vert, shader_backdrop_frag, why);
}

GLuint gl_figure_program(uint32_t features, fault *why)
{
    static const struct {
        uint32_t feature;
        const char *name;
    } switches[] = {
        {FEATURE_BAKED, "BAKED"},
        {FEATURE_NORMALS, "HAS_NORMALS"},
        {FEATURE_TANGENTS, "HAS_TANGENTS"},
        {FEATURE_COLORS, "HAS_COLORS"},
        {FEATURE_CUTOFF, "HAS_CUTOFF"},
        {FEATURE_UNLIT, "UNLIT"},
        {FEATURE_SHADOW_PASS, "SHADOW_PASS"},
        {FEATURE_BLEND_PASS, "BLEND_PASS"},
    };
    char constants[512];
    int used = snprintf(constants, sizeof constants, "#define MAPS %u\n", features & FEATURE_MAPS);
    for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
        used += snprintf(constants + used, sizeof constants - (size_t)used, "#define %s %s\n",
                         switches[i].name, features & switches[i].feature ? "true" : "false");
    return build(constants, shader_figure_vert, shader_figure_frag, why);
}
