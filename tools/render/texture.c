/* Mipmaps are made here, so that they are the same on every API and driver. */
#include "texture.h"

#include <math.h>
#include <stdlib.h>

static size_t texel_size(texel_format format)
{
    return format == TEXELS_FLOAT ? 16 : format >= TEXELS_SHORT ? 8 : 4;
}

static uint32_t halved(uint32_t side)
{
    return side > 1 ? side / 2 : 1;
}

slice texture_slice(const texture *t, uint32_t index)
{
    size_t texel = texel_size(t->format);
    slice s = {0, 0, t->width, t->height, t->texels, texel * t->width * t->height};
    if (t->is_array) {
        s.layer = index;
        s.texels = (const char *)s.texels + index * s.size;
        return s;
    }
    for (; s.level < index; s.level++) {
        s.texels = s.level == 0 ? t->own : (const char *)s.texels + s.size;
        s.width = halved(s.width);
        s.height = halved(s.height);
        s.size = texel * s.width * s.height;
    }
    return s;
}

bool texture_fits(const texture *t, uint32_t max_side, uint32_t max_layers, fault *why)
{
    if (t->width > max_side || t->height > max_side)
        return FAULT(why, "%s is %ux%u, and this device takes at most %u texels a side", t->name,
                     t->width, t->height, max_side);
    return !t->is_array || t->slice_count <= max_layers ||
           FAULT(why, "%s has %u pages, and this device takes at most %u", t->name, t->slice_count,
                 max_layers);
}

/* Between bytes and linear light in 13 bits, which tells every two sRGB bytes apart. */
enum { LINEAR_MAX = (1 << 13) - 1 };
typedef struct transfer {
    uint16_t to_linear[256];
    uint8_t to_byte[LINEAR_MAX + 1];
} transfer;

static float decoded(float byte, bool srgb)
{
    float x = byte / 255;
    if (srgb)
        x = x <= 0.04045f ? x / 12.92f : powf((x + 0.055f) / 1.055f, 2.4f);
    return x * LINEAR_MAX;
}

static void make_transfer(transfer *t, bool srgb)
{
    int linear = 0;
    for (int byte = 0; byte < 256; byte++) {
        t->to_linear[byte] = (uint16_t)lroundf(decoded((float)byte, srgb));
        float next = decoded((float)byte + 0.5f, srgb);
        while (linear <= LINEAR_MAX && (float)linear < next)
            t->to_byte[linear++] = (uint8_t)byte;
    }
}

/* The texels from 2 * at on that a texel of the next level covers, and by how much. */
typedef struct cover {
    uint32_t count;
    float shares[3];
} cover;

static cover cover_of(uint32_t side, uint32_t at)
{
    if (side == 1)
        return (cover){1, {1}};
    if (side % 2 == 0)
        return (cover){2, {0.5f, 0.5f}};
    float half = (float)halved(side), each = 1 / (float)side;
    return (cover){3, {(half - (float)at) * each, half * each, (float)(at + 1) * each}};
}

static void shrink_texel(slice from, uint32_t x, uint32_t y, const transfer *t, uint8_t *out)
{
    cover across = cover_of(from.width, x), down = cover_of(from.height, y);
    float sums[4] = {0.5f, 0.5f, 0.5f, 0.5f};
    for (size_t row = 0; row < down.count; row++) {
        const uint8_t *in = (const uint8_t *)from.texels + 4 * ((2 * y + row) * from.width + 2 * x);
        for (uint32_t i = 0; i < across.count; i++, in += 4) {
            float share = down.shares[row] * across.shares[i];
            for (int c = 0; c < 3; c++)
                sums[c] += share * (float)t->to_linear[in[c]];
            sums[3] += share * (float)in[3];
        }
    }
    for (int c = 0; c < 3; c++)
        out[c] = t->to_byte[(int)sums[c]];
    out[3] = (uint8_t)sums[3];
}

