/* What a deformer is and does on any API: its options, its report, and handing over to the CPU. */
#ifndef SINEW_GPU_CORE_H
#define SINEW_GPU_CORE_H

#include "gpu/poses.h"

#include <sinew/crowd.h>
#include <sinew/gpu.h>

typedef struct gpu_core {
    sinew_context context; /* a copy of the caller's, for failures that come after that is gone */
    sinew_arena arena;
    const sinew_model *model;
    const sinew_model_info *info;
    sinew_gpu_options options;
    sinew_deform_options deform;
    pose_table poses;
    sinew_tangent_plan **plans; /* for each mesh: its own if `mikktspace` applies to it, or NULL */

    sinew_gpu_report report;
    char takeover[SINEW_MESSAGE_BYTES]; /* why the CPU took over */
    sinew_crowd *crowd;                 /* if it may */
    float *host_vertices;
} gpu_core;

/* A zeroed deformer of `size` bytes that begins with its core. */
void *sinew_gpu_open(sinew_context *context, size_t size, const sinew_model *model,
                     const sinew_gpu_options *options);
/* Returns the deformer if it `started`, with a warning if the CPU took over. Otherwise it gives its
 * failure to the caller's context, and is closed. */
void *sinew_gpu_deliver(gpu_core *core, sinew_context *context, bool started);
void sinew_gpu_close(gpu_core *core);

static inline uint64_t sinew_gpu_vertex_bytes(const gpu_core *core, uint32_t characters)
{
    return (uint64_t)characters * core->info->padded_vertex_count * core->deform.layout *
           sizeof(float);
}

static inline bool sinew_gpu_on_cpu(const gpu_core *core)
{
    return core->report.path == SINEW_GPU_CPU || core->report.path == SINEW_GPU_CPU_ONLY;
}

/* Fails if `count` of `what` is above the device's `limit`. */
bool sinew_gpu_within(gpu_core *core, uint64_t count, uint64_t limit, const char *what);
/* Fails if the device of this name would cut the shaders' loops short. */
bool sinew_gpu_check_loops(gpu_core *core, const char *device);

/* After a failure of the device, makes it the reason that the CPU takes over. False if the options
 * forbid that. */
bool sinew_gpu_hand_over(gpu_core *core);
/* After that, if there is no vertex buffer either. */
bool sinew_gpu_use_host(gpu_core *core);

/* Checks a frame's size, and starts its report. */
bool sinew_gpu_begin_frame(gpu_core *core, const frame *f);
/* Returns `ok`, with the report's reason set to match. */
bool sinew_gpu_end_frame(gpu_core *core, bool ok);
/* The two ways to do a frame. Each adds to the report. */
frame_place sinew_gpu_pack(gpu_core *core, const frame *f, texel *texels);
void sinew_gpu_deform_on_cpu(gpu_core *core, const frame *f, float *vertices);

#endif
