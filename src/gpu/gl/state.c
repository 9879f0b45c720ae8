#include "gpu/gl/state.h"

#ifdef __linux__
#define EGL_NO_X11
#include <dlfcn.h>
#include <epoxy/egl.h>

static bool can_load(const char *name)
{
    void *library = dlopen(name, RTLD_LAZY);
    if (library)
        dlclose(library);
    return library != NULL;
}

/* libepoxy aborts if it is called with no library to find OpenGL in. */
static bool can_call(void)
{
    return (epoxy_has_egl() && eglGetCurrentContext()) || can_load("libGL.so.1");
}
#else
static bool can_call(void)
{
    return true;
}
#endif

/* A lost context may report its error for ever. */
enum { MAX_ERROR_FLAGS = 16 };

/* The last is not in OpenGL ES. */
static const struct {
    GLenum name;
    GLint usual;
} unpack_settings[UNPACK_SETTINGS] = {
    {GL_UNPACK_ALIGNMENT, 4},   {GL_UNPACK_ROW_LENGTH, 0}, {GL_UNPACK_SKIP_ROWS, 0},
    {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_SWAP_BYTES, 0},
};

typedef struct range_names {
    GLenum target, binding, start, size;
} range_names;

static const range_names feedback_names = {
    GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING,
    GL_TRANSFORM_FEEDBACK_BUFFER_START, GL_TRANSFORM_FEEDBACK_BUFFER_SIZE};
static const range_names storage_names = {
    GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
    GL_SHADER_STORAGE_BUFFER_SIZE};

static GLint get(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool sinew_gl_examine(sinew_context *context, gl_abilities *can)
{
    int version = can_call() ? epoxy_gl_version() : 0;
    if (version == 0)
        return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED, "no OpenGL context is current");
    bool desktop = epoxy_is_desktop_gl();
    if (version < (desktop ? 33 : 30))
        return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                             "the context is OpenGL%s %d.%d, and deforming needs %s",
                             desktop ? "" : " ES", version / 10, version % 10,
                             desktop ? "3.3" : "3.0");
    *can = (gl_abilities){
        .desktop = desktop,
        .compute = desktop && version >= 43,
        .rgb_buffer_textures =
            desktop &&
            (version >= 40 || epoxy_has_gl_extension("GL_ARB_texture_buffer_object_rgb32")),
        .max_buffer_texels = desktop ? (uint32_t)get(GL_MAX_TEXTURE_BUFFER_SIZE) : 0,
        .max_texture_size = (uint32_t)get(GL_MAX_TEXTURE_SIZE),
    };
    return true;
}

static GLenum take_errors(void)
{
    GLenum first = glGetError();
    for (int i = 1; first != GL_NO_ERROR && i < MAX_ERROR_FLAGS; i++)
        if (glGetError() == GL_NO_ERROR)
            break;
    return first;
}

bool sinew_gl_check(sinew_context *context, const char *task)
{
    GLenum error = take_errors();
    if (error == GL_OUT_OF_MEMORY)
        return sinew_fail_as(context, SINEW_ERROR_MEMORY, "OpenGL could not %s: out of memory",
                             task);
    return error == GL_NO_ERROR || sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                                                 "OpenGL could not %s: error 0x%x", task, error);
}

static gl_range save_range(const range_names *names)
{
    gl_range range = {.general_buffer = get(names->binding)};
    glGetIntegeri_v(names->binding, 0, &range.buffer);
    glGetInteger64i_v(names->start, 0, &range.start);
    glGetInteger64i_v(names->size, 0, &range.size);
    return range;
}

static void restore_range(const range_names *names, const gl_range *range)
{
    if (range->buffer && range->size > 0)
        glBindBufferRange(names->target, 0, range->buffer, range->start, range->size);
    else
        glBindBufferBase(names->target, 0, range->buffer);
    glBindBuffer(names->target, range->general_buffer);
}

static int unpack_setting_count(const gl_abilities *can)
{
    return can->desktop ? UNPACK_SETTINGS : UNPACK_SETTINGS - 1;
}

void sinew_gl_borrow(gl_state *saved, const gl_abilities *can)
{
    take_errors();
    *saved = (gl_state){
        .can = can,
        .program = get(GL_CURRENT_PROGRAM),
        .vertex_array = get(GL_VERTEX_ARRAY_BINDING),
        .framebuffer = get(GL_DRAW_FRAMEBUFFER_BINDING),
        .renderbuffer = get(GL_RENDERBUFFER_BINDING),
        .copy_buffer = get(GL_COPY_WRITE_BUFFER_BINDING),
        .unpack_buffer = get(GL_PIXEL_UNPACK_BUFFER_BINDING),
        .active_texture = get(GL_ACTIVE_TEXTURE),
        .feedback = save_range(&feedback_names),
        .discarding = glIsEnabled(GL_RASTERIZER_DISCARD),
    };
    if (can->compute)
        saved->storage = save_range(&storage_names);
    for (int unit = UNIT_COUNT - 1; unit >= 0; unit--) {
        glActiveTexture(GL_TEXTURE0 + unit);
        saved->textures[unit] = get(GL_TEXTURE_BINDING_2D);
        saved->buffer_textures[unit] = can->desktop ? get(GL_TEXTURE_BINDING_BUFFER) : 0;
        saved->samplers[unit] = get(GL_SAMPLER_BINDING);
        glBindSampler(unit, 0);
    }
    for (int i = 0; i < unpack_setting_count(can); i++) {
        saved->unpack[i] = get(unpack_settings[i].name);
        glPixelStorei(unpack_settings[i].name, unpack_settings[i].usual);
    }
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void sinew_gl_give_back(const gl_state *saved)
{
    for (int i = 0; i < unpack_setting_count(saved->can); i++)
        glPixelStorei(unpack_settings[i].name, saved->unpack[i]);
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, saved->textures[unit]);
        if (saved->can->desktop)
            glBindTexture(GL_TEXTURE_BUFFER, saved->buffer_textures[unit]);
        glBindSampler(unit, saved->samplers[unit]);
    }
    glActiveTexture(saved->active_texture);
    if (saved->can->compute)
        restore_range(&storage_names, &saved->storage);
    restore_range(&feedback_names, &saved->feedback);
    if (!saved->discarding)
        glDisable(GL_RASTERIZER_DISCARD);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, saved->unpack_buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, saved->copy_buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, saved->renderbuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, saved->framebuffer);
    glBindVertexArray(saved->vertex_array);
    glUseProgram(saved->program);
}
