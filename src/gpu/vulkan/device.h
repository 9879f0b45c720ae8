/* The caller's Vulkan device, and buffers on it. */
#ifndef SINEW_GPU_VULKAN_DEVICE_H
#define SINEW_GPU_VULKAN_DEVICE_H

#include "base/context.h"

#include <sinew/gpu_vulkan.h>

/* `task` completes "Vulkan could not". */
bool sinew_vk_check(sinew_context *context, VkResult result, const char *task);

typedef struct vk_buffer {
    VkBuffer buffer;
    VkDeviceMemory allocation;
    char *memory; /* of a staging buffer */
} vk_buffer;

/* In the device's own memory: for shaders, vertex input and transfers. */
bool sinew_vk_open_local(sinew_context *context, const sinew_vk_device *device, uint64_t bytes,
                         vk_buffer *b);
/* For the host to write, with no flushing, and transfers to read. */
bool sinew_vk_open_staging(sinew_context *context, const sinew_vk_device *device, uint64_t bytes,
                           vk_buffer *b);
/* Accepts one that is zeroed, or failed to open. */
void sinew_vk_close_buffer(const sinew_vk_device *device, vk_buffer *b);

/* What was done or written at the stages `before` is done or visible at the stages `after`. */
void sinew_vk_barrier(VkCommandBuffer commands, VkPipelineStageFlags before,
                      VkPipelineStageFlags after);

#endif
