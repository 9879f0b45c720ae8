/* A bake from inside, and the steps of making, writing and reading one. */
#ifndef SINEW_BAKE_BAKE_H
#define SINEW_BAKE_BAKE_H

#include "compile/measure.h"
#include "io/folder.h"

#include <sinew/bake.h>
#include <sinew/scene.h>

#define BAKE_MANIFEST "bake.json"

enum { BAKE_OFFSETS, BAKE_NORMALS, BAKE_TEXTURE_COUNT };

struct sinew_bake {
    sinew_arena arena; /* holds all but the model, this struct too */
    sinew_bake_info info;
    sinew_vat vat;
    uint8_t *textures[BAKE_TEXTURE_COUNT];
    sinew_vat_clip *clips;
    sinew_bake_error *errors;

    sinew_model *model;
    /* For each of the model's deformed vertices. */
    sinew_vec3 *rest, *rest_normals;
    sinew_vec2 *addresses;
};

/* The files of a bake: names within its folder. */
typedef struct bake_files {
    sinew_bake_format format;
    const char *mesh;
    name_list pages[BAKE_TEXTURE_COUNT];
} bake_files;

static inline size_t vat_frame_bytes(const sinew_vat *vat)
{
    return (size_t)vat->width * vat->rows_per_frame * vat->texel;
}

static inline uint32_t vat_page_count(const sinew_vat *vat)
{
    return (vat->frame_count - 1) / vat->frames_per_page + 1;
}

/* The moment of a clip that one of its frames holds. */
static inline float vat_frame_time(const sinew_vat_clip *clip, uint32_t frame)
{
    return frame == 0 ? 0 : (float)((double)clip->period * frame / (clip->frame_count - 1));
}

/* The source's clip that the bake's `index`th holds. */
static inline const sinew_clip *bake_source_clip(const sinew_model *model,
                                                 const sinew_bake_options *options, uint32_t index)
{
    return sinew_model_clip(model, options->clips ? options->clips[index] : index);
}

/* Building one up, in this order. */
sinew_bake *sinew_bake_begin(sinew_context *context);
bool sinew_bake_allocate_clips(sinew_bake *bake, uint32_t count);
bool sinew_bake_allocate_textures(sinew_bake *bake);
/* Takes over the static mesh, and checks its addresses. */
bool sinew_bake_attach(sinew_bake *bake, sinew_model *model);

/* Chooses the frames and the layout, and allocates for them. */
bool sinew_bake_plan(sinew_bake *bake, const sinew_model *model, const sinew_bake_options *options);
/* Fills the textures and the clips' bounds, and returns the static mesh. The texel of the source's
 * deformed vertex i is the ith of each frame. */
sinew_scene *sinew_bake_sample(sinew_bake *bake, const sinew_model *model,
                               const sinew_bake_options *options);
/* Sets the errors, against the model that it was sampled from. */
bool sinew_bake_measure(sinew_bake *bake, const sinew_model *model,
                        const sinew_bake_options *options);

/* A bake's clip as a performer of its vertices. */
typedef struct bake_performance {
    const sinew_bake *bake;
    uint32_t clip;
    float *vertices; /* for each worker in turn */
} bake_performance;

bool sinew_prepare_bake_performance(sinew_arena *arena, const sinew_bake *bake,
                                    bake_performance *performance);
const float *sinew_perform_bake(const void *performance, uint32_t worker, float seconds);
bool sinew_append_frame_times(sinew_arena *arena, time_list *times, const sinew_vat_clip *clip);

/* bake.json. Reading allocates the clips, and keeps the names of the files in `arena`. */
bool sinew_manifest_write(const sinew_bake *bake, const bake_files *files, const char *path);
bool sinew_manifest_read(sinew_arena *arena, const char *path, sinew_bake *bake, bake_files *files);

/* The textures' files, in the folder of the manifest at `manifest_path`. */
bool sinew_pages_write(const sinew_bake *bake, const bake_files *files, const char *manifest_path);
bool sinew_pages_read(sinew_bake *bake, const bake_files *files, const char *manifest_path);

#endif
