/* Bakes: a static mesh, and textures that animate it. Part of sinew-assets. See docs/baking.md. */
#ifndef SINEW_BAKE_H
#define SINEW_BAKE_H

#include "load.h"
#include "model.h"
#include "vat.h"

/* Immutable; threads may share it. What its getters return lives as long as it does. In memory it
 * is in glTF's axes, whatever its target. */
typedef struct sinew_bake sinew_bake;

typedef enum sinew_bake_mode {
    SINEW_BAKE_AUTO, /* bones where they reproduce the clips */
    SINEW_BAKE_VERTEX,
    SINEW_BAKE_BONE
} sinew_bake_mode;

typedef enum sinew_bake_format {
    SINEW_BAKE_ANY_FORMAT, /* EXR or the target's own; with a budget, the smallest that holds it */
    SINEW_BAKE_EXR,
    SINEW_BAKE_PNG8,
    SINEW_BAKE_PNG16,
    SINEW_BAKE_PNG_SPLIT,
    SINEW_BAKE_KTX2,
    SINEW_BAKE_RAW
} sinew_bake_format;

typedef enum sinew_bake_tangents {
    SINEW_BAKE_TANGENTS_AUTO, /* if a material has a normal map */
    SINEW_BAKE_TANGENTS_ALWAYS,
    SINEW_BAKE_TANGENTS_NEVER
} sinew_bake_tangents;

typedef enum sinew_bake_looping {
    SINEW_BAKE_AS_IT_ENDS, /* a loop if the source says so, or if it ends as it starts */
    SINEW_BAKE_LOOP,       /* one that ends otherwise gains a step that leads back to its start */
    SINEW_BAKE_ONCE
} sinew_bake_looping;

typedef struct sinew_bake_options {
    size_t size;
    const uint32_t *clips; /* which of the model's, in order; NULL means all */
    uint32_t clip_count;
    const sinew_bake_looping *looping; /* for each of the model's clips, or NULL */
    sinew_bake_mode mode;
    const char *target; /* one of sinew_bake_target_name's, or NULL */

    /* It holds on frames and between them. An amount of 0 is no budget. */
    sinew_budget max_error;
    /* Frames a second, raised as little as makes whole frames fit the clip. With 0, each clip gets
     * the lowest that holds the budget; or with none, the least multiple of its key rate from 48.
     */
    float rate;
    bool uneven; /* with a budget and no rate, every clip gets frames only where it needs them */
    sinew_bake_format format;
    bool has_texel; /* otherwise the format, the mode and the budget choose */
    sinew_texel texel;
    uint32_t max_side; /* of a texture; more frames go to further pages */
    bool power_of_two;

    sinew_bake_tangents tangents; /* in vertex mode; bones carry them anyway */
    bool locals;                  /* in bone mode, local transforms too, for true cross-fades */
    const uint32_t *sockets;      /* joints of the model */
    uint32_t socket_count;
    uint32_t lod_count; /* further meshes, each with about half of the triangles before */

    uint32_t root_joint; /* whose curve is kept; SINEW_NONE is the highest that moves */
    bool root_turns;     /* the curve has its turning about Y, beside its travel over the ground */
    bool in_place;       /* the curve is taken out of the clips */
} sinew_bake_options;

/* The largest distance from a baked vertex to the source's, in the model's units. */
typedef struct sinew_bake_error {
    float on_frames, between_frames;
} sinew_bake_error;

typedef struct sinew_bake_clip_info {
    const sinew_clip_info *clip;
    uint32_t first_frame, frame_count;
    bool uneven;      /* its frames have times of their own */
    sinew_box bounds; /* of the decoded vertices over every frame */
    float seam;       /* the largest distance between its last frame and its first */
    sinew_bake_error error;
} sinew_bake_clip_info;

typedef struct sinew_bake_lod {
    const char *file;
    uint32_t triangle_count;
    float error; /* from the whole mesh at rest, as the simplifier estimates it */
} sinew_bake_lod;

typedef struct sinew_bake_info {
    const sinew_model *model; /* the static mesh, in model space */
    const sinew_vat *vat;
    uint32_t address_uv_set; /* which of each mesh's UV sets holds the addresses */
    uint32_t clip_count;
    float source_size;      /* of the model that was baked */
    uint64_t texture_bytes; /* in GPU memory, with the table */
    /* Of the textures' files, which for another tool's layout are not those of `vat`. */
    sinew_bake_format format;
    sinew_texel texel;
    uint32_t width, height, page_count;
    const char *reason; /* for its mode */
    const char *target; /* or "none" */
    const char *const *socket_names;
    const char *root_joint; /* or NULL, if no joint moves */
    bool in_place;
    const sinew_bake_lod *lods;
    uint32_t lod_count;
} sinew_bake_info;

static inline sinew_bake_options sinew_bake_defaults(void)
{
    sinew_bake_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.max_side = 4096;
    options.root_joint = SINEW_NONE;
    return options;
}

/* The engines and layouts that a bake can be written for; NULL past the last. */
SINEW_API const char *sinew_bake_target_name(uint32_t index);

/* Bakes in memory, with no target and no LODs. What cannot be done is an error that gives the
 * nearest thing that can. */
SINEW_API sinew_bake *sinew_bake_create(sinew_context *context, const sinew_model *model,
                                        const sinew_bake_options *options);

/* Bakes into `folder`, and returns the bake as decoded from the written files, with its error
 * measured against the model. An existing folder must be empty or a bake, and one with only hidden
 * files counts as empty. Files in it that are not the bake's are kept. A failure leaves what was
 * there. */
SINEW_API sinew_bake *sinew_bake_write(sinew_context *context, const sinew_model *model,
                                       const char *folder, const sinew_bake_options *options);

/* Of the options only `root` counts: the folder's files may be links to files under it. */
SINEW_API sinew_bake *sinew_bake_load(sinew_context *context, const char *folder,
                                      const sinew_load_options *options);
SINEW_API void sinew_bake_destroy(sinew_bake *bake);

SINEW_API const sinew_bake_info *sinew_bake_describe(const sinew_bake *bake);
SINEW_API const sinew_bake_clip_info *sinew_bake_clip(const sinew_bake *bake, uint32_t index);

/* Writes the vertices of the bake's model as sinew_model_deform would. A NULL moment gives the
 * static mesh. Returns false for an unknown clip. Allocates nothing. */
SINEW_API bool sinew_bake_deform(const sinew_bake *bake, const sinew_vat_moment *moment,
                                 sinew_layout layout, float *vertices);

#endif
