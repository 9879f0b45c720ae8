#include "programs.h"

#include "embedded_shaders.h"

#include <stdio.h>

static bool attach_stage(GLuint program, GLenum stage, uint32_t features, const char *source,
                         fault *why)
{
    char head[64];
    snprintf(head, sizeof head, "#version 330 core\nconst int FEATURES = %u;\n", features);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){head, source}, NULL);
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

static void bind_names(GLuint program)
{
    static const char *const frame_textures[UNIT_MAPS] = {
        [FRAME_ENVIRONMENT] = "environment",   [FRAME_ALBEDOS] = "albedos",
        [FRAME_VAT_MOTION] = "vat_motion",     [FRAME_VAT_NORMALS] = "vat_normals",
        [FRAME_VAT_TANGENTS] = "vat_tangents", [FRAME_VAT_TABLE] = "vat_table",
        [FRAME_SHADOW_MAP] = "shadow_map",
    };
    GLint map_units[MAP_COUNT];
    for (int map = 0; map < MAP_COUNT; map++)
        map_units[map] = UNIT_MAPS + map;
    glUseProgram(program);
    glUniform1iv(glGetUniformLocation(program, "maps"), MAP_COUNT, map_units);
    for (int unit = 0; unit < UNIT_MAPS; unit++)
        glUniform1i(glGetUniformLocation(program, frame_textures[unit]), unit);
    bind_block(program, "View", BLOCK_VIEW);
    bind_block(program, "Surface", BLOCK_SURFACE);
}

GLuint gl_program(uint32_t features, const char *vertex, const char *fragment, fault *why)
{
    GLuint program = glCreateProgram();
    if (!attach_stage(program, GL_VERTEX_SHADER, features, vertex, why) ||
        !attach_stage(program, GL_FRAGMENT_SHADER, features, fragment, why) ||
        !link_stages(program, why)) {
        glDeleteProgram(program);
        return 0;
    }
    bind_names(program);
    return program;
}

GLuint gl_backdrop_program(fault *why)
{
    return gl_program(0, shader_backdrop_vert, shader_backdrop_frag, why);
}

GLuint gl_figure_program(uint32_t features, fault *why)
{
    return features & FEATURE_SHADOW_PASS
               ? gl_program(features, shader_shadow_vert, shader_shadow_frag, why)
               : gl_program(features, shader_figure_vert, shader_figure_frag, why);
}
