#include "support/bed.h"

#include "io/buffer.h"
#include "io/png.h"

#include <stdlib.h>
#include <turbojpeg.h>
#include <zlib.h>
#ifdef SINEW_HAVE_GIF
#include <gif_lib.h>
#endif
#ifdef SINEW_HAVE_WEBPMUX
#include <webp/encode.h>
#include <webp/mux.h>
#endif

#define BYTES(array) ((sinew_bytes){array, sizeof(array)})
#define SKIP_WITHOUT(package) (print_message("this needs " package "\n"), skip())

/* Two by two: red, green, then blue, white. */
static const uint8_t corners[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                  0,   0, 255, 255, 255, 255, 255, 255};

static void check_decodes(test_bed *bed, sinew_bytes file, uint32_t width, uint32_t height,
                          const uint8_t *want, int tolerance)
{
    sinew_pixels *pixels = sinew_pixels_decode(bed->context, file);
    assert_ok(bed, pixels);
    assert_int_equal(pixels->width, width);
    assert_int_equal(pixels->height, height);
    for (size_t i = 0; i < (size_t)width * height * 4; i++)
        assert_near(pixels->rgba[i], want[i], tolerance);
    sinew_pixels_destroy(pixels);
}

/* Also that it is refused when cut by `spare` bytes or more, and under a limit that it passes. */
static void check_file(test_bed *bed, sinew_bytes file, size_t spare, const uint8_t *want)
{
    check_decodes(bed, file, 2, 2, want, 0);
    for (size_t size = 0; size + spare < file.size; size++)
        assert_null(sinew_pixels_decode(
            bed->context, (sinew_bytes){SINEW_COPY(bed->arena, file.data, size), size}));

    sinew_context_options options = bed_options(bed);
    options.max_pixels = 3;
    sinew_context *tight = sinew_context_create(&options);
    assert_null(sinew_pixels_decode(tight, file));
    assert_contains(sinew_context_error(tight), "2 by 2: 4 pixels pass the limit of 3");
    sinew_context_destroy(tight);
}

static void put_big_endian(sinew_buffer *file, uLong value)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        sinew_buffer_append(file, &(uint8_t){(uint8_t)(value >> shift)}, 1);
}

static void put_chunk(sinew_buffer *file, const char *type, sinew_bytes data)
{
    put_big_endian(file, data.size);
    size_t start = file->bytes.count;
    sinew_buffer_string(file, type);
    sinew_buffer_append(file, data.data, data.size);
    put_big_endian(file, crc32(0, file->bytes.items + start, (uInt)data.size + 4));
}

TEST(png_with_a_palette_and_transparency)
{
    static const uint8_t header[] = {0, 0, 0, 2, 0, 0, 0, 2, 2, 3, 0, 0, 0};
    static const uint8_t palette[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255};
    static const uint8_t alphas[] = {7}, rows[] = {0, 0x10, 0, 0xB0};
    uint8_t packed[64], want[sizeof corners];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, rows, sizeof rows), Z_OK);
    sinew_buffer file = {.arena = bed->arena};
    sinew_buffer_string(&file, "\x89PNG\r\n\x1A\n");
    put_chunk(&file, "IHDR", BYTES(header));
    put_chunk(&file, "PLTE", BYTES(palette));
    put_chunk(&file, "tRNS", BYTES(alphas));
    put_chunk(&file, "IDAT", (sinew_bytes){packed, size});
    put_chunk(&file, "IEND", (sinew_bytes){packed, 0});
    memcpy(want, corners, sizeof want);
    want[3] = 7;
    check_file(bed, sinew_buffer_bytes(&file), 20, want);
}

TEST(png_keeps_alpha_only_where_there_is_some)
{
    enum { COLOR_TYPE_AT = 25, RGB = 2, RGBA = 6 };
    uint8_t rgba[sizeof corners];
    memcpy(rgba, corners, sizeof rgba);
    for (int clear = 0; clear < 2; clear++) {
        rgba[15] = clear ? 254 : 255;
        sinew_bytes file;
        assert_ok(bed, sinew_png_encode(bed->arena, &(sinew_pixels){2, 2, rgba}, &file));
        assert_int_equal(file.data[COLOR_TYPE_AT], clear ? RGBA : RGB);
        check_decodes(bed, file, 2, 2, rgba, 0);
    }
}

