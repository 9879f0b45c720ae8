#include "io/codecs.h"
#include "io/image_kind.h"
#include "io/path.h"
#include "io/png.h"
#include "io/write.h"

/* Of an animation. Its milliseconds then fit an int. */
#define MAX_SECONDS 86400

bool sinew_pixels_allocate(sinew_context *context, uint32_t width, uint32_t height,
                           sinew_pixels **pixels)
{
    uint64_t count = (uint64_t)width * height;
    if (count == 0)
        return sinew_fail(context, "it has no pixels");
    if (!sinew_within(context, count, max_pixels, "pixels") ||
        !sinew_within_limit(context, count, SIZE_MAX / 8, "pixels"))
        return sinew_blame(context, "%u by %u", width, height);
    *pixels = sinew_allocate(context, 1, sizeof **pixels + (size_t)count * 4);
    if (*pixels)
        **pixels = (sinew_pixels){width, height, (uint8_t *)(*pixels + 1)};
    return *pixels != NULL;
}

void sinew_pixels_destroy(sinew_pixels *pixels)
{
    sinew_release(pixels);
}

static bool decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    switch (sinew_image_kind(file)) {
    case IMAGE_PNG:
        return sinew_png_decode(context, file, pixels) || sinew_blame(context, "PNG");
    case IMAGE_JPEG:
        return sinew_jpeg_decode(context, file, pixels) || sinew_blame(context, "JPEG");
    case IMAGE_WEBP:
        return sinew_webp_decode(context, file, pixels) || sinew_blame(context, "WebP");
    case IMAGE_BMP:
        return sinew_bmp_decode(context, file, pixels) || sinew_blame(context, "BMP");
    case IMAGE_PCX:
        return sinew_pcx_decode(context, file, pixels) || sinew_blame(context, "PCX");
    case IMAGE_KTX2:
        return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED, "KTX2 images cannot be decoded");
    case IMAGE_OTHER:
        break;
    }
    if (sinew_may_be_tga(file))
        return sinew_tga_decode(context, file, pixels) || sinew_blame(context, "TGA");
    return sinew_fail(context, "it is not a PNG, JPEG, WebP, TGA, BMP or PCX image");
}

sinew_pixels *sinew_pixels_decode(sinew_context *context, sinew_bytes file)
{
    sinew_pixels *pixels = NULL;
    if (decode(context, file, &pixels))
        return pixels;
    sinew_pixels_destroy(pixels);
    return NULL;
}

static bool check_film(sinew_context *context, const film *f)
{
    if (f->frame_count == 0 || pixel_count(f->frames) == 0)
        return sinew_fail(context, "there are no pixels to write");
    for (uint32_t i = 1; i < f->frame_count; i++)
        if (f->frames[i].width != f->frames->width || f->frames[i].height != f->frames->height)
            return sinew_fail(context, "frame %u differs in size from the first", i);
    if (!(f->frame_seconds > 0 && (double)f->frame_seconds * f->frame_count <= MAX_SECONDS))
        return sinew_fail(context, "frames must last more than no time, and a day at most in all");
    return true;
}

static bool encode(sinew_arena *arena, const film *f, const char *path, sinew_bytes *file)
{
    if (sinew_path_has_extension(path, ".webp"))
        return sinew_webp_encode(arena, f, file);
    if (sinew_path_has_extension(path, ".gif"))
        return sinew_gif_encode(arena, f, file);
    if (!sinew_path_has_extension(path, ".png"))
        return sinew_fail_as(arena->context, SINEW_ERROR_UNSUPPORTED,
                             "a picture's name must end in .png, .webp or .gif");
    if (f->frame_count > 1)
        return sinew_fail(arena->context, "a .png holds one frame, not %u", f->frame_count);
    return sinew_png_encode(arena, f->frames, file);
}

bool sinew_pixels_save(sinew_context *context, const sinew_pixels *frames, uint32_t frame_count,
                       float frame_seconds, const char *path)
{
    film f = {frames, frame_count, frame_count == 1 ? 1 : frame_seconds};
    sinew_arena arena = {.context = context};
    sinew_bytes file;
    bool ok = check_film(context, &f) && encode(&arena, &f, path, &file)
                  ? sinew_write_file(context, path, &file, 1)
                  : sinew_blame(context, "%s", path);
    sinew_arena_release(&arena);
    return ok;
}
