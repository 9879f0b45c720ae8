#include "resources.h"

#define READING_STAGES                                                                             \
    (VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |                    \
     VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT)

static bool open_buffer(vk_buffer *b, const headless_vk *vk, size_t size, VkBufferUsageFlags usage,
                        fault *why)
{
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                                     .usage = usage};
    if (!vk_check(vkCreateBuffer(vk->device, &info, NULL, &b->buffer), why, "make a buffer"))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(vk->device, b->buffer, &needs);
    return headless_vk_allocate(vk, &needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &b->allocation,
                                why) &&
           vk_check(vkBindBufferMemory(vk->device, b->buffer, b->allocation, 0), why,
                    "make a buffer");
}

static bool begin_upload(mapped_buffer *staging, headless_vk *vk, size_t size, fault *why)
{
    return mapped_buffer_open(staging, vk, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, why) &&
           headless_vk_begin(vk, why);
}

bool vk_upload_buffer(vk_buffer *b, headless_vk *vk, const void *data, size_t size,
                      VkBufferUsageFlags usage, fault *why)
{
    const VkMemoryBarrier written = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT};
    mapped_buffer staging = {0};
    bool ok = open_buffer(b, vk, size, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT, why) &&
              begin_upload(&staging, vk, size, why);
    if (ok) {
        memcpy(staging.memory, data, size);
        vkCmdCopyBuffer(vk->commands, staging.buffer, b->buffer, 1, &(VkBufferCopy){.size = size});
        vkCmdPipelineBarrier(vk->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, READING_STAGES, 0, 1,
                             &written, 0, NULL, 0, NULL);
        ok = headless_vk_finish(vk, why);
    }
    mapped_buffer_close(&staging, vk);
    return ok;
}

void vk_buffer_close(vk_buffer *b, const headless_vk *vk)
{
    vkDestroyBuffer(vk->device, b->buffer, NULL);
    vkFreeMemory(vk->device, b->allocation, NULL);
    *b = (vk_buffer){0};
}

static VkImageSubresourceRange whole(VkImageAspectFlags aspect)
{
    return (VkImageSubresourceRange){aspect, 0, VK_REMAINING_MIP_LEVELS, 0,
                                     VK_REMAINING_ARRAY_LAYERS};
}

static VkImageCreateInfo describe_image(vk_attachment a)
{
    return (VkImageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = a.format,
        .extent = {a.extent.width, a.extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = a.samples,
        .usage = a.usage,
    };
}

static bool open_image(vk_image *image, const headless_vk *vk, const VkImageCreateInfo *info,
                       VkImageViewType type, fault *why)
{
    if (!vk_check(vkCreateImage(vk->device, info, NULL, &image->image), why, "make an image"))
        return false;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(vk->device, image->image, &needs);
    bool is_depth = info->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->image,
        .viewType = type,
        .format = info->format,
        .subresourceRange = whole(is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT),
    };
    return headless_vk_allocate(vk, &needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &image->allocation,
                                why) &&
           vk_check(vkBindImageMemory(vk->device, image->image, image->allocation, 0), why,
                    "make an image") &&
           vk_check(vkCreateImageView(vk->device, &view, NULL, &image->view), why, "make an image");
}

bool vk_attachment_open(vk_image *image, const headless_vk *vk, vk_attachment a, fault *why)
{
    VkImageCreateInfo info = describe_image(a);
    return open_image(image, vk, &info, VK_IMAGE_VIEW_TYPE_2D, why);
}

static void record_slices(VkCommandBuffer commands, const texture *t, const mapped_buffer *staging,
                          VkImage image)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = whole(VK_IMAGE_ASPECT_COLOR_BIT),
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    size_t offset = 0;
    for (uint32_t i = 0; i < t->slice_count; i++) {
        slice s = texture_slice(t, i);
        const VkBufferImageCopy copy = {
            .bufferOffset = offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, s.level, s.layer, 1},
            .imageExtent = {s.width, s.height, 1},
        };
        memcpy((char *)staging->memory + offset, s.texels, s.size);
        vkCmdCopyBufferToImage(commands, staging->buffer, image, barrier.newLayout, 1, &copy);
        offset += s.size;
    }
    barrier.srcAccessMask = barrier.dstAccessMask;
    barrier.dstAccessMask = VK_ACCESS_SHADER_READ_BIT;
    barrier.oldLayout = barrier.newLayout;
    barrier.newLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, READING_STAGES, 0, 0, NULL, 0,
                         NULL, 1, &barrier);
}