TEST(jpeg_in_colours_and_in_inks)
{
    uint8_t inks[sizeof corners], dimmed[sizeof corners];
    for (size_t i = 0; i < sizeof corners; i++) {
        inks[i] = i % 4 == 3 ? 100 : corners[i];
        dimmed[i] = i % 4 == 3 ? 255 : (uint8_t)(corners[i] * 100 / 255);
    }
    tjhandle encoder = tjInitCompress();
    for (int cmyk = 0; cmyk < 2; cmyk++) {
        unsigned char *data = NULL;
        unsigned long size = 0;
        assert_int_equal(tjCompress2(encoder, cmyk ? inks : corners, 2, 0, 2,
                                     cmyk ? TJPF_CMYK : TJPF_RGBA, &data, &size, TJSAMP_444, 100,
                                     0),
                         0);
        check_decodes(bed, (sinew_bytes){data, size}, 2, 2, cmyk ? dimmed : corners, 4);
        assert_null(sinew_pixels_decode(bed->context, (sinew_bytes){data, size - 20}));
        assert_error(bed, "JPEG: ");
        tjFree(data);
    }
    tjDestroy(encoder);
}

/* Two by two, from (5, 5), in rows padded to four bytes. */
static sinew_buffer start_pcx(test_bed *bed, uint8_t planes)
{
    uint8_t header[128] = {10, 5, 1, 8, 5, 0, 5, 0, 6, 0, 6, 0, [66] = 4};
    header[65] = planes;
    sinew_buffer file = {.arena = bed->arena};
    sinew_buffer_append(&file, header, sizeof header);
    return file;
}

TEST(pcx_with_a_palette)
{
    /* The run of 2s crosses from the first row's padding into the second row. */
    static const uint8_t rows[] = {0, 1, 0xC3, 2, 0xC3, 200, 12};
    static const uint8_t palette[768] = {255, 0, 0, 0, 255, 0, 0, 0, 255, [600] = 255, 255, 255};
    sinew_buffer file = start_pcx(bed, 1);
    sinew_buffer_append(&file, rows, sizeof rows);
    sinew_buffer_append(&file, palette, sizeof palette);
    check_file(bed, sinew_buffer_bytes(&file), 0, corners);
}

TEST(pcx_in_planes)
{
    static const uint8_t rows[] = {0xC1, 255,  0xC4, 0,    0xC1, 255,  0xC6, 0,    0,  0xC1,
                                   255,  0xC3, 0,    0xC1, 255,  0xC2, 0,    0xC4, 255};
    sinew_buffer file = start_pcx(bed, 3);
    sinew_buffer_append(&file, rows, sizeof rows);
    check_file(bed, sinew_buffer_bytes(&file), 0, corners);

    memset(file.bytes.items + 8, 255, 4);
    memset(file.bytes.items + 66, 255, 2);
    assert_null(sinew_pixels_decode(bed->context, sinew_buffer_bytes(&file)));
    assert_error(bed, "PCX: it is too short for 65531 by 65531 pixels");
}

TEST(tga_and_bmp_from_the_bottom_and_the_top)
{
#ifndef SINEW_HAVE_STB
    SKIP_WITHOUT("libstb-dev");
#endif
    static const uint8_t plain[] = {[2] = 2, [12] = 2, 0,   2, 0, 24,  0, 255, 0, 0,
                                    255,     255,      255, 0, 0, 255, 0, 255, 0};
    static const uint8_t coded_from_top[] = {[2] = 10, [12] = 2, 0, 2,   0,   24,  32,
                                             2,        0,        0, 255, 0,   255, 0,
                                             255,      0,        0, 128, 255, 255, 255};
    check_file(bed, BYTES(plain), 0, corners);
    check_file(bed, BYTES(coded_from_top), 0, corners);

    uint8_t bmp[70] = {'B', 'M', 70, [10] = 54, [14] = 40, [18] = 2, [22] = 2, [26] = 1, [28] = 24};
    static const uint8_t top[8] = {0, 0, 255, 0, 255, 0}, bottom[8] = {255, 0, 0, 255, 255, 255};
    memcpy(bmp + 54, bottom, 8);
    memcpy(bmp + 62, top, 8);
    check_file(bed, BYTES(bmp), 0, corners);
    memcpy(bmp + 22, &(int32_t){-2}, 4);
    memcpy(bmp + 54, top, 8);
    memcpy(bmp + 62, bottom, 8);
    check_file(bed, BYTES(bmp), 0, corners);
}

