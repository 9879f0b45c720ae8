/* The tables' descriptor set, and the compute passes that fill the vertex buffer from it. */
#ifndef SINEW_GPU_VULKAN_PASSES_H
#define SINEW_GPU_VULKAN_PASSES_H

#include "gpu/batches.h"
#include "gpu/vulkan/device.h"

typedef struct vk_passes {
    VkDescriptorSetLayout table_layout, batch_layout;
    VkDescriptorPool pool;
    VkDescriptorSet tables;

    /* Not with the option `direct`. */
    batch_plan batches;
    VkDescriptorSet *batch_sets;
    VkPipelineLayout layout;
    VkPipeline deform, tangents;
} vk_passes;

/* The caller plans `batches` first, and closes the passes even if this fails. */
bool sinew_vk_open_passes(gpu_core *core, const sinew_vk_device *device, VkBuffer model,
                          VkBuffer poses, VkBuffer vertices, vk_passes *passes);
void sinew_vk_close_passes(const sinew_vk_device *device, vk_passes *passes);

void sinew_vk_record_passes(gpu_core *core, const vk_passes *passes, VkCommandBuffer commands,
                            uint32_t characters);

#endif
