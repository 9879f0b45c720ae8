/* Textures and samplers. Each call creates its object, for the caller to delete even after a
 * failure. */
#ifndef SINEW_RENDER_GL_TEXTURES_H
#define SINEW_RENDER_GL_TEXTURES_H

#include "../texture.h"
#include "common.h"

static inline GLenum gl_texture_target(const texture *t)
{
    return t->is_array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

bool gl_upload_texture(const texture *t, GLuint *name, fault *why);
GLuint gl_create_sampler(sampling s);
GLuint gl_create_shadow_sampler(void);

#endif
