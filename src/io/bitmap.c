/* TGA and BMP, through stb_image. It fills in what a cut file lacks, so lengths are checked here.
 */
#include "io/bytes.h"
#include "io/codecs.h"

enum { TGA_HEADER_BYTES = 18, TGA_RUN_LENGTH = 8 };

/* No other format that stb_image knows can start with these bytes. */
bool sinew_may_be_tga(sinew_bytes file)
{
    if (file.size < TGA_HEADER_BYTES)
        return false;
    int has_map = file.data[1], type = file.data[2] & ~TGA_RUN_LENGTH, bits = file.data[16];
    return has_map <= 1 && type >= 1 && type <= 3 &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

#ifdef SINEW_HAVE_STB

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>

static bool decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    int width, height, channels;
    if (!sinew_within_limit(context, file.size, INT_MAX, "bytes"))
        return false;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels))
        return sinew_fail(context, "its header is damaged, or of a variant that cannot be decoded");
    /* A BMP whose rows run from the top has a negative height. */
    if (!sinew_pixels_allocate(context, (uint32_t)width, (uint32_t)llabs(height), pixels))
        return false;
    uint8_t *rgba = stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4);
    if (!rgba)
        return sinew_fail(context, "%s", stbi_failure_reason());
    memcpy((*pixels)->rgba, rgba, pixel_count(*pixels) * 4);
    stbi_image_free(rgba);
    return true;
}

static bool tga_is_whole(sinew_bytes file)
{
    const uint8_t *header = file.data;
    uint64_t left = (uint64_t)load_u16(header + 12) * load_u16(header + 14);
    uint64_t pixel_bytes = (header[16] + 7) / 8;
    uint64_t at = TGA_HEADER_BYTES + header[0];
    if (header[1])
        at += load_u16(header + 5) * (uint64_t)((header[7] + 7) / 8);
    if (!(header[2] & TGA_RUN_LENGTH))
        return bytes_hold(file, at, left, pixel_bytes);
    while (left > 0 && at < file.size) {
        uint8_t packet = file.data[at++];
        uint64_t count = SINEW_MIN((packet & 127U) + 1, left);
        at += (packet & 128 ? 1 : count) * pixel_bytes;
        left -= count;
    }
    return left == 0 && at <= file.size;
}

static bool bmp_is_whole(sinew_bytes file)
{
    enum { OLDEST_HEADER_BYTES = 12, FIELDS_END = 34, RLE8 = 1, RLE4 = 2 };
    if (file.size < FIELDS_END)
        return false;
    const uint8_t *header = file.data;
    bool oldest = load_u32(header + 14) == OLDEST_HEADER_BYTES;
    if (!oldest && (header[30] == RLE8 || header[30] == RLE4))
        return true; /* which stb_image refuses */
    uint64_t width = oldest ? load_u16(header + 18) : load_u32(header + 18);
    uint64_t height = oldest ? load_u16(header + 20) : llabs((int32_t)load_u32(header + 22));
    uint64_t bits = load_u16(header + (oldest ? 24 : 28));
    return bytes_hold(file, load_u32(header + 10), height, (width * bits + 31) / 32 * 4);
}

bool sinew_tga_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    return tga_is_whole(file) ? decode(context, file, pixels)
                              : sinew_fail(context, "it ends before its last row");
}

bool sinew_bmp_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    return bmp_is_whole(file) ? decode(context, file, pixels)
                              : sinew_fail(context, "it ends before its last row");
}

#else

bool sinew_tga_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    (void)file, (void)pixels;
    return sinew_fail_without(context, "decoding it", "libstb-dev");
}

bool sinew_bmp_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    return sinew_tga_decode(context, file, pixels);
}

#endif
