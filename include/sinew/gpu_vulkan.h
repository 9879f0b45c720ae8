/* Deforming by compute in the caller's own Vulkan command buffers. It needs Vulkan 1.0 with no
 * feature or extension, and never touches a queue. */
#ifndef SINEW_GPU_VULKAN_H
#define SINEW_GPU_VULKAN_H

#include "gpu.h"

#include <vulkan/vulkan.h>

typedef struct sinew_vk_deformer sinew_vk_deformer;

typedef struct sinew_vk_device {
    size_t size;
    VkPhysicalDevice physical_device;
    VkDevice device; /* VK_NULL_HANDLE where there is no driver */
    const VkAllocationCallbacks *allocator;
    VkPipelineCache pipeline_cache;
    /* Before a call of sinew_vk_deform, the commands of the call this many before it must have
     * finished. */
    uint32_t frames_in_flight;
    /* Where your own commands read the results. */
    VkPipelineStageFlags reading_stages;
} sinew_vk_device;

static inline sinew_vk_device sinew_vk_device_defaults(void)
{
    sinew_vk_device device;
    memset(&device, 0, sizeof device);
    device.size = sizeof device;
    device.frames_in_flight = 2;
    device.reading_stages = VK_PIPELINE_STAGE_VERTEX_INPUT_BIT |
                            VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    return device;
}

/* What the deformer owns. Each is VK_NULL_HANDLE where the options or the path do without it. */
typedef struct sinew_vk_objects {
    VkBuffer vertex_buffer; /* also a storage buffer and a source of transfers */
    /* For a vertex or compute shader of your own that includes deform.glsl. */
    VkDescriptorSetLayout set_layout;
    VkDescriptorSet set;
} sinew_vk_objects;

/* The model and the context's workers must outlive it. */
SINEW_API sinew_vk_deformer *sinew_vk_create(sinew_context *context, const sinew_model *model,
                                             const sinew_vk_device *device,
                                             const sinew_gpu_options *options);
/* Its commands must have finished. */
SINEW_API void sinew_vk_destroy(sinew_vk_deformer *deformer);

SINEW_API const sinew_vk_objects *sinew_vk_describe(const sinew_vk_deformer *deformer);
SINEW_API const sinew_gpu_report *sinew_vk_report(const sinew_vk_deformer *deformer);

/* Records one frame of `count` characters, outside a render pass; `channels` may be NULL for the
 * rest values. The first call records the model's upload too. Submit each recording once, in order,
 * to one queue. Barriers against `reading_stages` come before and after, and the compute pipeline,
 * its sets and the push constants are left changed. Allocates nothing. On failure nothing is
 * recorded, and the report has the reason. */
SINEW_API bool sinew_vk_deform(sinew_vk_deformer *deformer, VkCommandBuffer commands,
                               const sinew_affine *palettes, const float *channels, uint32_t count);

#endif
