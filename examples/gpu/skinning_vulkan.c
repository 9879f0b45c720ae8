/* Skinning in plain Vulkan: the program's own vertex shader deforms a crowd, in one instanced draw
 * for each part.
 *
 *     skinning-vulkan FILE OUT.png SECONDS
 *
 * draws four characters, from the start of the first clip to SECONDS into it. */
#include "embedded_codes.h"
#include "vulkan_chores.h"

#include <sinew/gpu_vulkan.h>

enum { CROWD = 4 };

static const sinew_mesh_info *mesh_of(const posed_model *m, uint32_t part)
{
    return sinew_mesh_describe(sinew_model_mesh(m->model, sinew_model_part(m->model, part)->mesh));
}

/* Each part's in turn. */
static mapped_buffer upload_indices(const headless_vk *vk, const posed_model *m)
{
    size_t count = 0;
    for (uint32_t part = 0; part < m->info->counts.parts; part++)
        count += mesh_of(m, part)->index_count;
    mapped_buffer b;
    fault why;
    require(mapped_buffer_open(&b, vk, count * sizeof(uint32_t), VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                               &why),
            why.text);
    uint32_t *next = b.memory;
    for (uint32_t part = 0; part < m->info->counts.parts; part++) {
        memcpy(next, mesh_of(m, part)->indices, mesh_of(m, part)->index_count * sizeof *next);
        next += mesh_of(m, part)->index_count;
    }
    return b;
}

static void draw_parts(VkCommandBuffer commands, const posed_model *m)
{
    for (uint32_t part = 0, first_index = 0; part < m->info->counts.parts; part++) {
        const sinew_mesh_info *mesh = mesh_of(m, part);
        int32_t first_vertex = (int32_t)sinew_model_part(m->model, part)->first_vertex;
        if (mesh->topology == SINEW_TRIANGLES)
            vkCmdDrawIndexed(commands, mesh->index_count, CROWD, first_index, first_vertex, 0);
        first_index += mesh->index_count;
    }
}

int main(int argc, char **argv)
{
    require(argc > 3, "usage: skinning-vulkan FILE OUT.png SECONDS");
    sinew_layer layers[CROWD];
    sinew_character characters[CROWD];
    for (int i = 0; i < CROWD; i++) {
        layers[i] = (sinew_layer){0, strtof(argv[3], NULL) * (float)i / (CROWD - 1), 1};
        characters[i] = (sinew_character){&layers[i], 1};
    }
    posed_model m = load_and_pose(argv[1], characters, CROWD);
    headless_vk vk;
    fault why;
    require(headless_vk_open(&vk, false, &why), why.text);
    canvas target = open_canvas(&vk);

    /* Once. */
    sinew_vk_device device = sinew_vk_device_defaults();
    device.physical_device = vk.physical_device;
    device.device = vk.device;
    sinew_gpu_options options = sinew_gpu_defaults();
    options.max_characters = CROWD;
    options.direct = true;
    options.cpu_fallback = false;
    sinew_vk_deformer *deformer = sinew_vk_create(m.context, m.model, &device, &options);
    require(deformer, sinew_context_error(m.context));
    const sinew_vk_objects *tables = sinew_vk_describe(deformer);

    const sinew_vec4 view = centre_and_size(m.info);
    const VkPushConstantRange constants = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof view};
    const VkPipelineLayoutCreateInfo inputs = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               NULL,
                                               0,
                                               1,
                                               &tables->set_layout,
                                               1,
                                               &constants};
    const VkPipelineShaderStageCreateInfo stages[] = {
        make_stage(vk.device, VK_SHADER_STAGE_VERTEX_BIT, code_skinning_vulkan_vert,
                   sizeof code_skinning_vulkan_vert),
        make_stage(vk.device, VK_SHADER_STAGE_FRAGMENT_BIT, code_skinning_vulkan_frag,
                   sizeof code_skinning_vulkan_frag)};
    VkPipelineLayout layout;
    check(vkCreatePipelineLayout(vk.device, &inputs, NULL, &layout));
    VkPipeline pipeline = make_pipeline(vk.device, &target, layout, stages);
    mapped_buffer indices = upload_indices(&vk, &m);

    /* Each frame. */
    require(headless_vk_begin(&vk, &why), why.text);
    bool recorded = sinew_vk_deform(deformer, vk.commands, m.palettes, m.channels, CROWD);
    require(recorded, sinew_vk_report(deformer)->reason);
    begin_drawing(vk.commands, &target);
    vkCmdBindPipeline(vk.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(vk.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1,
                            &tables->set, 0, NULL);
    vkCmdPushConstants(vk.commands, layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof view, &view);
    vkCmdBindIndexBuffer(vk.commands, indices.buffer, 0, VK_INDEX_TYPE_UINT32);
    draw_parts(vk.commands, &m);
    end_drawing(vk.commands, &target);
    require(headless_vk_finish(&vk, &why), why.text);

    save_picture(&m, target.pixels.memory, argv[2]);
    mapped_buffer_close(&indices, &vk);
    vkDestroyPipeline(vk.device, pipeline, NULL);
    vkDestroyPipelineLayout(vk.device, layout, NULL);
    sinew_vk_destroy(deformer);
    close_canvas(&vk, &target);
    require(headless_vk_close(&vk, &why), why.text);
    unload(&m);
}
