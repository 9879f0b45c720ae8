/* What deformer.c needs of each API. */
#ifndef SINEW_DEVICE_DEFORMER_API_H
#define SINEW_DEVICE_DEFORMER_API_H

#include "deformer.h"

/* Each API's own struct begins with this. */
struct device_deformer {
    const struct deformer_api *api;
    size_t character_bytes;
    const sinew_gpu_report *report;
    const char *name;
};

typedef struct deformer_api {
    size_t size; /* of its own struct */
    /* Sets `report` and `name`. */
    bool (*open)(device_deformer *d, sinew_context *context, const sinew_model *model,
                 const sinew_gpu_options *options, fault *why);
    /* Reads `bytes` of the vertex buffer. */
    bool (*deform)(device_deformer *d, const sinew_affine *palettes, const float *channels,
                   uint32_t count, float *vertices, size_t bytes, fault *why);
    /* Follows a failure to open, too. */
    bool (*close)(device_deformer *d, fault *why);
} deformer_api;

extern const deformer_api gl_deformer_api, vulkan_deformer_api;

#endif
