#include "io/codecs.h"

#ifdef SINEW_HAVE_GIF

#include "io/quantizer.h"

#include <gif_lib.h>

/* Browsers show a frame with a shorter delay for a tenth of a second. */
enum { TICKS_PER_SECOND = 100, LEAST_DELAY = 2 };

typedef struct gif_writer {
    GifFileType *gif;
    const film *film;
    quantizer quantizer;
    uint8_t *row;
    uint8_t *shown; /* the index of every pixel so far */
} gif_writer;

static int append(GifFileType *gif, const GifByteType *data, int size)
{
    sinew_buffer *buffer = gif->UserData;
    sinew_buffer_append(buffer, data, (size_t)size);
    return size;
}

static bool put_header(gif_writer *w)
{
    GifColorType colors[256] = {{0}};
    for (uint32_t i = 0; i < w->quantizer.color_count; i++) {
        const uint8_t *color = w->quantizer.colors[i];
        colors[i] = (GifColorType){color[0], color[1], color[2]};
    }
    ColorMapObject map = {.ColorCount = 256, .BitsPerPixel = 8, .Colors = colors};
    const sinew_pixels *first = w->film->frames;
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    EGifSetGifVersion(w->gif, true);
    return EGifPutScreenDesc(w->gif, (int)first->width, (int)first->height, 8, QUANTIZER_CLEAR,
                             &map) &&
           EGifPutExtensionLeader(w->gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(w->gif, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(w->gif, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(w->gif);
}

static bool put_control(gif_writer *w, uint32_t index)
{
    int delay = film_tick(w->film, index + 1, TICKS_PER_SECOND) -
                film_tick(w->film, index, TICKS_PER_SECOND);
    GraphicsControlBlock control = {
        .DisposalMode = w->quantizer.has_clear ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = SINEW_MAX(delay, LEAST_DELAY),
        .TransparentColor = QUANTIZER_CLEAR,
    };
    GifByteType bytes[4];
    return EGifPutExtension(w->gif, GRAPHICS_EXT_FUNC_CODE,
                            (int)EGifGCBToExtension(&control, bytes), bytes);
}

/* Lets the frame before show through where nothing changed, which compresses far better. */
static void clear_repeats(uint8_t *row, uint8_t *shown, uint32_t width)
{
    for (uint32_t x = 0; x < width; x++)
        if (row[x] == shown[x])
            row[x] = QUANTIZER_CLEAR;
        else
            shown[x] = row[x];
}

static bool put_frame(gif_writer *w, uint32_t index)
{
    const sinew_pixels *frame = &w->film->frames[index];
    bool ok = put_control(w, index) &&
              EGifPutImageDesc(w->gif, 0, 0, (int)frame->width, (int)frame->height, false, NULL);
    for (uint32_t y = 0; ok && y < frame->height; y++) {
        sinew_quantizer_map(&w->quantizer, frame, y, w->row);
        if (!w->quantizer.has_clear)
            clear_repeats(w->row, w->shown + (size_t)y * frame->width, frame->width);
        ok = EGifPutLine(w->gif, w->row, (int)frame->width);
    }
    return ok;
}

static bool put_film(sinew_context *context, gif_writer *w)
{
    bool ok = put_header(w);
    for (uint32_t i = 0; ok && i < w->film->frame_count; i++) {
        if (!sinew_progress(context, "encoding", (float)i / (float)w->film->frame_count))
            return false;
        ok = put_frame(w, i);
    }
    return ok || sinew_fail(context, "giflib failed with code %d", w->gif->Error);
}

bool sinew_gif_encode(sinew_arena *arena, const film *f, sinew_bytes *file)
{
    sinew_context *context = arena->context;
    if (SINEW_MAX(f->frames->width, f->frames->height) > UINT16_MAX ||
        film_tick(f, 1, TICKS_PER_SECOND) >= UINT16_MAX)
        return sinew_fail(context, "a GIF's frame is at most 65535 pixels a side and 655 seconds");
    if (f->frame_seconds < (float)LEAST_DELAY / TICKS_PER_SECOND * 0.999f)
        sinew_warn(context, "a GIF shows at most 50 frames a second, so this one will play slowly");

    gif_writer w = {.film = f,
                    .row = sinew_arena_take(arena, f->frames->width, 1),
                    .shown = sinew_arena_take(arena, pixel_count(f->frames), 1)};
    if (!w.row || !w.shown || !sinew_quantizer_fit(arena, f, &w.quantizer))
        return false;
    memset(w.shown, QUANTIZER_CLEAR, pixel_count(f->frames));

    sinew_buffer buffer = {.arena = arena};
    int error;
    w.gif = EGifOpen(&buffer, append, &error);
    if (!w.gif)
        return sinew_fail_as(context, SINEW_ERROR_MEMORY, "out of memory");
    bool ok = put_film(context, &w);
    EGifCloseFile(w.gif, &error);
    *file = sinew_buffer_bytes(&buffer);
    return ok && !buffer.failed;
}

#else

bool sinew_gif_encode(sinew_arena *arena, const film *f, sinew_bytes *file)
{
    (void)f, (void)file;
    return sinew_fail_without(arena->context, "writing GIF", "libgif-dev");
}

#endif
