#include "gpu/gl_spy.h"

#ifdef SINEW_HAVE_GL
#define EGL_NO_X11
#include <epoxy/egl.h>

static gl_spy spy;
static bool out_of_memory;

#define REAL(type, name) ((type)eglGetProcAddress(name))

static bool fails(uint32_t *failing)
{
    if (*failing == 0)
        return false;
    --*failing;
    return out_of_memory = true;
}

static GLenum get_error(void)
{
    bool pending = out_of_memory;
    out_of_memory = false;
    return pending ? GL_OUT_OF_MEMORY : REAL(PFNGLGETERRORPROC, "glGetError")();
}

static void get_integer(GLenum name, GLint *value)
{
    REAL(PFNGLGETINTEGERVPROC, "glGetIntegerv")(name, value);
    if (name == GL_MAX_TEXTURE_BUFFER_SIZE && spy.max_buffer_texels)
        *value = spy.max_buffer_texels;
    if (name == GL_MAX_TEXTURE_SIZE && spy.max_texture_size)
        *value = spy.max_texture_size;
}

static void get_integer64(GLenum name, GLint64 *value)
{
    REAL(PFNGLGETINTEGER64VPROC, "glGetInteger64v")(name, value);
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE && spy.max_storage_bytes)
        *value = spy.max_storage_bytes;
    if (name == GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT && spy.max_storage_bytes)
        *value = 256;
}

static void buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    if (!fails(&spy.failing_buffers))
        REAL(PFNGLBUFFERDATAPROC, "glBufferData")(target, size, data, usage);
}

static void buffer_sub_data(GLenum target, GLintptr offset, GLsizeiptr size, const void *data)
{
    spy.uploaded_bytes += size;
    if (!fails(&spy.failing_uploads))
        REAL(PFNGLBUFFERSUBDATAPROC, "glBufferSubData")(target, offset, size, data);
}

static void tex_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                          GLsizei height, GLenum format, GLenum type, const void *data)
{
    spy.uploaded_bytes += 16 * (uint64_t)width * height;
    if (!fails(&spy.failing_uploads))
        REAL(PFNGLTEXSUBIMAGE2DPROC, "glTexSubImage2D")
    (target, level, x, y, width, height, format, type, data);
}

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts,
                          const GLint *lengths)
{
    static const GLchar *const spoilt = "#error spoilt\n";
    PFNGLSHADERSOURCEPROC real = REAL(PFNGLSHADERSOURCEPROC, "glShaderSource");
    if (spy.spoiling_shaders)
        real(shader, 1, &spoilt, NULL);
    else
        real(shader, count, texts, lengths);
}

static void draw_instanced(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    spy.draws++;
    REAL(PFNGLDRAWARRAYSINSTANCEDPROC, "glDrawArraysInstanced")(mode, first, count, instances);
}

static void dispatch(GLuint x, GLuint y, GLuint z)
{
    spy.draws++;
    REAL(PFNGLDISPATCHCOMPUTEPROC, "glDispatchCompute")(x, y, z);
}

gl_spy *gl_spy_start(void)
{
    spy = (gl_spy){0};
    epoxy_glGetError = get_error;
    epoxy_glGetIntegerv = get_integer;
    epoxy_glGetInteger64v = get_integer64;
    epoxy_glBufferData = buffer_data;
    epoxy_glBufferSubData = buffer_sub_data;
    epoxy_glTexSubImage2D = tex_sub_image;
    epoxy_glShaderSource = shader_source;
    epoxy_glDrawArraysInstanced = draw_instanced;
    epoxy_glDispatchCompute = dispatch;
    return &spy;
}
#endif