bool vk_upload_texture(vk_image *image, headless_vk *vk, const texture *t, fault *why)
{
    static const VkFormat formats[] = {
        [TEXELS_BYTE] = VK_FORMAT_R8G8B8A8_UNORM,
        [TEXELS_SRGB] = VK_FORMAT_R8G8B8A8_SRGB,
        [TEXELS_SHORT] = VK_FORMAT_R16G16B16A16_UNORM,
        [TEXELS_HALF] = VK_FORMAT_R16G16B16A16_SFLOAT,
        [TEXELS_FLOAT] = VK_FORMAT_R32G32B32A32_SFLOAT,
    };
    VkImageCreateInfo info = describe_image(
        (vk_attachment){formats[t->format],
                        {t->width, t->height},
                        VK_SAMPLE_COUNT_1_BIT,
                        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    *(t->is_array ? &info.arrayLayers : &info.mipLevels) = t->slice_count;
    size_t size = 0;
    for (uint32_t i = 0; i < t->slice_count; i++)
        size += texture_slice(t, i).size;

    const VkPhysicalDeviceLimits *limits = &vk->properties.limits;
    mapped_buffer staging = {0};
    bool ok = texture_fits(t, limits->maxImageDimension2D, limits->maxImageArrayLayers, why) &&
              open_image(image, vk, &info,
                         t->is_array ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D, why) &&
              begin_upload(&staging, vk, size, why);
    if (ok) {
        record_slices(vk->commands, t, &staging, image->image);
        ok = headless_vk_finish(vk, why);
    }
    mapped_buffer_close(&staging, vk);
    return ok;
}

void vk_image_close(vk_image *image, const headless_vk *vk)
{
    vkDestroyImageView(vk->device, image->view, NULL);
    vkDestroyImage(vk->device, image->image, NULL);
    vkFreeMemory(vk->device, image->allocation, NULL);
    *image = (vk_image){0};
}

VkFormat vk_depth_format(const headless_vk *vk)
{
    /* OpenGL's, then a finer one, and last the one that every device has. */
    static const VkFormat better[] = {VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D32_SFLOAT};
    const VkFormatFeatureFlags needed =
        VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    for (size_t i = 0; i < sizeof better / sizeof *better; i++) {
        VkFormatProperties properties;
        vkGetPhysicalDeviceFormatProperties(vk->physical_device, better[i], &properties);
        if ((properties.optimalTilingFeatures & needed) == needed)
            return better[i];
    }
    return VK_FORMAT_D16_UNORM;
}

static VkFilter filter_of(sinew_filter filter)
{
    return filter == SINEW_FILTER_NEAREST ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
}

bool vk_create_sampler(VkSampler *sampler, const headless_vk *vk, sampling s, bool compares,
                       fault *why)
{
    static const VkSamplerAddressMode wraps[] = {
        [SINEW_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [SINEW_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [SINEW_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter_of(s.magnify),
        .minFilter = filter_of(s.minify),
        .mipmapMode = s.mipmap == SINEW_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                      : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wraps[s.wrap_u],
        .addressModeV = wraps[s.wrap_v],
        .compareEnable = compares,
        .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
        /* A quarter keeps to the first level, and still tells minifying from magnifying. */
        .maxLod = s.mipmap == SINEW_FILTER_UNSTATED ? 0.25f : VK_LOD_CLAMP_NONE,
    };
    return vk_check(vkCreateSampler(vk->device, &info, NULL, sampler), why, "make a sampler");
}
