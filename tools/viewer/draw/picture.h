/* The viewport's picture: panels side by side, each drawn antialiased, in one texture. */
#ifndef SINEW_VIEWER_PICTURE_H
#define SINEW_VIEWER_PICTURE_H

#include "render/gl/renderer.h"
#include "render/gl/target.h"

typedef struct picture {
    uint32_t width, height, panel_count;
    GLuint texture; /* with sRGB's numbers, as the window takes them */
    GLuint framebuffer;
    gl_target panel;
} picture;

/* Its width becomes a multiple of the panels. It may be closed whether or not this succeeds. */
bool picture_resize(picture *p, uint32_t width, uint32_t height, uint32_t panel_count, fault *why);
void picture_close(picture *p);

/* Where to draw a panel, and then which of them it was. */
gl_picture picture_panel(const picture *p);
void picture_keep_panel(const picture *p, uint32_t index);

/* `out` has the picture's size. */
void picture_read(const picture *p, const sinew_pixels *out);

#endif
