/* Encoding PNG. */
#ifndef SINEW_IO_PNG_H
#define SINEW_IO_PNG_H

#include "base/arena.h"

#include <sinew/pixels.h>

/* A file in `arena`, without an alpha channel if every pixel is opaque. */
bool sinew_png_encode(sinew_arena *arena, const sinew_pixels *pixels, sinew_bytes *file);

#endif
