/* Decoded pictures: a model's images in, renders out. Part of sinew-assets. */
#ifndef SINEW_PIXELS_H
#define SINEW_PIXELS_H

#include "context.h"

/* Rows from the top, with no gap; four bytes a pixel, not premultiplied. */
typedef struct sinew_pixels {
    uint32_t width, height;
    uint8_t *rgba;
} sinew_pixels;

/* Decodes an image file, known by its content. */
SINEW_API sinew_pixels *sinew_pixels_decode(sinew_context *context, sinew_bytes file);
/* Only for what sinew_pixels_decode returned. */
SINEW_API void sinew_pixels_destroy(sinew_pixels *pixels);

/* Writes `frame_count` pictures of one size, each shown for `frame_seconds`, by the path's
 * extension: .png for a single one, or a looping .webp or .gif. It appears whole or not at all. */
SINEW_API bool sinew_pixels_save(sinew_context *context, const sinew_pixels *frames,
                                 uint32_t frame_count, float frame_seconds, const char *path);

#endif
