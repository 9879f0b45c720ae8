/* sinew-gpu deforms a crowd of one model on the caller's own device. This is what OpenGL
 * (gpu_gl.h) and Vulkan (gpu_vulkan.h) share.
 *
 * The model is uploaded once. Each frame takes what sinew_crowd_pose wrote, and fills a vertex
 * buffer with what sinew_crowd_deform would write: character c starts at vertex
 * c * padded_vertex_count, and each part at its `first_vertex` from there. */
#ifndef SINEW_GPU_H
#define SINEW_GPU_H

#include "model.h"

typedef struct sinew_gpu_options {
    size_t size;
    const sinew_deform_options *deform; /* copied; NULL means the defaults */
    uint32_t max_characters;            /* in one frame */
    /* With no driver, a limit passed, or a failed upload or shader, let the CPU take over. If
     * false, that is a failure. */
    bool cpu_fallback;
    /* Only upload, for a vertex shader of your own that calls sinew_deform from deform.glsl. There
     * is then no vertex buffer, unless the CPU took over from the start. */
    bool direct;
    /* Keep the frame before, for sinew_previous_position in deform.glsl. */
    bool motion;
    /* Recompute the tangents of triangles with UVs from the deformed vertices, as
     * sinew_tangents_recompute does. It needs SINEW_LAYOUT_TANGENT, a vertex buffer, and compute or
     * the CPU. */
    bool mikktspace;
} sinew_gpu_options;

static inline sinew_gpu_options sinew_gpu_defaults(void)
{
    sinew_gpu_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.max_characters = 1;
    options.cpu_fallback = true;
    return options;
}

typedef enum sinew_gpu_path {
    SINEW_GPU_COMPUTE,
    SINEW_GPU_VERTEX_STAGE, /* transform feedback, or with `direct` your own shader */
    SINEW_GPU_CPU,          /* the CPU deforms into the vertex buffer */
    SINEW_GPU_CPU_ONLY      /* the device gave no buffer, so the CPU deforms into `host_vertices` */
} sinew_gpu_path;

/* How the work is being done. It is kept up to date, and lives as long as its deformer. */
typedef struct sinew_gpu_report {
    sinew_gpu_path path;
    const char *reason;         /* why the CPU took over, or a frame failed; otherwise empty */
    const float *host_vertices; /* NULL but for SINEW_GPU_CPU_ONLY */
    uint64_t model_bytes;       /* uploaded once */
    uint64_t frame_bytes;       /* uploaded for the latest frame */
    uint32_t frame_draws;       /* its draws or dispatches */
    float dropped_weight; /* the most that `max_morphs` took from one part of one character in it */
} sinew_gpu_report;

#endif
