/* The two render passes, and what they draw into. Each `close` accepts what is zeroed, or failed to
 * open. */
#ifndef SINEW_RENDER_VULKAN_PASSES_H
#define SINEW_RENDER_VULKAN_PASSES_H

#include "resources.h"

/* Leaves depth for fragment shaders to read. */
bool vk_create_shadow_pass(VkRenderPass *pass, const headless_vk *vk, fault *why);
/* Leaves the picture, with its samples resolved, for a transfer to read. */
bool vk_create_picture_pass(VkRenderPass *pass, const headless_vk *vk, fault *why);

enum { IMAGE_DEPTH, IMAGE_SAMPLES, IMAGE_PICTURE, IMAGE_COUNT };

typedef struct vk_target {
    VkExtent2D extent;
    vk_image images[IMAGE_COUNT]; /* a shadow map has only depth */
    VkRenderPass pass;            /* not its own */
    VkFramebuffer framebuffer;
} vk_target;

bool vk_shadow_map_open(vk_target *t, const headless_vk *vk, VkRenderPass pass, uint32_t side,
                        fault *why);
/* Its picture is sRGB with the bottom row first, so a blit to a window turns it over. */
bool vk_picture_open(vk_target *t, const headless_vk *vk, VkRenderPass pass, VkExtent2D extent,
                     fault *why);
void vk_target_close(vk_target *t, const headless_vk *vk);

/* Begins its pass, and sets the viewport. */
void vk_target_begin(const vk_target *t, VkCommandBuffer commands);

#endif
