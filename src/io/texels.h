/* Files of data textures, which come back bit for bit. Compressing uses the context's workers. */
#ifndef SINEW_IO_TEXELS_H
#define SINEW_IO_TEXELS_H

#include "base/arena.h"

#include <sinew/vat.h>

typedef struct texel_image {
    uint32_t width, height;
    sinew_texel texel;
    uint8_t *texels; /* RGBA, in rows from the top */
} texel_image;

static inline size_t image_row_bytes(const texel_image *image)
{
    return image->width * sinew_texel_bytes(image->texel);
}

static inline sinew_bytes image_bytes(const texel_image *image)
{
    return (sinew_bytes){image->texels, image->height * image_row_bytes(image)};
}

/* Writing makes a file whole or not at all, and its error names the path. Decoding fills the texels
 * from a file, which must have the image's size and kind of texel. */
typedef bool texels_writer(sinew_context *context, const texel_image *image, const char *path);
typedef bool texels_decoder(sinew_context *context, sinew_bytes file, const texel_image *image);

/* Halves or floats, in ZIP scanlines. */
texels_writer sinew_exr_write;
texels_decoder sinew_exr_decode;

/* Integers, without their alpha, which decodes as opaque. */
texels_writer sinew_png_write_texels;
texels_decoder sinew_png_decode_texels;

texels_writer sinew_ktx2_write;
texels_decoder sinew_ktx2_decode;

/* The texels alone. */
texels_writer sinew_raw_write;
texels_decoder sinew_raw_decode;

#endif
