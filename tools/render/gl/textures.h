/* Images and bakes as textures. Each call creates its object, for the caller to delete even after
 * a failure. */
#ifndef SINEW_RENDER_GL_TEXTURES_H
#define SINEW_RENDER_GL_TEXTURES_H

#include "common.h"

bool gl_upload_image(const sinew_pixels *pixels, bool srgb, GLuint *texture, fault *why);
/* `texels` is the offsets or the normals. Each page becomes a layer. */
bool gl_upload_vat(const sinew_vat *vat, const void *texels, GLuint *texture, fault *why);

GLuint gl_create_sampler(const sinew_texture *map);
/* Without storage yet. */
GLuint gl_create_shadow_map(void);

#endif
