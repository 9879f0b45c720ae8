/* The OpenGL examples' chores. What they make ends with the context. */
#ifndef SINEW_EXAMPLES_GL_CHORES_H
#define SINEW_EXAMPLES_GL_CHORES_H

#include "chores.h"
#include "device/headless_gl.h"

#include <epoxy/gl.h>

static inline GLuint make_texture(GLsizei width, GLsizei height, const void *rgba)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return texture;
}

/* A context, and a picture to draw into where a game would have its window. */
static inline headless_gl open_gl(gl_flavour flavour)
{
    headless_gl gl;
    fault why;
    require(headless_gl_open(&gl, flavour, &why), why.text);
    GLuint framebuffer, depth;
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, SIDE, SIDE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           make_texture(SIDE, SIDE, NULL), 0);
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return gl;
}

/* Each stage is some pieces of text, the last of them NULL. */
static inline GLuint use_program(const char *const *vertex, const char *const *fragment)
{
    GLuint program = glCreateProgram();
    GLint ok;
    char log[1024];
    for (int stage = 0; stage < 2; stage++) {
        const char *const *pieces = stage == 0 ? vertex : fragment;
        GLuint shader = glCreateShader(stage == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        GLsizei count = 0;
        while (pieces[count])
            count++;
        glShaderSource(shader, count, pieces, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        require(ok, log);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &ok);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    require(ok, log);
    glUseProgram(program);
    return program;
}

static inline void fill_buffer(GLenum target, const void *data, size_t bytes)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
}

static inline void fill_attribute(GLuint program, const char *name, GLint floats, const void *data,
                                  size_t count)
{
    GLuint location = (GLuint)glGetAttribLocation(program, name);
    fill_buffer(GL_ARRAY_BUFFER, data, count * (size_t)floats * sizeof(float));
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

/* Its first row is the one at y = -1. */
static inline void read_picture(uint8_t rgba[SIDE * SIDE * 4])
{
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    require(glGetError() == GL_NO_ERROR, "OpenGL reported an error");
}

#endif
