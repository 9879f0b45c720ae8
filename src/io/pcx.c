/* ZSoft PCX: one plane of 8-bit indices, or 8-bit planes of red, green, blue and perhaps alpha. */
#include "io/bytes.h"
#include "io/codecs.h"

enum { HEADER_BYTES = 128, PALETTE_BYTES = 768, PALETTE_MARK = 12, RUN_MARK = 0xC0, MAX_RUN = 63 };

/* Some writers let a run cross the end of a row, so the rows are one stream. */
typedef struct run_reader {
    const uint8_t *at, *end;
    bool coded;
    uint8_t value, repeats;
} run_reader;

static bool next_value(run_reader *r)
{
    while (r->repeats == 0) {
        bool run = r->at < r->end && r->coded && *r->at >= RUN_MARK;
        r->repeats = run ? *r->at++ & MAX_RUN : 1;
        if (r->at == r->end)
            return false;
        r->value = *r->at++;
    }
    r->repeats--;
    return true;
}

/* A plane's row of `stride` bytes may end in padding. */
static bool read_plane(run_reader *r, uint32_t stride, uint32_t width, uint8_t *channel)
{
    for (size_t x = 0; x < stride; x++) {
        if (!next_value(r))
            return false;
        if (x < width)
            channel[4 * x] = r->value;
    }
    return true;
}

static bool read_rows(run_reader *r, uint32_t planes, uint32_t stride, sinew_pixels *pixels)
{
    memset(pixels->rgba, 255, pixel_count(pixels) * 4);
    for (size_t y = 0; y < pixels->height; y++)
        for (uint32_t plane = 0; plane < planes; plane++)
            if (!read_plane(r, stride, pixels->width, pixels->rgba + 4 * y * pixels->width + plane))
                return false;
    return true;
}

bool sinew_pcx_decode(sinew_context *context, sinew_bytes file, sinew_pixels **pixels)
{
    const uint8_t *header = file.data;
    uint32_t bits = header[3], planes = header[65], stride = load_u16(header + 66);
    int width = load_u16(header + 8) - load_u16(header + 4) + 1;
    int height = load_u16(header + 10) - load_u16(header + 6) + 1;
    if (bits != 8 || (planes != 1 && planes != 3 && planes != 4))
        return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                             "%u planes of %u bits are neither 256 colours nor true colour", planes,
                             bits);
    if (width <= 0 || height <= 0 || stride < (uint32_t)width)
        return sinew_fail(context, "%d by %d pixels in rows of %u bytes", width, height, stride);

    run_reader r = {header + HEADER_BYTES, file.data + file.size, .coded = header[2] == 1};
    if (planes == 1) {
        if (r.end - r.at <= PALETTE_BYTES || r.end[-PALETTE_BYTES - 1] != PALETTE_MARK)
            return sinew_fail(context, "it does not end in a palette");
        r.end -= PALETTE_BYTES + 1;
    }
    if ((uint64_t)height * planes * stride > (uint64_t)(r.end - r.at) * MAX_RUN)
        return sinew_fail(context, "it is too short for %d by %d pixels", width, height);
    if (!sinew_pixels_allocate(context, (uint32_t)width, (uint32_t)height, pixels))
        return false;
    if (!read_rows(&r, planes, stride, *pixels))
        return sinew_fail(context, "it ends before its last row");

    const uint8_t *palette = file.data + file.size - (planes == 1 ? PALETTE_BYTES : 0);
    for (size_t i = 0; planes == 1 && i < pixel_count(*pixels); i++)
        memcpy((*pixels)->rgba + 4 * i, palette + 3 * (*pixels)->rgba[4 * i], 3);
    return true;
}
