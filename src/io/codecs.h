/* The image codecs behind sinew/pixels.h. Errors give the cause; the caller adds the place. */
#ifndef SINEW_IO_CODECS_H
#define SINEW_IO_CODECS_H

#include "io/buffer.h"

#include <sinew/pixels.h>

/* Not cleared. Fails for an empty picture, or one above the context's limits. */
bool sinew_pixels_allocate(sinew_context *context, uint32_t width, uint32_t height,
                           sinew_pixels **pixels);

static inline size_t pixel_count(const sinew_pixels *pixels)
{
    return (size_t)pixels->width * pixels->height;
}

/* A decoder may set `pixels` and still fail, so the caller destroys them. */
bool sinew_png_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels);
bool sinew_jpeg_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels);
bool sinew_webp_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels);
bool sinew_pcx_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels);
bool sinew_bmp_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels);
bool sinew_tga_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels);

/* TGA has no signature, so this asks whether the header makes sense as one. */
bool sinew_may_be_tga(sinew_bytes file);

/* One or more pictures of one size. */
typedef struct film {
    const sinew_pixels *frames;
    uint32_t frame_count;
    float frame_seconds;
} film;

/* When a frame starts, in whole ticks. Rounding this, not each delay, keeps the total true. */
static inline int film_tick(const film *f, uint32_t frame, int ticks_per_second)
{
    return (int)((double)f->frame_seconds * frame * ticks_per_second + 0.5);
}

/* Each loops for ever. */
bool sinew_webp_encode(sinew_arena *arena, const film *f, sinew_bytes *file);
bool sinew_gif_encode(sinew_arena *arena, const film *f, sinew_bytes *file);

#define sinew_fail_without(context, task, package)                                                 \
    sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED, task " needs a build with " package)

#endif
