/* Buffers, images and samplers in a device's own memory. Each `close` accepts what is zeroed, or
 * failed to open. */
#ifndef SINEW_RENDER_VULKAN_RESOURCES_H
#define SINEW_RENDER_VULKAN_RESOURCES_H

#include "../texture.h"
#include "device/headless_vk.h"

typedef struct vk_buffer {
    VkBuffer buffer;
    VkDeviceMemory allocation;
} vk_buffer;

typedef struct vk_image {
    VkImage image;
    VkDeviceMemory allocation;
    VkImageView view;
} vk_image;

typedef struct vk_attachment {
    VkFormat format;
    VkExtent2D extent;
    VkSampleCountFlagBits samples;
    VkImageUsageFlags usage;
} vk_attachment;

/* The uploads run on the device's queue and wait, so nothing may be recording. */
bool vk_upload_buffer(vk_buffer *b, headless_vk *vk, const void *data, size_t size,
                      VkBufferUsageFlags usage, fault *why);
void vk_buffer_close(vk_buffer *b, const headless_vk *vk);

/* Leaves it ready for shaders to read. */
bool vk_upload_texture(vk_image *image, headless_vk *vk, const texture *t, fault *why);
bool vk_attachment_open(vk_image *image, const headless_vk *vk, vk_attachment a, fault *why);
void vk_image_close(vk_image *image, const headless_vk *vk);

/* One that can be drawn to and sampled. */
VkFormat vk_depth_format(const headless_vk *vk);

bool vk_create_sampler(VkSampler *sampler, const headless_vk *vk, sampling s, bool compares,
                       fault *why);

#endif
