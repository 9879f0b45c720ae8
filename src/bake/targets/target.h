/* An engine that a bake is written for: what it needs of the bake, and the files that it adds. */
#ifndef SINEW_BAKE_TARGETS_TARGET_H
#define SINEW_BAKE_TARGETS_TARGET_H

#include "io/folder.h"

#include <sinew/bake.h>

/* From glTF's axes: the engine's axis i is `signs[i] * unit` times glTF's axis `sources[i]`. */
typedef struct engine_axes {
    uint8_t sources[3];
    int8_t signs[3];
    float unit;
} engine_axes;

#define GLTF_AXES                                                                                  \
    {                                                                                              \
        {0, 1, 2}, {1, 1, 1}, 1                                                                    \
    }

/* A kind of file, and of texel in it. */
typedef struct storage {
    sinew_bake_format format;
    sinew_texel texel;
} storage;

/* The files of a bake: names within its folder. */
typedef struct bake_files {
    const char *mesh, *table;
    name_list layers[SINEW_VAT_TEXTURES];
    name_list extras; /* the target's */
} bake_files;

/* Where a bake is read from. Its files may be links to files under `root`, which may be NULL. */
typedef struct bake_origin {
    const char *manifest, *root;
} bake_origin;

/* A bake that is written and measured, and the folder that it waits in. */
typedef struct target_job {
    sinew_arena *scratch;
    const sinew_bake *bake; /* in glTF's axes, unlike its files */
    bake_files *files;
    const char *folder;
} target_job;

typedef struct bake_target {
    const char *name;
    engine_axes axes;
    /* What the engine can load, with its defaults first; a format of 0 ends the list. */
    const storage *storages;
    uint32_t last_uv_set; /* that can hold the addresses */
    bool (*add_files)(const target_job *job);
    const struct foreign_layout *foreign; /* another tool's layout, in place of ours; or NULL */
} bake_target;

/* NULL past the last. */
const bake_target *sinew_engine_target(uint32_t index);

/* Any target, or NULL for "none" and for an unknown name. */
const bake_target *sinew_find_target(const char *name);

/* Writes one more file of the bake. `name` has no folder in it, and must outlive the job. */
bool sinew_target_add_file(const target_job *job, const char *name, sinew_bytes contents);

#endif
