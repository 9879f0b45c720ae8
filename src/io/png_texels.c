/* PNG files of data. libspng deflates a picture as one stream on one core, so bands of rows are
 * deflated here, each to a byte's edge and into an IDAT chunk of its own. */
#include "io/texels.h"
#include "io/write.h"

#include <spng.h>
#include <zlib.h>

enum { BAND_BYTES = 1 << 20, CHUNK_HEAD = 8, CHUNK_TAIL = 4, FILTER_SUB = 1 };

static void store_big(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* Around `size` bytes that are already in place. */
static sinew_bytes wrap_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    store_big(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    store_big(chunk + CHUNK_HEAD + size, (uint32_t)crc32_z(0, chunk + 4, size + 4));
    return (sinew_bytes){chunk, CHUNK_HEAD + size + CHUNK_TAIL};
}

typedef struct encoding {
    const texel_image *image;
    size_t component_bytes, line_bytes, band_room;
    uint32_t band_rows, band_count;
    uint8_t *lines; /* a band for each worker */
    uint8_t *room;  /* for each band's chunk */
    sinew_bytes *chunks;
    uint32_t *sums;
} encoding;

static size_t band_bytes(const encoding *e, uint32_t band)
{
    return SINEW_MIN(e->band_rows, e->image->height - band * e->band_rows) * e->line_bytes;
}

/* RGB, high bytes first, each less the byte of the texel before. */
static void filter_line(const encoding *e, const uint8_t *texels, uint8_t *line)
{
    const size_t size = e->component_bytes, swap = size - 1;
    *line++ = FILTER_SUB;
    for (size_t x = 0; x < e->image->width; x++, texels += 4 * size)
        for (size_t i = 0; i < 3 * size; i++)
            *line++ = (uint8_t)(texels[i ^ swap] - (x > 0 ? (texels - 4 * size)[i ^ swap] : 0));
}

static void deflate_band(void *data, uint32_t band, uint32_t worker)
{
    const encoding *e = data;
    const size_t size = band_bytes(e, band), row_bytes = image_row_bytes(e->image);
    uint8_t *lines = e->lines + (size_t)worker * e->band_rows * e->line_bytes;
    for (size_t y = 0; y < size / e->line_bytes; y++)
        filter_line(e, e->image->texels + ((size_t)band * e->band_rows + y) * row_bytes,
                    lines + y * e->line_bytes);
    e->sums[band] = (uint32_t)adler32_z(1, lines, size);

    uint8_t *chunk = e->room + band * e->band_room;
    z_stream stream = {.next_in = lines,
                       .avail_in = (uInt)size,
                       .next_out = chunk + CHUNK_HEAD,
                       .avail_out = (uInt)(e->band_room - CHUNK_HEAD - CHUNK_TAIL)};
    bool last = band + 1 == e->band_count;
    if (deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE) == Z_OK &&
        deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH) >= Z_OK && stream.avail_out > 0)
        e->chunks[band] = wrap_chunk(chunk, "IDAT", stream.total_out);
    deflateEnd(&stream);
}

static bool write_png(sinew_arena *scratch, encoding *e, const char *path)
{
    enum { BEFORE = 3, AFTER = 2 };
    sinew_context *context = scratch->context;
    sinew_bytes *pieces = SINEW_NEW(scratch, sinew_bytes, BEFORE + e->band_count + AFTER);
    e->lines = sinew_arena_take(scratch, sinew_worker_count(context), band_bytes(e, 0));
    e->room = sinew_arena_take(scratch, e->band_count, e->band_room);
    e->sums = SINEW_NEW(scratch, uint32_t, e->band_count);
    if (!pieces || !e->lines || !e->room || !e->sums)
        return false;
    e->chunks = pieces + BEFORE;
    sinew_parallel_for(context, deflate_band, e, e->band_count);
    uLong sum = 1;
    for (uint32_t band = 0; band < e->band_count; band++) {
        if (!e->chunks[band].data)
            return sinew_fail_as(context, SINEW_ERROR_MEMORY, "no memory to compress %s", path);
        sum = adler32_combine(sum, e->sums[band], (z_off_t)band_bytes(e, band));
    }

    uint8_t header[32] = {0}, opening[16] = {[CHUNK_HEAD] = 0x78, 0x01}, closing[16], end[16];
    store_big(header + CHUNK_HEAD, e->image->width);
    store_big(header + CHUNK_HEAD + 4, e->image->height);
    header[CHUNK_HEAD + 8] = (uint8_t)(8 * e->component_bytes);
    header[CHUNK_HEAD + 9] = SPNG_COLOR_TYPE_TRUECOLOR;
    store_big(closing + CHUNK_HEAD, (uint32_t)sum);
    pieces[0] = (sinew_bytes){(const uint8_t *)"\x89PNG\r\n\x1A\n", 8};
    pieces[1] = wrap_chunk(header, "IHDR", 13);
    pieces[2] = wrap_chunk(opening, "IDAT", 2);
    e->chunks[e->band_count] = wrap_chunk(closing, "IDAT", 4);
    e->chunks[e->band_count + 1] = wrap_chunk(end, "IEND", 0);
    return sinew_write_file(context, path, pieces, BEFORE + e->band_count + AFTER);
}

bool sinew_png_write_texels(sinew_context *context, const texel_image *image, const char *path)
{
    encoding e = {image, .component_bytes = sinew_texel_bytes(image->texel) / 4};
    e.line_bytes = 1 + 3 * e.component_bytes * image->width;
    e.band_rows = (uint32_t)SINEW_MIN(BAND_BYTES / e.line_bytes + 1, image->height);
    e.band_count = (image->height - 1) / e.band_rows + 1;
    e.band_room = compressBound(band_bytes(&e, 0)) + 64;
    sinew_arena scratch = {.context = context};
    bool ok = write_png(&scratch, &e, path);
    sinew_arena_release(&scratch);
    return ok;
}

bool sinew_png_decode_texels(sinew_context *context, sinew_bytes file, const texel_image *image)
{
    const bool is_wide = image->texel == SINEW_TEXEL_UNORM16;
    const size_t chunk_limit = 1 << 24;
    spng_ctx *png = spng_ctx_new(0);
    struct spng_ihdr header = {0};
    int error = png ? spng_set_chunk_limits(png, chunk_limit, chunk_limit) : SPNG_EMEM;
    if (!error)
        error = spng_set_png_buffer(png, file.data, file.size);
    if (!error)
        error = spng_get_ihdr(png, &header);
    bool fits = header.width == image->width && header.height == image->height &&
                header.bit_depth == (is_wide ? 16 : 8);
    if (!error && fits)
        error = spng_decode_image(png, image->texels, image_bytes(image).size,
                                  is_wide ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, 0);
    spng_ctx_free(png);
    return error ? sinew_fail(context, "%s", spng_strerror(error))
                 : fits || sinew_fail(context, "it does not have the stated size and depth");
}
