/* A figure's textures and statics on the device, and the descriptor sets that bind them. */
#ifndef SINEW_RENDER_VULKAN_BINDINGS_H
#define SINEW_RENDER_VULKAN_BINDINGS_H

#include "../figure.h"
#include "resources.h"

enum { SET_COUNT = SET_LOOK + 1 };

typedef struct vk_bindings {
    const figure *figure;
    vk_image *textures; /* as the figure's */
    VkSampler samplers[SAMPLING_KINDS], shadow_sampler;
    vk_buffer statics;
    mapped_buffer view;

    VkDescriptorSetLayout set_layouts[SET_COUNT];
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet frame, *looks;
} vk_bindings;

/* All but the shadow map. It may be closed whether or not this succeeds. */
bool vk_bindings_open(vk_bindings *b, headless_vk *vk, const figure *f, fault *why);
void vk_bindings_close(vk_bindings *b, const headless_vk *vk);

void vk_bind_shadow_map(const vk_bindings *b, const headless_vk *vk, VkImageView shadow_map);

#endif
