#include "gpu/vulkan/passes.h"

#include "embedded_pass_codes.h"

enum { TABLE_COUNT = 2 };

typedef struct setup {
    sinew_context *context;
    const sinew_vk_device *device;
    vk_passes *passes;
} setup;

/* A call that fails may leave anything in its handle, which closing would then destroy. */
#define CHECK_MADE(s, result, handle, task)                                                        \
    (sinew_vk_check((s)->context, result, task) || ((handle) = VK_NULL_HANDLE, false))

/* Storage buffers at the bindings below `count`. */
static bool open_set_layout(const setup *s, uint32_t count, VkDescriptorSetLayout *layout)
{
    VkDescriptorSetLayoutBinding bindings[TABLE_COUNT];
    for (uint32_t i = 0; i < count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                     VK_SHADER_STAGE_VERTEX_BIT |
                                                         VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = bindings};
    VkResult result =
        vkCreateDescriptorSetLayout(s->device->device, &info, s->device->allocator, layout);
    return CHECK_MADE(s, result, *layout, "make a set layout");
}

static bool open_pool(const setup *s, uint32_t batch_count)
{
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1 + batch_count,
        .poolSizeCount = 1,
        .pPoolSizes =
            &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, TABLE_COUNT + batch_count},
    };
    VkResult result =
        vkCreateDescriptorPool(s->device->device, &info, s->device->allocator, &s->passes->pool);
    return CHECK_MADE(s, result, s->passes->pool, "make a descriptor pool");
}

static bool open_set(const setup *s, VkDescriptorSetLayout layout,
                     const VkDescriptorBufferInfo *buffers, uint32_t count, VkDescriptorSet *set)
{
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                              s->passes->pool, 1, &layout};
    if (!sinew_vk_check(s->context, vkAllocateDescriptorSets(s->device->device, &info, set),
                        "make a descriptor set"))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = *set,
            .dstBinding = i,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .pBufferInfo = &buffers[i],
        };
        vkUpdateDescriptorSets(s->device->device, 1, &write, 0, NULL);
    }
    return true;
}

static bool open_pipeline_layout(const setup *s)
{
    const VkDescriptorSetLayout sets[] = {s->passes->table_layout, s->passes->batch_layout};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = SINEW_COUNT(sets),
        .pSetLayouts = sets,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                                      sizeof(int32_t[BATCH_CONSTANTS])},
    };
    VkResult result =
        vkCreatePipelineLayout(s->device->device, &info, s->device->allocator, &s->passes->layout);
    return CHECK_MADE(s, result, s->passes->layout, "make a pipeline layout");
}

static bool open_pipeline(const setup *s, const uint32_t *code, size_t bytes, VkPipeline *pipeline)
{
    const sinew_vk_device *device = s->device;
    const VkShaderModuleCreateInfo module = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = bytes, .pCode = code};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main"},
        .layout = s->passes->layout,
    };
    VkResult result =
        vkCreateShaderModule(device->device, &module, device->allocator, &info.stage.module);
    if (result == VK_SUCCESS) {
        result = vkCreateComputePipelines(device->device, device->pipeline_cache, 1, &info,
                                          device->allocator, pipeline);
        vkDestroyShaderModule(device->device, info.stage.module, device->allocator);
    }
    return sinew_vk_check(s->context, result, "compile a shader");
}

static bool open_compute(const setup *s, gpu_core *core, VkBuffer vertices, uint32_t batch_count)
{
    vk_passes *p = s->passes;
    p->batch_sets = SINEW_NEW(&core->arena, VkDescriptorSet, batch_count);
    bool ok = p->batch_sets && open_set_layout(s, 1, &p->batch_layout);
    for (uint32_t i = 0; ok && i < batch_count; i++) {
        batch b = sinew_gpu_batch(&p->batches, core->options.max_characters, i);
        ok = open_set(s, p->batch_layout, &(VkDescriptorBufferInfo){vertices, b.offset, b.bytes}, 1,
                      &p->batch_sets[i]);
    }
    return ok && open_pipeline_layout(s) &&
           open_pipeline(s, pass_code_deform_comp, sizeof pass_code_deform_comp, &p->deform) &&
           (!core->options.mikktspace ||
            open_pipeline(s, pass_code_tangents_comp, sizeof pass_code_tangents_comp,
                          &p->tangents));
}

bool sinew_vk_open_passes(gpu_core *core, const sinew_vk_device *device, VkBuffer model,
                          VkBuffer poses, VkBuffer vertices, vk_passes *passes)
{
    const setup s = {&core->context, device, passes};
    const VkDescriptorBufferInfo tables[TABLE_COUNT] = {
        [SINEW_BINDING_MODEL] = {model, 0, VK_WHOLE_SIZE},
        [SINEW_BINDING_POSES] = {poses, 0, VK_WHOLE_SIZE},
    };
    uint32_t batch_count = sinew_gpu_batch_count(&passes->batches, core->options.max_characters);
    return open_pool(&s, batch_count) && open_set_layout(&s, TABLE_COUNT, &passes->table_layout) &&
           open_set(&s, passes->table_layout, tables, TABLE_COUNT, &passes->tables) &&
           (batch_count == 0 || open_compute(&s, core, vertices, batch_count));
}

void sinew_vk_close_passes(const sinew_vk_device *device, vk_passes *passes)
{
    vkDestroyPipeline(device->device, passes->deform, device->allocator);
    vkDestroyPipeline(device->device, passes->tangents, device->allocator);
    vkDestroyPipelineLayout(device->device, passes->layout, device->allocator);
    vkDestroyDescriptorPool(device->device, passes->pool, device->allocator);
    vkDestroyDescriptorSetLayout(device->device, passes->table_layout, device->allocator);
    vkDestroyDescriptorSetLayout(device->device, passes->batch_layout, device->allocator);
    *passes = (vk_passes){0};
}

/* Each dispatch waits for the uploads and the dispatch before it, whose range its own may overlap.
 */
static void record_pass(gpu_core *core, const vk_passes *p, VkCommandBuffer commands,
                        VkPipeline pipeline, uint32_t characters)
{
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    for (uint32_t i = 0; i < sinew_gpu_batch_count(&p->batches, characters); i++) {
        const VkDescriptorSet sets[] = {p->tables, p->batch_sets[i]};
        batch b = sinew_gpu_batch(&p->batches, characters, i);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, p->layout, 0,
                                SINEW_COUNT(sets), sets, 0, NULL);
        vkCmdPushConstants(commands, p->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof b.constants,
                           b.constants);
        sinew_vk_barrier(commands,
                         VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
        vkCmdDispatch(commands, b.groups[0], b.groups[1], b.groups[2]);
        core->report.frame_draws++;
    }
}

void sinew_vk_record_passes(gpu_core *core, const vk_passes *passes, VkCommandBuffer commands,
                            uint32_t characters)
{
    if (passes->deform)
        record_pass(core, passes, commands, passes->deform, characters);
    if (passes->tangents)
        record_pass(core, passes, commands, passes->tangents, characters);
}
