#include "textures.h"

static const struct {
    GLint stored;
    GLenum type;
} formats[] = {
    [TEXELS_BYTE] = {GL_RGBA8, GL_UNSIGNED_BYTE},
    [TEXELS_SRGB] = {GL_SRGB8_ALPHA8, GL_UNSIGNED_BYTE},
    [TEXELS_SHORT] = {GL_RGBA16, GL_UNSIGNED_SHORT},
    [TEXELS_HALF] = {GL_RGBA16F, GL_HALF_FLOAT},
    [TEXELS_FLOAT] = {GL_RGBA32F, GL_FLOAT},
};

bool gl_upload_texture(const texture *t, GLuint *name, fault *why)
{
    if (!texture_fits(t, gl_limit(GL_MAX_TEXTURE_SIZE), gl_limit(GL_MAX_ARRAY_TEXTURE_LAYERS), why))
        return false;
    GLenum target = gl_texture_target(t), type = formats[t->format].type;
    GLint stored = formats[t->format].stored;
    glGenTextures(1, name);
    glBindTexture(target, *name);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, t->is_array ? 0 : (GLint)t->slice_count - 1);
    if (t->is_array)
        glTexImage3D(target, 0, stored, (GLsizei)t->width, (GLsizei)t->height,
                     (GLsizei)t->slice_count, 0, GL_RGBA, type, NULL);
    for (uint32_t i = 0; i < t->slice_count; i++) {
        slice s = texture_slice(t, i);
        if (t->is_array)
            glTexSubImage3D(target, 0, 0, 0, (GLint)s.layer, (GLsizei)s.width, (GLsizei)s.height, 1,
                            GL_RGBA, type, s.texels);
        else
            glTexImage2D(target, (GLint)s.level, stored, (GLsizei)s.width, (GLsizei)s.height, 0,
                         GL_RGBA, type, s.texels);
    }
    return gl_check(why, "take a texture");
}

static GLint filter_of(sinew_filter texels, sinew_filter levels)
{
    bool nearest = texels == SINEW_FILTER_NEAREST;
    if (levels == SINEW_FILTER_UNSTATED)
        return nearest ? GL_NEAREST : GL_LINEAR;
    if (levels == SINEW_FILTER_NEAREST)
        return nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
    return nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
}

GLuint gl_create_sampler(sampling s)
{
    static const GLint wraps[] = {[SINEW_WRAP_REPEAT] = GL_REPEAT,
                                  [SINEW_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [SINEW_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[s.wrap_u]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[s.wrap_v]);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, filter_of(s.minify, s.mipmap));
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                        filter_of(s.magnify, SINEW_FILTER_UNSTATED));
    return sampler;
}

GLuint gl_create_shadow_sampler(void)
{
    GLuint sampler = gl_create_sampler(table_sampling(SINEW_FILTER_LINEAR));
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return sampler;
}