static void shrink(slice from, slice to, const transfer *t)
{
    uint8_t *out = (uint8_t *)to.texels;
    for (uint32_t y = 0; y < to.height; y++)
        for (uint32_t x = 0; x < to.width; x++, out += 4)
            shrink_texel(from, x, y, t, out);
}

bool texture_of_image(const sinew_pixels *pixels, bool srgb, texture *t)
{
    *t = (texture){.name = "an image",
                   .format = srgb ? TEXELS_SRGB : TEXELS_BYTE,
                   .width = pixels->width,
                   .height = pixels->height,
                   .slice_count = 1,
                   .texels = pixels->rgba};
    size_t further = 0;
    for (uint32_t width = t->width, height = t->height; width > 1 || height > 1; t->slice_count++) {
        width = halved(width);
        height = halved(height);
        further += (size_t)width * height;
    }
    t->own = calloc(further + 1, texel_size(t->format));
    if (!t->own)
        return false;
    transfer between;
    make_transfer(&between, srgb);
    for (uint32_t level = 1; level < t->slice_count; level++)
        shrink(texture_slice(t, level - 1), texture_slice(t, level), &between);
    return true;
}

texture texture_of_vat(const sinew_vat *vat, sinew_vat_texture which)
{
    static const texel_format formats[] = {
        [SINEW_TEXEL_HALF] = TEXELS_HALF,   [SINEW_TEXEL_FLOAT] = TEXELS_FLOAT,
        [SINEW_TEXEL_UNORM8] = TEXELS_BYTE, [SINEW_TEXEL_UNORM16] = TEXELS_SHORT,
        [SINEW_TEXEL_SPLIT] = TEXELS_BYTE,
    };
    return (texture){"the bake",       formats[vat->texel], true, vat->width, vat->height,
                     vat->layer_count, vat->textures[which]};
}

texture texture_of_vat_table(const sinew_vat *vat)
{
    return (texture){"the bake's table", TEXELS_FLOAT,      false,
                     vat->table_width,   vat->table_height, 1,
                     vat->table};
}

bool texture_allocate_halves(texture *t)
{
    t->format = TEXELS_HALF;
    t->texels = t->own =
        calloc((size_t)t->width * t->height * t->slice_count, texel_size(t->format));
    return t->own != NULL;
}

static uint16_t half_of(float x)
{
    int exponent;
    x = fminf(x, 65504);
    frexpf(fmaxf(x, 0x1p-14f), &exponent);
    /* The leading bit of the 11 carries into the exponent's field. */
    return (uint16_t)(((exponent + 13) << 10) + lroundf(ldexpf(x, 11 - exponent)));
}

void texture_set_halves(const texture *t, size_t texel, sinew_vec3 value)
{
    uint16_t *halves = (uint16_t *)t->own + 4 * texel;
    halves[0] = half_of(value.x);
    halves[1] = half_of(value.y);
    halves[2] = half_of(value.z);
}

void texture_close(texture *t)
{
    free(t->own);
}

static sinew_filter stated(sinew_filter filter)
{
    return filter == SINEW_FILTER_UNSTATED ? SINEW_FILTER_LINEAR : filter;
}

sampling sampling_of(const sinew_texture *map)
{
    return (sampling){map->wrap_u, map->wrap_v, stated(map->magnify), stated(map->minify),
                      map->minify == SINEW_FILTER_UNSTATED ? stated(map->mipmap) : map->mipmap};
}

uint32_t sampling_kind(sampling s)
{
    return (((s.wrap_u * 3 + s.wrap_v) * 3 + s.magnify) * 3 + s.minify) * 3 + s.mipmap;
}

void turn_over(const sinew_pixels *picture)
{
    size_t row_bytes = (size_t)picture->width * 4;
    for (size_t y = 0; y < picture->height / 2; y++) {
        uint8_t *top = picture->rgba + y * row_bytes;
        uint8_t *bottom = picture->rgba + (picture->height - 1 - y) * row_bytes;
        for (size_t i = 0; i < row_bytes; i++) {
            uint8_t kept = top[i];
            top[i] = bottom[i];
            bottom[i] = kept;
        }
    }
}
