#include "io/codecs.h"

#ifdef SINEW_HAVE_WEBP

#include <webp/decode.h>

bool sinew_webp_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.data, file.size, &features) != VP8_STATUS_OK)
        return sinew_fail(context, "its header is damaged");
    if (features.has_animation)
        return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED, "it is an animation");
    if (!sinew_pixels_allocate(context, (uint32_t)features.width, (uint32_t)features.height,
                               pixels))
        return false;
    return WebPDecodeRGBAInto(file.data, file.size, (*pixels)->rgba, pixel_count(*pixels) * 4,
                              features.width * 4) ||
           sinew_fail(context, "it is damaged or cut short");
}

#else

bool sinew_webp_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    (void)file, (void)pixels;
    return sinew_fail_without(context, "decoding it", "libwebp-dev");
}

#endif

#ifdef SINEW_HAVE_WEBPMUX

#include <webp/encode.h>
#include <webp/mux.h>

enum { QUALITY = 90, EFFORT = 3, TICKS_PER_SECOND = 1000 };

static bool add_frame(WebPAnimEncoder *encoder, const sinew_pixels *frame, int tick)
{
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, QUALITY) || !WebPPictureInit(&picture))
        return false;
    config.method = EFFORT;
    picture.use_argb = 1;
    picture.width = (int)frame->width;
    picture.height = (int)frame->height;
    bool ok = WebPPictureImportRGBA(&picture, frame->rgba, picture.width * 4) &&
              WebPAnimEncoderAdd(encoder, &picture, tick, &config);
    WebPPictureFree(&picture);
    return ok;
}

static bool encode(sinew_context *context, WebPAnimEncoder *encoder, const film *f, WebPData *data)
{
    for (uint32_t i = 0; i < f->frame_count; i++) {
        if (!sinew_progress(context, "encoding", (float)i / (float)f->frame_count))
            return false;
        if (!add_frame(encoder, &f->frames[i], film_tick(f, i, TICKS_PER_SECOND)))
            return sinew_fail(context, "frame %u: %s", i, WebPAnimEncoderGetError(encoder));
    }
    return (WebPAnimEncoderAdd(encoder, NULL, film_tick(f, f->frame_count, TICKS_PER_SECOND),
                               NULL) &&
            WebPAnimEncoderAssemble(encoder, data)) ||
           sinew_fail(context, "%s", WebPAnimEncoderGetError(encoder));
}

bool sinew_webp_encode(sinew_arena *arena, const film *f, sinew_bytes *file)
{
    sinew_context *context = arena->context;
    if (SINEW_MAX(f->frames->width, f->frames->height) > WEBP_MAX_DIMENSION)
        return sinew_fail(context, "a WebP's sides are at most %d pixels", WEBP_MAX_DIMENSION);
    WebPAnimEncoder *encoder =
        WebPAnimEncoderNew((int)f->frames->width, (int)f->frames->height, NULL);
    if (!encoder)
        return sinew_fail_as(context, SINEW_ERROR_MEMORY, "out of memory");
    WebPData data = {0};
    *file = (sinew_bytes){0};
    if (encode(context, encoder, f, &data))
        *file = (sinew_bytes){SINEW_COPY(arena, data.bytes, data.size), data.size};
    WebPDataClear(&data);
    WebPAnimEncoderDelete(encoder);
    return file->data != NULL;
}

#else

bool sinew_webp_encode(sinew_arena *arena, const film *f, sinew_bytes *file)
{
    (void)f, (void)file;
    return sinew_fail_without(arena->context, "writing WebP", "libwebp-dev");
}

#endif
