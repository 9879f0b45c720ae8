/* Cutting a compute pass where a device limits the range of a storage buffer or the number of
 * groups. Below those limits a frame is one batch. */
#ifndef SINEW_GPU_BATCHES_H
#define SINEW_GPU_BATCHES_H

#include "gpu/core.h"

typedef struct batch_plan {
    uint64_t character_bytes, alignment;
    uint32_t characters; /* in each batch but the last */
    uint32_t groups;     /* for each character */
} batch_plan;

enum { BATCH_CONSTANTS = 2 };

typedef struct batch {
    int32_t constants[BATCH_CONSTANTS]; /* as in shaders/passes/batch.glsl */
    uint64_t offset, bytes;             /* of the vertex buffer, to bind */
    uint32_t groups[3];
} batch;

/* Fails if one character is more than `max_range` bytes. */
bool sinew_gpu_plan_batches(gpu_core *core, uint64_t max_range, uint64_t alignment,
                            batch_plan *plan);

uint32_t sinew_gpu_batch_count(const batch_plan *plan, uint32_t characters);
batch sinew_gpu_batch(const batch_plan *plan, uint32_t characters, uint32_t index);

#endif
