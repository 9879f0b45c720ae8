/* A bake's table and textures from inside. docs/bake-format.md describes them. */
#ifndef SINEW_VAT_TABLE_H
#define SINEW_VAT_TABLE_H

#include "base/math.h"

#include <sinew/vat.h>

enum { VAT_VERSION = 1, VAT_BONE_TEXELS = 4 };

/* A texel's components. */
typedef struct rgba {
    float at[4];
} rgba;

/* The table is an array of texels, which these overlay. Counts and indices are whole floats. */

typedef struct vat_header {
    float version, texel, levels, texture_count;
    float width, rows_per_frame, frames_per_page, frame_count;
    float first_record, record_size, clip_count, socket_count;
    float bone_count, influence_texels, first_bind, joint_count;
} vat_header;

/* A value is scale * (code - zero). xyz is for offsets and bones' origins, and w for their axes. */
typedef struct vat_coding {
    rgba scale, zero;
} vat_coding;

typedef struct vat_clip {
    float first_frame, frame_count, period, end;
    vat_coding coding;
    float loops, uneven, unused[2];
} vat_clip;

typedef struct vat_bind {
    sinew_affine matrix;
    float joint, unused[3];
} vat_bind;

typedef struct vat_transform {
    sinew_vec3 translation;
    float parent;
    sinew_quat rotation;
    sinew_vec3 scale;
    float unused;
} vat_transform;

typedef struct vat_record {
    float time, unused[3];
    sinew_vec4 root;
    vat_transform transforms[]; /* the sockets, and then the joints */
} vat_record;

#define VAT_TEXELS(type) ((uint32_t)(sizeof(type) / sizeof(sinew_vec4)))

/* Each is writable if the table is. */

static inline vat_header *vat_header_of(const sinew_vat *vat)
{
    return (vat_header *)vat->table;
}

static inline vat_clip *vat_clip_of(const sinew_vat *vat, uint32_t clip)
{
    return (vat_clip *)(vat->table + VAT_TEXELS(vat_header)) + clip;
}

static inline vat_bind *vat_bind_of(const sinew_vat *vat, uint32_t bone)
{
    return (vat_bind *)(vat->table + (uint32_t)vat_header_of(vat)->first_bind) + bone;
}

static inline vat_record *vat_record_of(const sinew_vat *vat, uint32_t frame)
{
    const vat_header *header = vat_header_of(vat);
    return (vat_record *)(vat->table + (uint32_t)header->first_record +
                          (size_t)frame * (uint32_t)header->record_size);
}

/* The largest code, or 0 where codes are floats. */
static inline float texel_levels(sinew_texel texel)
{
    return texel <= SINEW_TEXEL_FLOAT ? 0.0f : texel == SINEW_TEXEL_UNORM8 ? 255.0f : 65535.0f;
}

static inline uint32_t layers_per_page(sinew_texel texel)
{
    return texel == SINEW_TEXEL_SPLIT ? 2 : 1;
}

static inline size_t vat_layer_bytes(const sinew_vat *vat)
{
    return (size_t)vat->width * vat->height * sinew_texel_bytes(vat->texel);
}

static inline uint64_t vat_textures_bytes(const sinew_vat *vat)
{
    return (uint64_t)vat->texture_count * vat->layer_count * vat_layer_bytes(vat);
}

/* A frame's first texel. If they are split, its low bytes are one layer further on. */
static inline uint8_t *vat_frame_of(const sinew_vat *vat, sinew_vat_texture texture, uint32_t frame)
{
    size_t layer = (size_t)(frame / vat->frames_per_page) * layers_per_page(vat->texel);
    size_t row = layer * vat->height + (size_t)(frame % vat->frames_per_page) * vat->rows_per_frame;
    return (uint8_t *)vat->textures[texture] + row * vat->width * sinew_texel_bytes(vat->texel);
}

/* A moment as frames: one clip's, or two in a cross-fade. */
typedef struct vat_instant {
    uint32_t count;
    struct {
        sinew_frames frames;
        const vat_coding *coding;
        float weight;
    } clips[2];
} vat_instant;

/* False for an unknown clip. */
bool sinew_vat_find_instant(const sinew_vat *vat, const sinew_vat_moment *moment,
                            vat_instant *instant);
/* One of the records' transforms. */
sinew_transform sinew_vat_transform_at(const sinew_vat *vat, const vat_instant *instant,
                                       uint32_t index);
bool sinew_vat_deform_at(const sinew_vat *vat, const vat_instant *instant,
                         const sinew_vat_vertices *mesh, sinew_layout layout, float *vertices);

#endif
