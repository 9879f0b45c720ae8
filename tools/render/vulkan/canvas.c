#include "../canvas.h"

#include "renderer.h"

#include <sinew/gpu_vulkan.h>

typedef struct vk_canvas {
    bool has_device;
    headless_vk device;
    vk_renderer renderer;
    vk_target picture;
    mapped_buffer pixels;
    sinew_vk_deformer *deformer; /* or NULL */
    mapped_buffer vertices;      /* from the CPU */
} vk_canvas;

static size_t picture_size(VkExtent2D extent)
{
    return (size_t)extent.width * extent.height * 4;
}

static bool open_deformer(vk_canvas *c, const canvas_options *options, fault *why)
{
    sinew_vk_device device = sinew_vk_device_defaults();
    device.physical_device = c->device.physical_device;
    device.device = c->device.device;
    device.frames_in_flight = 1;
    device.reading_stages = VK_PIPELINE_STAGE_VERTEX_INPUT_BIT;
    c->deformer = sinew_vk_create(options->context, options->figure->model, &device, options->gpu);
    return c->deformer || FAULT(why, "%s", sinew_context_error(options->context));
}

static bool open_canvas(void *canvas, const canvas_options *options, fault *why)
{
    vk_canvas *c = canvas;
    headless_vk *vk = &c->device;
    VkExtent2D extent = {options->width, options->height};
    c->has_device = headless_vk_open(vk, false, why);
    return c->has_device && vk_renderer_open(&c->renderer, vk, options->figure, why) &&
           vk_picture_open(&c->picture, vk, c->renderer.picture_pass, extent, why) &&
           mapped_buffer_open(&c->pixels, vk, picture_size(extent),
                              VK_BUFFER_USAGE_TRANSFER_DST_BIT, why) &&
           (!options->gpu || open_deformer(c, options, why));
}

static const sinew_gpu_report *report(const void *canvas)
{
    return sinew_vk_report(((const vk_canvas *)canvas)->deformer);
}

static bool take_vertices(vk_canvas *c, const float *vertices, fault *why)
{
    size_t size = figure_deformed_size(c->renderer.list.figure);
    if (!c->vertices.buffer &&
        !mapped_buffer_open(&c->vertices, &c->device, size, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, why))
        return false;
    memcpy(c->vertices.memory, vertices, size);
    return true;
}

static bool deform(vk_canvas *c, const shot *s, VkBuffer *buffer, fault *why)
{
    if (c->deformer &&
        !sinew_vk_deform(c->deformer, c->device.commands, s->palette, s->channels, 1))
        return FAULT(why, "%s", report(c)->reason);
    const float *on_host = c->deformer ? report(c)->host_vertices : s->vertices;
    if (on_host && !take_vertices(c, on_host, why))
        return false;
    *buffer = on_host ? c->vertices.buffer : sinew_vk_describe(c->deformer)->vertex_buffer;
    return true;
}

static bool read_picture(vk_canvas *c, uint8_t *rgba, fault *why)
{
    VkExtent2D extent = c->picture.extent;
    const VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                    .imageExtent = {extent.width, extent.height, 1}};
    vkCmdCopyImageToBuffer(c->device.commands, c->picture.images[IMAGE_PICTURE].image,
                           VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, c->pixels.buffer, 1, &copy);
    if (!headless_vk_finish(&c->device, why))
        return false;
    memcpy(rgba, c->pixels.memory, picture_size(extent));
    return true;
}

static bool draw_shot(void *canvas, const shot *s, uint8_t *rgba, fault *why)
{
    vk_canvas *c = canvas;
    VkBuffer vertices;
    return headless_vk_begin(&c->device, why) && deform(c, s, &vertices, why) &&
           vk_renderer_draw(&c->renderer, c->device.commands, s, vertices, &c->picture, why) &&
           read_picture(c, rgba, why);
}

static bool close_canvas(void *canvas, fault *why)
{
    vk_canvas *c = canvas;
    if (!c->has_device)
        return true;
    sinew_vk_destroy(c->deformer);
    mapped_buffer_close(&c->vertices, &c->device);
    mapped_buffer_close(&c->pixels, &c->device);
    vk_target_close(&c->picture, &c->device);
    vk_renderer_close(&c->renderer);
    return headless_vk_close(&c->device, why);
}

const canvas_calls vk_canvas_calls = {sizeof(vk_canvas), open_canvas, draw_shot, report,
                                      close_canvas};
