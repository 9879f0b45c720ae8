/* Bakes: a static mesh, and textures that animate it. Part of sinew-assets. */
#ifndef SINEW_BAKE_H
#define SINEW_BAKE_H

#include "model.h"
#include "vat.h"

/* Immutable; threads may share it. What its getters return lives as long as it does. */
typedef struct sinew_bake sinew_bake;

typedef enum sinew_bake_format { SINEW_BAKE_EXR, SINEW_BAKE_RAW } sinew_bake_format;

typedef struct sinew_bake_options {
    size_t size;
    const uint32_t *clips; /* which of the model's, in order; NULL means all */
    uint32_t clip_count;
    /* Frames a second, raised as little as makes whole frames fit the clip. 0 gives each clip the
     * smallest multiple of its key rate that is 48 or more, so that frames land on keys. */
    float rate;
    sinew_bake_format format;
    sinew_texel texel;
    uint32_t max_side; /* of a texture; more frames go to further pages */
} sinew_bake_options;

/* The largest distance from a baked vertex to the source's, in the model's units. */
typedef struct sinew_bake_error {
    float on_frames, between_frames;
} sinew_bake_error;

typedef struct sinew_bake_info {
    const sinew_model *model; /* the static mesh, at rest in model space */
    const sinew_vat *vat;
    uint32_t address_uv_set; /* which of each mesh's UV sets holds the addresses */
    uint32_t clip_count;
    float source_size;      /* of the model that was baked */
    uint64_t texture_bytes; /* in GPU memory */
    bool measured;          /* false for a bake that was never written */
} sinew_bake_info;

static inline sinew_bake_options sinew_bake_defaults(void)
{
    sinew_bake_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.texel = SINEW_TEXEL_HALF;
    options.max_side = 4096;
    return options;
}

/* Bakes in memory. */
SINEW_API sinew_bake *sinew_bake_create(sinew_context *context, const sinew_model *model,
                                        const sinew_bake_options *options);

/* Bakes into `folder`, and returns the bake as decoded from the written files, with its error
 * measured against the model. An existing folder must be empty or a bake, and one with only hidden
 * files counts as empty. Files in it that are not the bake's are kept. A failure leaves what was
 * there. */
SINEW_API sinew_bake *sinew_bake_write(sinew_context *context, const sinew_model *model,
                                       const sinew_bake_options *options, const char *folder);

SINEW_API sinew_bake *sinew_bake_load(sinew_context *context, const char *folder);
SINEW_API void sinew_bake_destroy(sinew_bake *bake);

SINEW_API const sinew_bake_info *sinew_bake_describe(const sinew_bake *bake);
SINEW_API const sinew_vat_clip *sinew_bake_clip(const sinew_bake *bake, uint32_t index);
SINEW_API const sinew_bake_error *sinew_bake_clip_error(const sinew_bake *bake, uint32_t index);

/* Writes the vertices of the bake's model as sinew_model_deform would, at `seconds` of a clip, or
 * at rest for SINEW_NONE. `layout` is SINEW_LAYOUT_POSITION or SINEW_LAYOUT_NORMAL. Returns false
 * for another layout or an unknown clip. Allocates nothing. */
SINEW_API bool sinew_bake_deform(const sinew_bake *bake, uint32_t clip, float seconds,
                                 sinew_layout layout, float *vertices);

#endif
