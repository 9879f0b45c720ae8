/* Playing a bake's textures from memory on the CPU. docs/bake-format.md gives their layout, and
 * shaders/vat.glsl does the same on a GPU. Nothing here allocates. */
#ifndef SINEW_VAT_H
#define SINEW_VAT_H

#include "mesh.h"

/* The type of each of a texel's four components. */
typedef enum sinew_texel {
    SINEW_TEXEL_HALF,
    SINEW_TEXEL_FLOAT,
    SINEW_TEXEL_UNORM8,
    SINEW_TEXEL_UNORM16,
    SINEW_TEXEL_SPLIT /* 16 bits, as a layer of high bytes and then one of low bytes */
} sinew_texel;

typedef enum sinew_vat_texture {
    SINEW_VAT_MOTION, /* offsets or bones */
    SINEW_VAT_NORMALS,
    SINEW_VAT_TANGENTS,
    SINEW_VAT_TEXTURES
} sinew_vat_texture;

typedef struct sinew_vat {
    size_t size;
    /* Yours to set, and to keep unchanged while it is used. */
    const sinew_vec4 *table;
    uint32_t table_width, table_height;
    const void *textures[SINEW_VAT_TEXTURES]; /* each one's layers in turn, as RGBA; or NULL */
    uint32_t width, height, layer_count;
    sinew_texel texel; /* the textures', which the table must agree with */

    /* Set by sinew_vat_open. */
    uint32_t texture_count;
    uint32_t rows_per_frame, frames_per_page, frame_count;
    uint32_t clip_count, socket_count;
    uint32_t bone_count;  /* 0 in vertex mode */
    uint32_t joint_count; /* that have local transforms, for cross-fades; or 0 */
} sinew_vat;

/* What one character shows. Times are within their clips, and are clamped to 0..period. */
typedef struct sinew_vat_moment {
    uint32_t clip;
    float seconds;
    uint32_t next_clip;
    float next_seconds;
    float fade; /* the share of the next clip, 0 to 1; at 0 that is not read */
} sinew_vat_moment;

/* Vertices of a bake's mesh, in any order. */
typedef struct sinew_vat_vertices {
    uint32_t count;
    const sinew_vec2 *addresses;
    const float *rest;
    sinew_layout layout; /* of `rest` */
} sinew_vat_vertices;

static inline sinew_vat sinew_vat_defaults(void)
{
    sinew_vat vat;
    memset(&vat, 0, sizeof vat);
    vat.size = sizeof vat;
    return vat;
}

/* In one layer. */
static inline size_t sinew_texel_bytes(sinew_texel texel)
{
    if (texel == SINEW_TEXEL_UNORM8 || texel == SINEW_TEXEL_SPLIT)
        return 4;
    return texel == SINEW_TEXEL_FLOAT ? 16 : 8;
}

/* Reads the table's header, and checks every index in the table, so that a bake which opens is safe
 * to play. The calls below take only one that did. */
SINEW_API bool sinew_vat_open(sinew_context *context, sinew_vat *vat);

/* The time within a clip, `seconds` after it began: wrapped if it loops, and else held at its ends.
 * For a character of its own phase and speed, pass phase * period + speed * elapsed. */
SINEW_API float sinew_vat_wrap(const sinew_vat *vat, uint32_t clip, double seconds);

/* The two frames around a time, counted over all clips. An unknown clip gives frame 0. */
SINEW_API sinew_frames sinew_vat_locate(const sinew_vat *vat, uint32_t clip, float seconds);

/* Writes the vertices at a moment, in `layout`, with unit normals and tangents. Returns false for
 * an unknown clip, an address outside the bake, or a layout with more than the rest vertices have.
 */
SINEW_API bool sinew_vat_deform(const sinew_vat *vat, const sinew_vat_moment *moment,
                                const sinew_vat_vertices *mesh, sinew_layout layout,
                                float *vertices);

/* Where a socket is in model space. An unknown clip or socket gives the identity. */
SINEW_API sinew_transform sinew_vat_socket(const sinew_vat *vat, const sinew_vat_moment *moment,
                                           uint32_t socket);

/* The root's curve: a turn about the up axis in w, and then a move. An unknown clip gives zeros. */
SINEW_API sinew_vec4 sinew_vat_root(const sinew_vat *vat, uint32_t clip, float seconds);

#endif
