/* RGBA scanline EXR files. These use no context, so that several can run at once. */
#ifndef SINEW_IO_EXR_H
#define SINEW_IO_EXR_H

#include <sinew/vat.h>

typedef struct exr_picture {
    uint32_t width, height;
    sinew_texel texel;
    uint8_t *texels; /* rows from the top */
    char why[160];   /* after a failure */
} exr_picture;

bool sinew_exr_write(exr_picture *picture, const char *path);

/* Fills the texels from a file, which must have the picture's size. */
bool sinew_exr_decode(exr_picture *picture, sinew_bytes file);

#endif
