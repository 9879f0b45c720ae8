/* The shaders of shaders/render, compiled. Each call returns 0 on failure. */
#ifndef SINEW_RENDER_GL_PROGRAMS_H
#define SINEW_RENDER_GL_PROGRAMS_H

#include "common.h"

/* Any others, which have no #version line either. */
GLuint gl_program(uint32_t features, const char *vertex, const char *fragment, fault *why);
GLuint gl_backdrop_program(fault *why);
GLuint gl_figure_program(uint32_t features, fault *why);

#endif
