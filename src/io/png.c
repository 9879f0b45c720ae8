#include "io/png.h"

#include "io/codecs.h"

#include <spng.h>

static bool check(sinew_context *context, int error)
{
    return error == 0 ||
           sinew_fail_as(context, error == SPNG_EMEM ? SINEW_ERROR_MEMORY : SINEW_ERROR_DATA, "%s",
                         spng_strerror(error));
}

bool sinew_png_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    /* Text and profiles are compressed too, so they need a cap. */
    const size_t limit = SINEW_MIN(file.size + (32 << 20), INT32_MAX);
    spng_ctx *png = spng_ctx_new(0);
    struct spng_ihdr header;
    bool ok = check(context, png ? spng_set_chunk_limits(png, limit, limit) : SPNG_EMEM) &&
              check(context, spng_set_png_buffer(png, file.data, file.size)) &&
              check(context, spng_get_ihdr(png, &header)) &&
              sinew_pixels_allocate(context, header.width, header.height, pixels) &&
              check(context, spng_decode_image(png, (*pixels)->rgba, pixel_count(*pixels) * 4,
                                               SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    spng_ctx_free(png);
    return ok;
}

static bool is_opaque(const sinew_pixels *pixels)
{
    for (size_t i = 0; i < pixel_count(pixels); i++)
        if (pixels->rgba[4 * i + 3] != 255)
            return false;
    return true;
}

static uint8_t *without_alpha(sinew_arena *arena, const sinew_pixels *pixels)
{
    uint8_t *rgb = sinew_arena_take(arena, pixel_count(pixels), 3);
    for (size_t i = 0; rgb && i < pixel_count(pixels); i++)
        memcpy(rgb + 3 * i, pixels->rgba + 4 * i, 3);
    return rgb;
}

static int append(spng_ctx *png, void *user, void *data, size_t size)
{
    (void)png;
    sinew_buffer *buffer = user;
    sinew_buffer_append(buffer, data, size);
    return buffer->failed ? SPNG_IO_ERROR : 0;
}

bool sinew_png_encode(sinew_arena *arena, const sinew_pixels *pixels, sinew_bytes *file)
{
    bool opaque = is_opaque(pixels);
    const uint8_t *samples = opaque ? without_alpha(arena, pixels) : pixels->rgba;
    if (!samples)
        return false;
    struct spng_ihdr header = {
        .width = pixels->width,
        .height = pixels->height,
        .bit_depth = 8,
        .color_type = opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA,
    };
    sinew_buffer buffer = {.arena = arena};
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    int error = png ? spng_set_png_stream(png, append, &buffer) : SPNG_EMEM;
    if (!error)
        error = spng_set_ihdr(png, &header);
    if (!error)
        error = spng_encode_image(png, samples, pixel_count(pixels) * (opaque ? 3 : 4),
                                  SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    spng_ctx_free(png);
    *file = sinew_buffer_bytes(&buffer);
    return !buffer.failed && check(arena->context, error);
}
