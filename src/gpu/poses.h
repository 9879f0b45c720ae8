/* The poses' table: each frame's palettes, and for each character the morphs that are live. */
#ifndef SINEW_GPU_POSES_H
#define SINEW_GPU_POSES_H

#include "base/arena.h"
#include "gpu/texel.h"

#include <sinew/gpu.h>

typedef struct frame {
    const sinew_affine *palettes;
    const float *channels; /* or NULL */
    uint32_t count;
} frame;

/* The weights of one part's morphs, or of several parts' in a row. */
typedef struct channel_range {
    uint32_t first, count;
} channel_range;

/* A character's pose is its matrices, their splits if any part needs them, and a texel for each
 * range. The lists that those texels point to come after all the poses of a frame. */
typedef struct pose_table {
    const sinew_model_info *info;
    const sinew_gpu_options *options;
    uint32_t range_count;
    channel_range *ranges;
    uint32_t *part_ranges;

    uint64_t splits, lists; /* where they start in a pose */
    uint64_t pose_texels;
    uint64_t frame_texels; /* the most that one frame takes, with its record */
    uint64_t texel_count;  /* of the table */

    float *rest_channels, *limited_weights;
    uint32_t latest_poses, latest_count;
} pose_table;

/* Where a packed frame goes: its record to the table's start, and the texels after that to
 * `first`. */
typedef struct frame_place {
    uint32_t first, count;
} frame_place;

static inline uint32_t most_live(uint32_t morph_count, uint32_t max_morphs)
{
    return max_morphs > 0 ? SINEW_MIN(morph_count, max_morphs) : morph_count;
}

/* How the mesh is skinned under these options; never SINEW_SKINNING_DEFAULT. */
sinew_skinning sinew_gpu_skinning(const sinew_mesh_info *mesh, const sinew_deform_options *options);

/* `options` must last, and its `deform` not be NULL. */
bool sinew_gpu_plan_poses(sinew_arena *arena, const sinew_model *model,
                          const sinew_gpu_options *options, pose_table *table);

/* Writes at most `frame_texels`, and reads none of them. The table's `texel_count` must be within
 * SINEW_MAX_TEXELS. `dropped` gets the most weight that `max_morphs` took from one range. */
frame_place sinew_gpu_pack_frame(pose_table *table, const frame *f, texel *texels, float *dropped);

#endif
