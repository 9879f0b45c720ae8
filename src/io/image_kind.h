/* Telling image files apart by their first bytes. */
#ifndef SINEW_IO_IMAGE_KIND_H
#define SINEW_IO_IMAGE_KIND_H

#include <sinew/base.h>

typedef enum image_kind {
    IMAGE_OTHER, /* TGA among them, which has no signature */
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_WEBP,
    IMAGE_KTX2,
    IMAGE_BMP,
    IMAGE_PCX
} image_kind;

image_kind sinew_image_kind(sinew_bytes file);

#endif
