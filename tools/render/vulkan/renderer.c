#include "renderer.h"

#include "pipelines.h"

#include <stdlib.h>

static vk_pipeline_setting setting(const vk_renderer *r, uint32_t features)
{
    return (vk_pipeline_setting){r->vk->device, r->bindings.layout,
                                 features & FEATURE_SHADOW_PASS ? r->shadow_pass : r->picture_pass};
}

bool vk_renderer_open(vk_renderer *r, headless_vk *vk, const figure *f, fault *why)
{
    *r = (vk_renderer){vk};
    if (draw_list_open(&r->list, f))
        r->pipelines = calloc(r->list.max_variants + 1, sizeof *r->pipelines);
    if (!r->pipelines)
        return FAULT(why, "out of memory");
    return vk_bindings_open(&r->bindings, vk, f, why) &&
           vk_create_shadow_pass(&r->shadow_pass, vk, why) &&
           vk_create_picture_pass(&r->picture_pass, vk, why) &&
           vk_backdrop_pipeline(&r->backdrop, setting(r, 0), why);
}

void vk_renderer_close(vk_renderer *r)
{
    VkDevice device = r->vk->device;
    mapped_buffer_close(&r->instances, r->vk);
    vk_target_close(&r->shadow_map, r->vk);
    for (uint32_t i = 0; i < r->list.variant_count; i++)
        vkDestroyPipeline(device, r->pipelines[i], NULL);
    vkDestroyPipeline(device, r->backdrop, NULL);
    vkDestroyRenderPass(device, r->picture_pass, NULL);
    vkDestroyRenderPass(device, r->shadow_pass, NULL);
    vk_bindings_close(&r->bindings, r->vk);
    draw_list_close(&r->list);
    free(r->pipelines);
}

static bool prepare_pipelines(vk_renderer *r, fault *why)
{
    for (uint32_t i = 0; i < r->list.variant_count; i++) {
        const variant *v = &r->list.variants[i];
        if (!r->pipelines[i] && !vk_figure_pipeline(&r->pipelines[i], setting(r, v->features),
                                                    r->list.figure->layout, v, why))
            return false;
    }
    return true;
}

static bool prepare_shadow_map(vk_renderer *r, fault *why)
{
    uint32_t side = (uint32_t)r->list.view.shadow_side;
    if (r->shadow_map.framebuffer && r->shadow_map.extent.width == side)
        return true;
    vk_target_close(&r->shadow_map, r->vk);
    if (!vk_shadow_map_open(&r->shadow_map, r->vk, r->shadow_pass, side, why))
        return false;
    vk_bind_shadow_map(&r->bindings, r->vk, r->shadow_map.images[IMAGE_DEPTH].view);
    return true;
}

static bool write_frame(vk_renderer *r, fault *why)
{
    size_t size = r->list.instances_size;
    if (!r->instances.buffer || size > r->instances_room) {
        mapped_buffer_close(&r->instances, r->vk);
        if (!mapped_buffer_open(&r->instances, r->vk, size, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, why))
            return false;
        r->instances_room = size;
    }
    memcpy(r->instances.memory, r->list.instances, size);
    memcpy(r->bindings.view.memory, &r->list.view, sizeof r->list.view);
    return true;
}

static void bind_set(const vk_renderer *r, VkCommandBuffer commands, uint32_t index,
                     VkDescriptorSet set)
{
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, r->bindings.layout, index, 1,
                            &set, 0, NULL);
}

static void draw_pass(const vk_renderer *r, VkCommandBuffer commands, pass which, VkBuffer vertices)
{
    VkBuffer statics = r->bindings.statics.buffer;
    const VkBuffer buffers[STREAM_COUNT] = {vertices, statics, r->instances.buffer};
    for (uint32_t i = 0; i < r->list.counts[which]; i++) {
        const draw *d = &r->list.draws[which][i];
        const look *l = &r->list.figure->looks[d->mesh];
        const VkDeviceSize offsets[STREAM_COUNT] = {d->offsets[0], d->offsets[1], d->offsets[2]};
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, r->pipelines[d->variant]);
        bind_set(r, commands, SET_LOOK, r->bindings.looks[d->mesh]);
        vkCmdBindVertexBuffers(commands, 0, STREAM_COUNT, buffers, offsets);
        vkCmdBindIndexBuffer(commands, statics, l->indices_at, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(commands, l->mesh->index_count, r->list.instance_count, 0, 0, 0);
    }
}

bool vk_renderer_draw(vk_renderer *r, VkCommandBuffer commands, const shot *s, VkBuffer vertices,
                      const vk_target *picture, fault *why)
{
    if (!draw_list_fill(&r->list, s, picture->extent.height))
        return FAULT(why, "out of memory");
    if (!prepare_pipelines(r, why) || !prepare_shadow_map(r, why) || !write_frame(r, why))
        return false;
    bind_set(r, commands, SET_FRAME, r->bindings.frame);
    vk_target_begin(&r->shadow_map, commands);
    draw_pass(r, commands, PASS_SHADOW, vertices);
    vkCmdEndRenderPass(commands);

    vk_target_begin(picture, commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, r->backdrop);
    vkCmdDraw(commands, 3, 1, 0, 0);
    draw_pass(r, commands, PASS_SOLID, vertices);
    draw_pass(r, commands, PASS_BLEND, vertices);
    vkCmdEndRenderPass(commands);
    return true;
}
