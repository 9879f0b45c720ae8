#include "picture.h"

bool picture_resize(picture *p, uint32_t width, uint32_t height, uint32_t panel_count, fault *why)
{
    const uint32_t each = width > panel_count ? width / panel_count : 1;
    if (p->width == each * panel_count && p->height == height && p->panel_count == panel_count)
        return true;
    picture_close(p);
    if (!gl_target_open(&p->panel, each, height, why))
        return false;
    glGenTextures(1, &p->texture);
    glBindTexture(GL_TEXTURE_2D, p->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)(each * panel_count), (GLsizei)height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glGenFramebuffers(1, &p->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, p->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, p->texture, 0);
    p->width = each * panel_count;
    p->height = height;
    p->panel_count = panel_count;
    return gl_check(why, "make the picture");
}

void picture_close(picture *p)
{
    gl_target_close(&p->panel);
    glDeleteFramebuffers(1, &p->framebuffer);
    glDeleteTextures(1, &p->texture);
    *p = (picture){0};
}

gl_picture picture_panel(const picture *p)
{
    return (gl_picture){p->panel.drawn, p->panel.width, p->panel.height};
}

void picture_keep_panel(const picture *p, uint32_t index)
{
    const GLint width = p->panel.width, height = p->panel.height, left = (GLint)index * width;
    gl_target_resolve(&p->panel);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, p->framebuffer);
    glBlitFramebuffer(0, 0, width, height, left, 0, left + width, height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

void picture_read(const picture *p, const sinew_pixels *out)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, p->framebuffer);
    glReadPixels(0, 0, (GLsizei)p->width, (GLsizei)p->height, GL_RGBA, GL_UNSIGNED_BYTE, out->rgba);
    turn_over(out);
}
