#include "io/codecs.h"

#include <turbojpeg.h>

/* JPEG stores inks inverted, so each colour is its ink times the black. */
static void inks_to_colors(sinew_pixels *pixels)
{
    for (size_t i = 0; i < pixel_count(pixels); i++) {
        uint8_t *pixel = pixels->rgba + 4 * i;
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

static bool decode(sinew_context *context, tjhandle jpeg, sinew_bytes file, sinew_pixels **pixels)
{
    int width = 0, height = 0, sampling = 0, space = 0;
    unsigned long size = (unsigned long)file.size;
    if (tjDecompressHeader3(jpeg, file.data, size, &width, &height, &sampling, &space) != 0)
        return sinew_fail(context, "%s", tjGetErrorStr2(jpeg));
    if (!sinew_pixels_allocate(context, (uint32_t)width, (uint32_t)height, pixels))
        return false;
    bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    if (tjDecompress2(jpeg, file.data, size, (*pixels)->rgba, width, 0, height,
                      inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS) != 0)
        return sinew_fail(context, "%s", tjGetErrorStr2(jpeg));
    if (inks)
        inks_to_colors(*pixels);
    return true;
}

bool sinew_jpeg_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    tjhandle jpeg = tjInitDecompress();
    if (!jpeg)
        return sinew_fail_as(context, SINEW_ERROR_MEMORY, "out of memory");
    bool ok = decode(context, jpeg, file, pixels);
    tjDestroy(jpeg);
    return ok;
}
