#include "bindings.h"

#include <stdlib.h>

#define TEXTURE VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
#define BLOCK VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
#define VERTEX VK_SHADER_STAGE_VERTEX_BIT
#define FRAGMENT VK_SHADER_STAGE_FRAGMENT_BIT

/* The fragment stage has 15 samplers, of the 16 that every device allows. */
static const VkDescriptorSetLayoutBinding frame_bindings[] = {
    {FRAME_ENVIRONMENT, TEXTURE, 1, FRAGMENT}, {FRAME_ALBEDOS, TEXTURE, 1, FRAGMENT},
    {FRAME_VAT_MOTION, TEXTURE, 1, VERTEX},    {FRAME_VAT_NORMALS, TEXTURE, 1, VERTEX},
    {FRAME_VAT_TANGENTS, TEXTURE, 1, VERTEX},  {FRAME_VAT_TABLE, TEXTURE, 1, VERTEX},
    {FRAME_SHADOW_MAP, TEXTURE, 1, FRAGMENT},  {FRAME_VIEW, BLOCK, 1, VERTEX | FRAGMENT},
};
static const VkDescriptorSetLayoutBinding look_bindings[] = {
    {LOOK_MAPS, TEXTURE, MAP_COUNT, FRAGMENT},
    {LOOK_SURFACE, BLOCK, 1, VERTEX | FRAGMENT},
};

static bool create_layouts(vk_bindings *b, VkDevice device, fault *why)
{
    const VkDescriptorSetLayoutCreateInfo sets[SET_COUNT] = {
        [SET_FRAME] = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                       .bindingCount = sizeof frame_bindings / sizeof *frame_bindings,
                       .pBindings = frame_bindings},
        [SET_LOOK] = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                      .bindingCount = sizeof look_bindings / sizeof *look_bindings,
                      .pBindings = look_bindings},
    };
    for (int i = 0; i < SET_COUNT; i++)
        if (!vk_check(vkCreateDescriptorSetLayout(device, &sets[i], NULL, &b->set_layouts[i]), why,
                      "make a layout"))
            return false;
    const VkPipelineLayoutCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = SET_COUNT,
                                             .pSetLayouts = b->set_layouts};
    return vk_check(vkCreatePipelineLayout(device, &info, NULL, &b->layout), why, "make a layout");
}

static bool create_pool(vk_bindings *b, VkDevice device, fault *why)
{
    uint32_t looks = b->figure->info->counts.meshes;
    const VkDescriptorPoolSize sizes[] = {{TEXTURE, FRAME_TEXTURE_COUNT + 1 + looks * MAP_COUNT},
                                          {BLOCK, 1 + looks}};
    const VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1 + looks, .poolSizeCount = 2,
                                             .pPoolSizes = sizes};
    return vk_check(vkCreateDescriptorPool(device, &info, NULL, &b->pool), why, "bind resources");
}

/* With its one uniform block. */
static bool create_set(const vk_bindings *b, VkDevice device, int kind,
                       VkDescriptorBufferInfo block, VkDescriptorSet *set, fault *why)
{
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = b->pool, .descriptorSetCount = 1,
                                              .pSetLayouts = &b->set_layouts[kind]};
    if (!vk_check(vkAllocateDescriptorSets(device, &info, set), why, "bind resources"))
        return false;
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = *set,
        .dstBinding = kind == SET_FRAME ? FRAME_VIEW : LOOK_SURFACE,
        .descriptorCount = 1,
        .descriptorType = BLOCK,
        .pBufferInfo = &block,
    };
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    return true;
}

typedef struct slot {
    VkDescriptorSet set;
    uint32_t binding, element;
} slot;

static void bind_texture(VkDevice device, slot at, VkSampler sampler, VkImageView image)
{
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = at.set,
        .dstBinding = at.binding,
        .dstArrayElement = at.element,
        .descriptorCount = 1,
        .descriptorType = TEXTURE,
        .pImageInfo =
            &(VkDescriptorImageInfo){sampler, image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
    };
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
}

