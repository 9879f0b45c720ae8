/* The Vulkan example's chores: a picture to draw into where a game would have its swapchain, and a
 * pipeline with no vertex input. */
#ifndef SINEW_EXAMPLES_VULKAN_CHORES_H
#define SINEW_EXAMPLES_VULKAN_CHORES_H

#include "chores.h"
#include "device/headless_vk.h"

enum { COLOR, DEPTH, ATTACHMENTS };

typedef struct canvas {
    VkImage images[ATTACHMENTS];
    VkDeviceMemory memory[ATTACHMENTS];
    VkImageView views[ATTACHMENTS];
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    mapped_buffer pixels;
} canvas;

static inline void check(VkResult result)
{
    fault why;
    require(vk_check(result, &why, "draw"), why.text);
}

static inline void open_attachment(const headless_vk *vk, canvas *c, int which, VkFormat format)
{
    const VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = {SIDE, SIDE, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = which == DEPTH
                                                  ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                  : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                        VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    VkMemoryRequirements needs;
    fault why;
    check(vkCreateImage(vk->device, &image, NULL, &c->images[which]));
    vkGetImageMemoryRequirements(vk->device, c->images[which], &needs);
    require(headless_vk_allocate(vk, &needs, 0, &c->memory[which], &why), why.text);
    check(vkBindImageMemory(vk->device, c->images[which], c->memory[which], 0));
    const VkImageViewCreateInfo view = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = c->images[which],
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
        .subresourceRange = {which == DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
                             0, 1, 0, 1}};
    check(vkCreateImageView(vk->device, &view, NULL, &c->views[which]));
}

static inline canvas open_canvas(const headless_vk *vk)
{
    const VkAttachmentDescription attachments[] = {
        {0, VK_FORMAT_R8G8B8A8_UNORM, VK_SAMPLE_COUNT_1_BIT, VK_ATTACHMENT_LOAD_OP_CLEAR,
         .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
        {0, VK_FORMAT_D16_UNORM, VK_SAMPLE_COUNT_1_BIT, VK_ATTACHMENT_LOAD_OP_CLEAR,
         .finalLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL}};
    const VkAttachmentReference color = {COLOR, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
                                depth = {DEPTH, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {
        .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};
    const VkSubpassDependency before_copy = {0,
                                             VK_SUBPASS_EXTERNAL,
                                             VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                             VK_PIPELINE_STAGE_TRANSFER_BIT,
                                             VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                             VK_ACCESS_TRANSFER_READ_BIT};
    const VkRenderPassCreateInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         NULL,
                                         0,
                                         ATTACHMENTS,
                                         attachments,
                                         1,
                                         &subpass,
                                         1,
                                         &before_copy};
    canvas c;
    fault why;
    for (int i = 0; i < ATTACHMENTS; i++)
        open_attachment(vk, &c, i, attachments[i].format);
    check(vkCreateRenderPass(vk->device, &pass, NULL, &c.pass));
    const VkFramebufferCreateInfo framebuffer = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 NULL,
                                                 0,
                                                 c.pass,
                                                 ATTACHMENTS,
                                                 c.views,
                                                 SIDE,
                                                 SIDE,
                                                 1};
    check(vkCreateFramebuffer(vk->device, &framebuffer, NULL, &c.framebuffer));
    require(
        mapped_buffer_open(&c.pixels, vk, SIDE * SIDE * 4, VK_BUFFER_USAGE_TRANSFER_DST_BIT, &why),
        why.text);
    return c;
}

static inline void close_canvas(const headless_vk *vk, canvas *c)
{
    mapped_buffer_close(&c->pixels, vk);
    vkDestroyFramebuffer(vk->device, c->framebuffer, NULL);
    vkDestroyRenderPass(vk->device, c->pass, NULL);
    for (int i = 0; i < ATTACHMENTS; i++) {
        vkDestroyImageView(vk->device, c->views[i], NULL);
        vkDestroyImage(vk->device, c->images[i], NULL);
        vkFreeMemory(vk->device, c->memory[i], NULL);
    }
}

static inline void begin_drawing(VkCommandBuffer commands, const canvas *c)
{
    const VkClearValue clear[ATTACHMENTS] = {[DEPTH].depthStencil.depth = 1};
    const VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         NULL,
                                         c->pass,
                                         c->framebuffer,
                                         {{0, 0}, {SIDE, SIDE}},
                                         ATTACHMENTS,
                                         clear};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
}

/* And copies the picture to `pixels`. */
static inline void end_drawing(VkCommandBuffer commands, const canvas *c)
{
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {SIDE, SIDE, 1}};
    vkCmdEndRenderPass(commands);
    vkCmdCopyImageToBuffer(commands, c->images[COLOR], VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           c->pixels.buffer, 1, &whole);
}

static inline VkPipelineShaderStageCreateInfo
make_stage(VkDevice device, VkShaderStageFlagBits kind, const uint32_t *code, size_t bytes)
{
    const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                             bytes, code};
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = kind, .pName = "main"};
    check(vkCreateShaderModule(device, &module, NULL, &stage.module));
    return stage;
}

/* It destroys the modules of the two stages. */
static inline VkPipeline make_pipeline(VkDevice device, const canvas *c, VkPipelineLayout layout,
                                       const VkPipelineShaderStageCreateInfo stages[2])
{
    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        NULL,
        0,
        1,
        &(VkViewport){0, 0, SIDE, SIDE, 0, 1},
        1,
        &(VkRect2D){{0, 0}, {SIDE, SIDE}}};
    const VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, NULL, 0, VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        NULL,
        0,
        VK_TRUE,
        VK_TRUE,
        VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}};
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               NULL,
                                               0,
                                               2,
                                               stages,
                                               &input,
                                               &assembly,
                                               NULL,
                                               &viewport,
                                               &raster,
                                               &samples,
                                               &depth,
                                               &blend,
                                               NULL,
                                               layout,
                                               c->pass};
    VkPipeline pipeline;
    check(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(device, stages[i].module, NULL);
    return pipeline;
}

#endif
