/* Texels in the form that any graphics API takes them, and the ways of sampling them. */
#ifndef SINEW_RENDER_TEXTURE_H
#define SINEW_RENDER_TEXTURE_H

#include "device/fault.h"

#include <sinew/assets.h>

/* Each has four channels. */
typedef enum texel_format {
    TEXELS_BYTE,
    TEXELS_SRGB,
    TEXELS_SHORT,
    TEXELS_HALF,
    TEXELS_FLOAT
} texel_format;

/* A picture with its mipmaps, or an array of layers without any. */
typedef struct texture {
    const char *name; /* for messages: "an image" */
    texel_format format;
    bool is_array;
    uint32_t width, height;
    uint32_t slice_count; /* levels or layers */
    const void *texels;   /* the first level, or all layers */
    void *own;            /* the further levels, or `texels`, or NULL */
} texture;

typedef struct slice {
    uint32_t level, layer, width, height;
    const void *texels; /* rows with no gap */
    size_t size;
} slice;

slice texture_slice(const texture *t, uint32_t index);

/* Whether a device with these limits can hold it. */
bool texture_fits(const texture *t, uint32_t max_side, uint32_t max_layers, fault *why);

/* Each borrows what it is given. The first is false when memory runs out. */
bool texture_of_image(const sinew_pixels *pixels, bool srgb, texture *t);
texture texture_of_vat(const sinew_vat *vat, sinew_vat_texture which);
texture texture_of_vat_table(const sinew_vat *vat);

/* Gives a texture, whose size is set, halves of its own to be filled. False when memory runs out.
 */
bool texture_allocate_halves(texture *t);
/* The components must be finite and not negative. */
void texture_set_halves(const texture *t, size_t texel, sinew_vec3 value);

/* Exchanges top and bottom. */
void turn_over(const sinew_pixels *picture);

void texture_close(texture *t);

/* No filter is unstated but `mipmap`, which then means the first level alone. */
typedef struct sampling {
    sinew_wrap wrap_u, wrap_v;
    sinew_filter magnify, minify, mipmap;
} sampling;

sampling sampling_of(const sinew_texture *map);

static inline sampling table_sampling(sinew_filter filter)
{
    return (sampling){SINEW_WRAP_CLAMP, SINEW_WRAP_CLAMP, filter, filter};
}

/* The same for equal ones, and below SAMPLING_KINDS. */
uint32_t sampling_kind(sampling s);
enum { SAMPLING_KINDS = 3 * 3 * 3 * 3 * 3 };

typedef struct texture_use {
    uint32_t texture; /* among the figure's */
    sampling sampling;
} texture_use;

#endif
