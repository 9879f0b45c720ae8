/* sinew-gpu on a device of its own, with the vertices read back. */
#ifndef SINEW_DEVICE_DEFORMER_H
#define SINEW_DEVICE_DEFORMER_H

#include "fault.h"

#include <sinew/gpu.h>

/* OpenGL ES stands in for OpenGL where a driver has only that. */
typedef enum graphics_api { API_GL, API_VULKAN } graphics_api;

typedef struct device_deformer device_deformer;

/* Fails with no driver, whatever the options allow. They may not be `direct`. */
device_deformer *device_deformer_open(graphics_api api, sinew_context *context,
                                      const sinew_model *model, const sinew_gpu_options *options,
                                      fault *why);
/* Fails if Vulkan's validation layer complained, and writes `why` only then. Accepts NULL. */
bool device_deformer_close(device_deformer *d, fault *why);

/* sinew_crowd_deform on the device. It waits for the frame, and with NULL `vertices` reads none. */
bool device_deform(device_deformer *d, const sinew_affine *palettes, const float *channels,
                   uint32_t count, float *vertices, fault *why);

const sinew_gpu_report *device_deformer_report(const device_deformer *d);
/* The device's own name. */
const char *device_deformer_name(const device_deformer *d);

#endif
