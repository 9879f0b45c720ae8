/* Draws a figure with Vulkan, into the caller's command buffer. */
#ifndef SINEW_RENDER_VULKAN_RENDERER_H
#define SINEW_RENDER_VULKAN_RENDERER_H

#include "../draw_list.h"
#include "bindings.h"
#include "passes.h"

typedef struct vk_renderer {
    const headless_vk *vk;
    draw_list list;
    vk_bindings bindings;
    VkRenderPass shadow_pass, picture_pass;
    VkPipeline backdrop, *pipelines; /* for each variant, compiled on first use */
    vk_target shadow_map;
    mapped_buffer instances;
    size_t instances_room;
} vk_renderer;

/* The device and the figure must outlive it. It may be closed whether or not this succeeds. */
bool vk_renderer_open(vk_renderer *r, headless_vk *vk, const figure *f, fault *why);
void vk_renderer_close(vk_renderer *r);

/* Records a frame, once the last has finished. `vertices` are the deformed ones, and `picture` was
 * opened with `picture_pass`. On failure nothing is recorded. */
bool vk_renderer_draw(vk_renderer *r, VkCommandBuffer commands, const shot *s, VkBuffer vertices,
                      const vk_target *picture, fault *why);

#endif