TEST(other_files_are_refused)
{
    static const uint8_t text[] = "GIF89a is not among the formats", ktx[] = "\xABKTX 20\xBB";
    assert_null(sinew_pixels_decode(bed->context, BYTES(text)));
    assert_error(bed, "it is not a PNG");
    assert_null(sinew_pixels_decode(bed->context, BYTES(ktx)));
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_UNSUPPORTED);
}

enum { SIDE = 64, FRAMES = 3 };

/* Gradients of thousands of colours. Only the left half changes from frame to frame. */
static sinew_pixels *make_frames(test_bed *bed)
{
    sinew_pixels *frames = SINEW_NEW(bed->arena, sinew_pixels, FRAMES);
    for (int f = 0; f < FRAMES; f++) {
        frames[f] = (sinew_pixels){SIDE, SIDE, SINEW_NEW(bed->arena, uint8_t, SIDE * SIDE * 4)};
        for (int i = 0; i < SIDE * SIDE; i++) {
            int x = i % SIDE, y = i / SIDE, blue = x < SIDE / 2 ? 40 * f : 0;
            uint8_t color[] = {(uint8_t)(2 * x), (uint8_t)(2 * y), (uint8_t)blue, 255};
            memcpy(frames[f].rgba + 4 * i, color, 4);
        }
    }
    return frames;
}

TEST(webp_in_and_out)
{
#ifdef SINEW_HAVE_WEBPMUX
    uint8_t *data = NULL;
    size_t size = WebPEncodeLosslessRGBA(corners, 2, 2, 8, &data);
    check_file(bed, (sinew_bytes){data, size}, 0, corners);
    WebPFree(data);

    const char *path = bed_path(bed, "loop.WEBP");
    sinew_pixels *frames = make_frames(bed);
    assert_ok(bed, sinew_pixels_save(bed->context, frames, FRAMES, 1.0f / 30, path));
    sinew_bytes file = bed_read(bed, path);
    WebPMux *mux = WebPMuxCreate(&(WebPData){file.data, file.size}, 0);
    WebPMuxAnimParams loop;
    assert_int_equal(WebPMuxGetAnimationParams(mux, &loop), WEBP_MUX_OK);
    assert_int_equal(loop.loop_count, 0);
    for (uint32_t i = 0; i < FRAMES; i++) {
        WebPMuxFrameInfo frame;
        assert_int_equal(WebPMuxGetFrame(mux, i + 1, &frame), WEBP_MUX_OK);
        assert_int_equal(frame.duration, i == 1 ? 34 : 33);
        if (i == 0)
            check_decodes(bed, (sinew_bytes){frame.bitstream.bytes, frame.bitstream.size}, SIDE,
                          SIDE, frames->rgba, 8);
        WebPDataClear(&frame.bitstream);
    }
    WebPMuxDelete(mux);
#else
    SKIP_WITHOUT("libwebp-dev");
#endif
}

