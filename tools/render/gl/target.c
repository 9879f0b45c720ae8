#include "target.h"

#include "../canvas.h"

static void attach(const gl_target *t, GLuint storage, GLenum point, GLenum format, GLsizei samples)
{
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, t->width, t->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, storage);
}

bool gl_target_open(gl_target *t, uint32_t width, uint32_t height, fault *why)
{
    *t = (gl_target){(GLsizei)width, (GLsizei)height};
    uint32_t limit = gl_limit(GL_MAX_RENDERBUFFER_SIZE);
    if (width > limit || height > limit)
        return FAULT(why, "this device draws at most %u pixels a side", limit);
    glGenFramebuffers(1, &t->drawn);
    glGenFramebuffers(1, &t->resolved);
    glGenRenderbuffers(3, t->storage);
    glBindFramebuffer(GL_FRAMEBUFFER, t->resolved);
    attach(t, t->storage[0], GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, t->drawn);
    attach(t, t->storage[1], GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, SAMPLES_PER_PIXEL);
    attach(t, t->storage[2], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, SAMPLES_PER_PIXEL);
    return gl_check(why, "make the picture") &&
           (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
            FAULT(why, "this device cannot draw an antialiased picture of %ux%u", width, height));
}

void gl_target_close(gl_target *t)
{
    glDeleteFramebuffers(1, &t->drawn);
    glDeleteFramebuffers(1, &t->resolved);
    glDeleteRenderbuffers(3, t->storage);
}

void gl_target_resolve(const gl_target *t)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, t->drawn);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, t->resolved);
    glBlitFramebuffer(0, 0, t->width, t->height, 0, 0, t->width, t->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, t->resolved);
}

bool gl_target_read(const gl_target *t, uint8_t *rgba, fault *why)
{
    gl_target_resolve(t);
    glReadPixels(0, 0, t->width, t->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    return gl_check(why, "read the picture");
}