static bool bind_use(vk_bindings *b, const headless_vk *vk, slot at, texture_use use, fault *why)
{
    VkSampler *sampler = &b->samplers[sampling_kind(use.sampling)];
    if (!*sampler && !vk_create_sampler(sampler, vk, use.sampling, false, why))
        return false;
    bind_texture(vk->device, at, *sampler, b->textures[use.texture].view);
    return true;
}

static bool bind_frame(vk_bindings *b, const headless_vk *vk, fault *why)
{
    VkDescriptorBufferInfo block = {b->view.buffer, 0, sizeof(view)};
    bool ok = create_set(b, vk->device, SET_FRAME, block, &b->frame, why);
    for (uint32_t i = 0; ok && i < FRAME_TEXTURE_COUNT; i++)
        ok = bind_use(b, vk, (slot){b->frame, i}, b->figure->frame_textures[i], why);
    return ok;
}

static bool bind_look(vk_bindings *b, const headless_vk *vk, uint32_t mesh, fault *why)
{
    const look *l = &b->figure->looks[mesh];
    VkDescriptorBufferInfo block = {b->statics.buffer, l->surface_at, sizeof l->surface};
    bool ok = create_set(b, vk->device, SET_LOOK, block, &b->looks[mesh], why);
    for (uint32_t map = 0; ok && map < MAP_COUNT; map++)
        ok = bind_use(b, vk, (slot){b->looks[mesh], LOOK_MAPS, map}, l->maps[map], why);
    return ok;
}

static bool upload(vk_bindings *b, headless_vk *vk, fault *why)
{
    const figure *f = b->figure;
    for (uint32_t i = 0; i < f->texture_count; i++)
        if (!vk_upload_texture(&b->textures[i], vk, &f->textures[i], why))
            return false;
    return vk_upload_buffer(&b->statics, vk, f->statics, f->statics_size,
                            VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                            why) &&
           mapped_buffer_open(&b->view, vk, sizeof(view), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                              why) &&
           vk_create_sampler(&b->shadow_sampler, vk, table_sampling(SINEW_FILTER_LINEAR), true,
                             why);
}

bool vk_bindings_open(vk_bindings *b, headless_vk *vk, const figure *f, fault *why)
{
    *b = (vk_bindings){
        .figure = f,
        .textures = calloc(f->texture_count, sizeof *b->textures),
        .looks = calloc(f->info->counts.meshes + 1, sizeof *b->looks),
    };
    if (!b->textures || !b->looks)
        return FAULT(why, "out of memory");
    bool ok = upload(b, vk, why) && create_layouts(b, vk->device, why) &&
              create_pool(b, vk->device, why) && bind_frame(b, vk, why);
    for (uint32_t mesh = 0; ok && mesh < f->info->counts.meshes; mesh++)
        ok = !f->looks[mesh].mesh || bind_look(b, vk, mesh, why);
    return ok;
}

void vk_bindings_close(vk_bindings *b, const headless_vk *vk)
{
    vkDestroyDescriptorPool(vk->device, b->pool, NULL);
    vkDestroyPipelineLayout(vk->device, b->layout, NULL);
    for (int i = 0; i < SET_COUNT; i++)
        vkDestroyDescriptorSetLayout(vk->device, b->set_layouts[i], NULL);
    mapped_buffer_close(&b->view, vk);
    vk_buffer_close(&b->statics, vk);
    vkDestroySampler(vk->device, b->shadow_sampler, NULL);
    for (int i = 0; i < SAMPLING_KINDS; i++)
        vkDestroySampler(vk->device, b->samplers[i], NULL);
    for (uint32_t i = 0; b->textures && i < b->figure->texture_count; i++)
        vk_image_close(&b->textures[i], vk);
    free(b->looks);
    free(b->textures);
}

void vk_bind_shadow_map(const vk_bindings *b, const headless_vk *vk, VkImageView shadow_map)
{
    bind_texture(vk->device, (slot){b->frame, FRAME_SHADOW_MAP}, b->shadow_sampler, shadow_map);
}
