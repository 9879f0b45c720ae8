#include "textures.h"

bool gl_upload_image(const sinew_pixels *pixels, bool srgb, GLuint *texture, fault *why)
{
    uint32_t limit = gl_limit(GL_MAX_TEXTURE_SIZE);
    if (pixels->width > limit || pixels->height > limit)
        return FAULT(why, "an image is %ux%u, and this device takes at most %u pixels a side",
                     pixels->width, pixels->height, limit);
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, (GLsizei)pixels->width,
                 (GLsizei)pixels->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels->rgba);
    glGenerateMipmap(GL_TEXTURE_2D);
    return gl_check(why, "take an image");
}

/* The rows of the page that starts at `frame`. The last page may be short. */
static uint32_t page_rows(const sinew_vat *vat, uint32_t frame)
{
    uint32_t left = vat->frame_count - frame;
    return (left < vat->frames_per_page ? left : vat->frames_per_page) * vat->rows_per_frame;
}

bool gl_upload_vat(const sinew_vat *vat, const void *texels, GLuint *texture, fault *why)
{
    uint32_t pages = (vat->frame_count - 1) / vat->frames_per_page + 1, rows = page_rows(vat, 0);
    uint32_t max_side = gl_limit(GL_MAX_TEXTURE_SIZE);
    uint32_t max_pages = gl_limit(GL_MAX_ARRAY_TEXTURE_LAYERS);
    if (vat->width > max_side || rows > max_side || pages > max_pages)
        return FAULT(why,
                     "the bake's pages are %u of %ux%u, and this device takes at most %u of %ux%u",
                     pages, vat->width, rows, max_pages, max_side, max_side);

    bool half = vat->texel == SINEW_TEXEL_HALF;
    GLenum type = half ? GL_HALF_FLOAT : GL_FLOAT;
    glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, *texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, half ? GL_RGBA16F : GL_RGBA32F, (GLsizei)vat->width,
                 (GLsizei)rows, (GLsizei)pages, 0, GL_RGBA, type, NULL);
    size_t page_bytes = (size_t)vat->width * rows * vat->texel;
    for (uint32_t page = 0; page < pages; page++)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, (GLint)page, (GLsizei)vat->width,
                        (GLsizei)page_rows(vat, page * vat->frames_per_page), 1, GL_RGBA, type,
                        (const char *)texels + page * page_bytes);
    return gl_check(why, "take the bake's textures");
}

static GLint minifying_filter(const sinew_texture *map)
{
    bool nearest = map->minify == SINEW_FILTER_NEAREST;
    if (map->minify != SINEW_FILTER_UNSTATED && map->mipmap == SINEW_FILTER_UNSTATED)
        return nearest ? GL_NEAREST : GL_LINEAR;
    if (map->mipmap == SINEW_FILTER_NEAREST)
        return nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
    return nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
}

GLuint gl_create_sampler(const sinew_texture *map)
{
    static const GLint wraps[] = {[SINEW_WRAP_REPEAT] = GL_REPEAT,
                                  [SINEW_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [SINEW_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap_u]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap_v]);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, minifying_filter(map));
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                        map->magnify == SINEW_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    return sampler;
}

GLuint gl_create_shadow_map(void)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}
