/* The shaders of shaders/render, with the fixed state that goes with them. */
#ifndef SINEW_RENDER_VULKAN_PIPELINES_H
#define SINEW_RENDER_VULKAN_PIPELINES_H

#include "../draw_list.h"
#include "device/headless_vk.h"

typedef struct vk_pipeline_setting {
    VkDevice device;
    VkPipelineLayout layout;
    VkRenderPass pass;
} vk_pipeline_setting;

bool vk_backdrop_pipeline(VkPipeline *pipeline, vk_pipeline_setting in, fault *why);
bool vk_figure_pipeline(VkPipeline *pipeline, vk_pipeline_setting in, sinew_layout layout,
                        const variant *v, fault *why);

#endif
