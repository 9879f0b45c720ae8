/* Vertex animation textures: their layout, and playing them from memory on the CPU.
 *
 * A frame is `rows_per_frame` rows of `width` RGBA texels, and frames follow one another. Each
 * vertex carries an address: the whole-numbered column and row of its texel within a frame. */
#ifndef SINEW_VAT_H
#define SINEW_VAT_H

#include "mesh.h"

/* The type of each of a texel's four components. The value is the texel's size in bytes. */
typedef enum sinew_texel { SINEW_TEXEL_HALF = 8, SINEW_TEXEL_FLOAT = 16 } sinew_texel;

typedef struct sinew_vat {
    size_t size;
    uint32_t width, rows_per_frame, frame_count;
    /* Files and GPUs hold the frames in pages of this many, to bound a texture's height. */
    uint32_t frames_per_page;
    sinew_texel texel;
    const void *offsets; /* every frame: RGB times a clip's `scale` moves a vertex from rest */
    const void *normals; /* every frame: RGB is the normal */
} sinew_vat;

/* Its frames are evenly spaced, the first at time 0 and the last at `period`. */
typedef struct sinew_vat_clip {
    size_t size;
    const char *name;
    uint32_t first_frame, frame_count;
    float end, period; /* as in sinew_clip_info */
    bool loops;
    sinew_vec3 scale;
    sinew_box offset_bounds; /* of the offsets over every frame */
    sinew_box bounds;        /* of the moved vertices over every frame */
} sinew_vat_clip;

/* Two frames of the texture, and how far a moment lies from the first to the second. */
typedef struct sinew_vat_frames {
    uint32_t first, second;
    float factor;
} sinew_vat_frames;

static inline sinew_vat sinew_vat_defaults(void)
{
    sinew_vat vat;
    memset(&vat, 0, sizeof vat);
    vat.size = sizeof vat;
    vat.texel = SINEW_TEXEL_HALF;
    return vat;
}

static inline sinew_vat_clip sinew_vat_clip_defaults(void)
{
    sinew_vat_clip clip;
    memset(&clip, 0, sizeof clip);
    clip.size = sizeof clip;
    clip.frame_count = 1;
    clip.scale.x = clip.scale.y = clip.scale.z = 1;
    return clip;
}

/* The frames around `seconds`, which is clamped to 0..period; NaN counts as 0. */
SINEW_API sinew_vat_frames sinew_vat_locate(const sinew_vat_clip *clip, float seconds);

/* Writes `count` vertices at `seconds`, from their rest positions and addresses. `layout` is
 * SINEW_LAYOUT_POSITION or SINEW_LAYOUT_NORMAL. Returns false for another layout, or if the clip or
 * an address lies outside the texture. Allocates nothing. */
SINEW_API bool sinew_vat_sample(const sinew_vat *vat, const sinew_vat_clip *clip, float seconds,
                                const sinew_vec3 *rest, const sinew_vec2 *addresses, uint32_t count,
                                sinew_layout layout, float *vertices);

#endif
