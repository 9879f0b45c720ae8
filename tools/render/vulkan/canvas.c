#include "../canvas.h"

#include "renderer.h"

typedef struct vk_canvas {
    bool has_device;
    headless_vk device;
    vk_renderer renderer;
    vk_target picture;
    mapped_buffer pixels;
    mapped_buffer vertices; /* from the CPU */
} vk_canvas;

static size_t picture_size(VkExtent2D extent)
{
    return (size_t)extent.width * extent.height * 4;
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
                              VK_BUFFER_USAGE_TRANSFER_DST_BIT, why);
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
    return headless_vk_begin(&c->device, why) &&
           (!s->vertices || take_vertices(c, s->vertices, why)) &&
           vk_renderer_draw(&c->renderer, c->device.commands, s, c->vertices.buffer, &c->picture,
                            why) &&
           read_picture(c, rgba, why);
}

static bool close_canvas(void *canvas, fault *why)
{
    vk_canvas *c = canvas;
    if (!c->has_device)
        return true;
    mapped_buffer_close(&c->vertices, &c->device);
    mapped_buffer_close(&c->pixels, &c->device);
    vk_target_close(&c->picture, &c->device);
    vk_renderer_close(&c->renderer);
    return headless_vk_close(&c->device, why);
}

const canvas_calls vk_canvas_calls = {sizeof(vk_canvas), open_canvas, draw_shot, NULL,
                                      close_canvas};