#ifdef SINEW_HAVE_GIF
/* Plays the file as a viewer would, and returns its length in hundredths of a second. */
static int check_gif(const char *path, const sinew_pixels *frames, int count, int tolerance)
{
    int error = 0, ticks = 0;
    GifFileType *gif = DGifOpenFileName(path, &error);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->ImageCount, count);
    assert_memory_equal(gif->SavedImages->ExtensionBlocks->Bytes, "NETSCAPE2.0", 11);
    uint8_t canvas[SIDE * SIDE][4] = {{0}};
    for (int f = 0; f < count; f++) {
        GraphicsControlBlock control;
        DGifSavedExtensionToGCB(gif, f, &control);
        ticks += control.DelayTime;
        double total_error = 0;
        for (size_t i = 0; i < (size_t)frames->width * frames->height; i++) {
            int index = gif->SavedImages[f].RasterBits[i];
            GifColorType c = gif->SColorMap->Colors[index];
            if (index != control.TransparentColor)
                memcpy(canvas[i], (uint8_t[]){c.Red, c.Green, c.Blue, 255}, 4);
            for (size_t channel = 0; channel < 4; channel++) {
                assert_near(canvas[i][channel], frames[f].rgba[4 * i + channel], tolerance);
                total_error += abs(canvas[i][channel] - frames[f].rgba[4 * i + channel]);
            }
        }
        assert_near(total_error / (3.0 * frames->width * frames->height), 0, 3);
        if (control.DisposalMode == DISPOSE_BACKGROUND)
            memset(canvas, 0, sizeof canvas);
    }
    DGifCloseFile(gif, &error);
    return ticks;
}
#endif

TEST(gif_is_near_for_many_colours_and_exact_for_few)
{
#ifdef SINEW_HAVE_GIF
    /* 255 colours over two planes of 128 by 128 lie about 11 apart. That is a mean error of a
     * quarter of a step, and a dithered pixel may be two or three steps off. */
    const char *path = bed_path(bed, "loop.gif");
    sinew_pixels *frames = make_frames(bed);
    assert_ok(bed, sinew_pixels_save(bed->context, frames, FRAMES, 1.0f / 30, path));
    assert_int_equal(check_gif(path, frames, FRAMES, 32), 10);

    for (int f = 0; f < 2; f++) {
        frames[f].width = frames[f].height = 2;
        memcpy(frames[f].rgba, corners, sizeof corners);
        memset(frames[f].rgba + 4 * f, 0, 4);
    }
    assert_ok(bed, sinew_pixels_save(bed->context, frames, 2, 0.02f, path));
    assert_int_equal(check_gif(path, frames, 2, 0), 4);
    assert_no_warning(bed);
    assert_ok(bed, sinew_pixels_save(bed->context, frames, 2, 0.01f, path));
    assert_warned(bed, "at most 50 frames a second");
#else
    SKIP_WITHOUT("libgif-dev");
#endif
}

TEST(a_failed_save_leaves_nothing)
{
    sinew_pixels *frames = make_frames(bed);
    assert_false(sinew_pixels_save(bed->context, frames, 2, 1, bed_path(bed, "a.png")));
    assert_error(bed, "a.png: a .png holds one frame, not 2");
    assert_false(sinew_pixels_save(bed->context, frames, 1, 1, bed_path(bed, "a.tiff")));
    assert_error(bed, "must end in .png, .webp or .gif");
    assert_false(sinew_pixels_save(bed->context, frames, 2, NAN, bed_path(bed, "a.gif")));
    assert_error(bed, "frames must last");
    frames[1].width--;
    assert_false(sinew_pixels_save(bed->context, frames, 2, 1, bed_path(bed, "a.gif")));
    assert_error(bed, "frame 1 differs in size");
    assert_false(bed_exists(bed, "a.png") || bed_exists(bed, "a.tiff") || bed_exists(bed, "a.gif"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(png_with_a_palette_and_transparency),
        BED_TEST(png_keeps_alpha_only_where_there_is_some),
        BED_TEST(jpeg_in_colours_and_in_inks),
        BED_TEST(pcx_with_a_palette),
        BED_TEST(pcx_in_planes),
        BED_TEST(tga_and_bmp_from_the_bottom_and_the_top),
        BED_TEST(other_files_are_refused),
        BED_TEST(webp_in_and_out),
        BED_TEST(gif_is_near_for_many_colours_and_exact_for_few),
        BED_TEST(a_failed_save_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
