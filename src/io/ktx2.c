/* Texels as they are: alone, or in a KTX 2.0 file of one level. */
#include "io/bytes.h"
#include "io/counted.h"
#include "io/texels.h"
#include "io/write.h"

bool sinew_raw_write(sinew_context *context, const texel_image *image, const char *path)
{
    sinew_bytes texels = image_bytes(image);
    return sinew_write_file(context, path, &texels, 1);
}

bool sinew_raw_decode(sinew_context *context, sinew_bytes file, const texel_image *image)
{
    if (file.size != image_bytes(image).size)
        return sinew_fail(context, "it has %zu %s of texels, and should have %zu",
                          COUNTED(file.size, "byte", "bytes"), image_bytes(image).size);
    if (file.data != image->texels)
        memcpy(image->texels, file.data, file.size);
    return true;
}

typedef struct ktx2_sample {
    uint16_t bit_offset;
    uint8_t last_bit, channel;
    uint32_t position, lower, upper;
} ktx2_sample;

/* All before the texels, which it leaves aligned to 16. */
typedef struct ktx2_head {
    uint8_t identifier[12];
    uint32_t vulkan_format, component_bytes, width, height, depth, layers, faces, levels,
        compression;
    uint32_t description_at, description_bytes, pairs_at, pairs_bytes;
    uint64_t global_at, global_bytes;
    uint64_t level_at, level_bytes, level_plain_bytes;

    uint32_t description_total, vendor_and_type;
    uint16_t version, block_bytes;
    uint8_t color_model, primaries, transfer, flags, block_extent[4], plane_bytes[8];
    ktx2_sample samples[4];

    uint32_t pair_bytes;
    char pair[24];
} ktx2_head;

_Static_assert(sizeof(ktx2_head) == 224, "it has no padding");

static ktx2_head describe(const texel_image *image)
{
    enum { RGBA = 1, BT709 = 1, LINEAR = 1, ALPHA = 15, SIGNED_FLOAT = 0xC0 };
    static const uint32_t vulkan_formats[] = {[SINEW_TEXEL_HALF] = 97,
                                              [SINEW_TEXEL_FLOAT] = 109,
                                              [SINEW_TEXEL_UNORM8] = 37,
                                              [SINEW_TEXEL_UNORM16] = 91};
    const uint32_t bytes = (uint32_t)sinew_texel_bytes(image->texel), bits = 2 * bytes;
    const uint32_t description_at = offsetof(ktx2_head, description_total);
    const uint32_t pairs_at = offsetof(ktx2_head, pair_bytes);
#define WRITER "KTXwriter\0sinew baker 1"
    ktx2_head head = {
        .identifier = {0xAB, 'K', 'T', 'X', ' ', '2', '0', 0xBB, '\r', '\n', 0x1A, '\n'},
        .vulkan_format = vulkan_formats[image->texel],
        .component_bytes = bytes / 4,
        .width = image->width,
        .height = image->height,
        .faces = 1,
        .levels = 1,
        .description_at = description_at,
        .description_bytes = pairs_at - description_at,
        .pairs_at = pairs_at,
        .pairs_bytes = sizeof head - pairs_at,
        .level_at = sizeof head,
        .level_bytes = image_bytes(image).size,
        .level_plain_bytes = image_bytes(image).size,
        .description_total = pairs_at - description_at,
        .version = 2,
        .block_bytes = (uint16_t)(pairs_at - description_at - 4),
        .color_model = RGBA,
        .primaries = BT709,
        .transfer = LINEAR,
        .plane_bytes = {(uint8_t)bytes},
        .pair_bytes = sizeof WRITER,
        .pair = WRITER,
    };
    bool is_float = image->texel <= SINEW_TEXEL_FLOAT;
    for (uint32_t i = 0; i < 4; i++)
        head.samples[i] = (ktx2_sample){
            .bit_offset = (uint16_t)(i * bits),
            .last_bit = (uint8_t)(bits - 1),
            .channel = (uint8_t)((i < 3 ? i : ALPHA) | (is_float ? SIGNED_FLOAT : 0)),
            .lower = is_float ? float_to_bits(-1) : 0,
            .upper = is_float ? float_to_bits(1) : (1U << bits) - 1,
        };
    return head;
}

bool sinew_ktx2_write(sinew_context *context, const texel_image *image, const char *path)
{
    const ktx2_head head = describe(image);
    const sinew_bytes pieces[] = {{(const uint8_t *)&head, sizeof head}, image_bytes(image)};
    return sinew_write_file(context, path, pieces, SINEW_COUNT(pieces));
}

bool sinew_ktx2_decode(sinew_context *context, sinew_bytes file, const texel_image *image)
{
    const ktx2_head wanted = describe(image);
    if (file.size < offsetof(ktx2_head, description_total) ||
        memcmp(file.data, &wanted, offsetof(ktx2_head, description_at)) != 0)
        return sinew_fail(context, "it is no plain KTX2 texture of the stated size and texel");
    uint64_t at = load_u64(file.data + offsetof(ktx2_head, level_at));
    uint64_t size = load_u64(file.data + offsetof(ktx2_head, level_bytes));
    return bytes_hold(file, at, size, 1)
               ? sinew_raw_decode(context, (sinew_bytes){file.data + at, size}, image)
               : sinew_fail(context, "the file is cut short");
}
