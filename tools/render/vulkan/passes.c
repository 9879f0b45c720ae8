#include "passes.h"

#include "../canvas.h"

#define PICTURE_FORMAT VK_FORMAT_R8G8B8A8_SRGB
#define SAMPLES ((VkSampleCountFlagBits)SAMPLES_PER_PIXEL)

#define DRAWING_STAGES                                                                             \
    (VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |      \
     VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)
#define WRITES (VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT)
#define READS (VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT)

static const VkAttachmentReference references[IMAGE_COUNT] = {
    {IMAGE_DEPTH, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
    {IMAGE_SAMPLES, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
    {IMAGE_PICTURE, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
};

/* Colour is never cleared, since the backdrop covers it. Only what has a single sample is kept. */
static VkAttachmentDescription describe(VkFormat format, VkSampleCountFlagBits samples,
                                        VkImageLayout final_layout)
{
    return (VkAttachmentDescription){
        .format = format,
        .samples = samples,
        .loadOp = format == PICTURE_FORMAT ? VK_ATTACHMENT_LOAD_OP_DONT_CARE
                                           : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = samples == VK_SAMPLE_COUNT_1_BIT ? VK_ATTACHMENT_STORE_OP_STORE
                                                    : VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .finalLayout = final_layout,
    };
}

/* The pass waits for the last frame's drawing and for its `reader`, and this frame's reader waits
 * for the pass. */
static bool create_pass(VkRenderPass *pass, const headless_vk *vk,
                        const VkAttachmentDescription *attachments, uint32_t count,
                        VkPipelineStageFlags reader, VkAccessFlags reading, fault *why)
{
    const VkSubpassDescription subpass = {
        .colorAttachmentCount = count > IMAGE_SAMPLES,
        .pColorAttachments = &references[IMAGE_SAMPLES],
        .pResolveAttachments = &references[IMAGE_PICTURE],
        .pDepthStencilAttachment = &references[IMAGE_DEPTH],
    };
    const VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, DRAWING_STAGES | reader, DRAWING_STAGES, WRITES, READS | WRITES},
        {0, VK_SUBPASS_EXTERNAL, DRAWING_STAGES, reader, WRITES, reading},
    };
    const VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = count,
        .pAttachments = attachments,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = 2,
        .pDependencies = dependencies,
    };
    return vk_check(vkCreateRenderPass(vk->device, &info, NULL, pass), why, "make a render pass");
}

bool vk_create_shadow_pass(VkRenderPass *pass, const headless_vk *vk, fault *why)
{
    const VkAttachmentDescription depth = describe(vk_depth_format(vk), VK_SAMPLE_COUNT_1_BIT,
                                                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return create_pass(pass, vk, &depth, 1, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                       VK_ACCESS_SHADER_READ_BIT, why);
}

bool vk_create_picture_pass(VkRenderPass *pass, const headless_vk *vk, fault *why)
{
    const VkAttachmentDescription attachments[IMAGE_COUNT] = {
        describe(vk_depth_format(vk), SAMPLES, references[IMAGE_DEPTH].layout),
        describe(PICTURE_FORMAT, SAMPLES, references[IMAGE_SAMPLES].layout),
        describe(PICTURE_FORMAT, VK_SAMPLE_COUNT_1_BIT, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL),
    };
    return create_pass(pass, vk, attachments, IMAGE_COUNT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                       VK_ACCESS_TRANSFER_READ_BIT, why);
}

static bool open_target(vk_target *t, const headless_vk *vk, VkRenderPass pass,
                        const vk_attachment *attachments, uint32_t count, fault *why)
{
    const VkPhysicalDeviceLimits *limits = &vk->properties.limits;
    *t = (vk_target){attachments->extent, .pass = pass};
    if (t->extent.width > limits->maxFramebufferWidth ||
        t->extent.height > limits->maxFramebufferHeight)
        return FAULT(why, "this device draws at most %ux%u pixels", limits->maxFramebufferWidth,
                     limits->maxFramebufferHeight);
    VkImageView views[IMAGE_COUNT];
    for (uint32_t i = 0; i < count; i++) {
        if (!vk_attachment_open(&t->images[i], vk, attachments[i], why))
            return false;
        views[i] = t->images[i].view;
    }
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = pass,
        .attachmentCount = count,
        .pAttachments = views,
        .width = t->extent.width,
        .height = t->extent.height,
        .layers = 1,
    };
    return vk_check(vkCreateFramebuffer(vk->device, &info, NULL, &t->framebuffer), why,
                    "make a framebuffer");
}

bool vk_shadow_map_open(vk_target *t, const headless_vk *vk, VkRenderPass pass, uint32_t side,
                        fault *why)
{
    const VkExtent2D extent = {side, side};
    const vk_attachment depth = {vk_depth_format(vk), extent, VK_SAMPLE_COUNT_1_BIT,
                                 VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                     VK_IMAGE_USAGE_SAMPLED_BIT};
    return open_target(t, vk, pass, &depth, 1, why);
}

bool vk_picture_open(vk_target *t, const headless_vk *vk, VkRenderPass pass, VkExtent2D extent,
                     fault *why)
{
    const vk_attachment attachments[IMAGE_COUNT] = {
        {vk_depth_format(vk), extent, SAMPLES, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT},
        {PICTURE_FORMAT, extent, SAMPLES, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT},
        {PICTURE_FORMAT, extent, VK_SAMPLE_COUNT_1_BIT,
         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT},
    };
    return open_target(t, vk, pass, attachments, IMAGE_COUNT, why);
}

void vk_target_close(vk_target *t, const headless_vk *vk)
{
    vkDestroyFramebuffer(vk->device, t->framebuffer, NULL);
    for (int i = 0; i < IMAGE_COUNT; i++)
        vk_image_close(&t->images[i], vk);
    *t = (vk_target){0};
}

void vk_target_begin(const vk_target *t, VkCommandBuffer commands)
{
    const VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = t->pass,
        .framebuffer = t->framebuffer,
        .renderArea = {.extent = t->extent},
        .clearValueCount = 1,
        .pClearValues = &(VkClearValue){.depthStencil = {.depth = 1}},
    };
    const VkViewport viewport = {0, 0, (float)t->extent.width, (float)t->extent.height, 0, 1};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}
