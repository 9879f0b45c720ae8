#include "pipelines.h"

#include "../canvas.h"
#include "embedded_spirvs.h"

typedef struct code {
    const uint32_t *words;
    size_t size;
} code;

#define CODE(words) ((code){words, sizeof(words)})

/* What pipelines differ in. */
typedef struct recipe {
    code vertex, fragment;
    variant variant;
    bool tests_depth;
    VkPipelineVertexInputStateCreateInfo input;
} recipe;

static bool create_stage(VkPipelineShaderStageCreateInfo *stage, VkDevice device,
                         VkShaderStageFlagBits kind, code c, const VkSpecializationInfo *constants,
                         fault *why)
{
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = c.size, .pCode = c.words};
    *stage = (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = kind, .pName = "main",
                                               .pSpecializationInfo = constants};
    return vk_check(vkCreateShaderModule(device, &info, NULL, &stage->module), why,
                    "take a shader");
}

static bool link_stages(VkPipeline *pipeline, vk_pipeline_setting in, const recipe *r,
                        const VkPipelineShaderStageCreateInfo stages[2], fault *why)
{
    static const VkPrimitiveTopology topologies[] = {
        [SINEW_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        [SINEW_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
        [SINEW_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
    };
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const variant *v = &r->variant;
    bool shadows = v->features & FEATURE_SHADOW_PASS, blends = v->features & FEATURE_BLEND_PASS;
    const VkPipelineColorBlendAttachmentState blending = {
        .blendEnable = blends,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ZERO,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[v->topology],
    };
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
    };
    const VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = v->culls ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        /* Vulkan takes row 0 for the top, and so sees the winding reversed. */
        .frontFace = v->mirrored ? VK_FRONT_FACE_COUNTER_CLOCKWISE : VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1,
    };
    const VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)(shadows ? 1 : SAMPLES_PER_PIXEL),
    };
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = r->tests_depth,
        .depthWriteEnable = r->tests_depth && !blends,
        .depthCompareOp = VK_COMPARE_OP_LESS,
    };
    const VkPipelineColorBlendStateCreateInfo color = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = !shadows,
        .pAttachments = &blending,
    };
    const VkPipelineDynamicStateCreateInfo dynamics = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = sizeof dynamic / sizeof *dynamic,
        .pDynamicStates = dynamic,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &r->input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &color,
        .pDynamicState = &dynamics,
        .layout = in.layout,
        .renderPass = in.pass,
    };
    return vk_check(vkCreateGraphicsPipelines(in.device, VK_NULL_HANDLE, 1, &info, NULL, pipeline),
                    why, "compile a shader");
}

static bool build(VkPipeline *pipeline, vk_pipeline_setting in, const recipe *r, fault *why)
{
    const VkSpecializationMapEntry features = {.size = sizeof r->variant.features};
    const VkSpecializationInfo constants = {1, &features, features.size, &r->variant.features};
    VkPipelineShaderStageCreateInfo stages[2] = {{0}};
    bool ok = create_stage(&stages[0], in.device, VK_SHADER_STAGE_VERTEX_BIT, r->vertex, &constants,
                           why) &&
              create_stage(&stages[1], in.device, VK_SHADER_STAGE_FRAGMENT_BIT, r->fragment,
                           &constants, why) &&
              link_stages(pipeline, in, r, stages, why);
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(in.device, stages[i].module, NULL);
    return ok;
}

bool vk_backdrop_pipeline(VkPipeline *pipeline, vk_pipeline_setting in, fault *why)
{
    const recipe r = {CODE(spirv_backdrop_vert), CODE(spirv_backdrop_frag),
                      .input = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO}};
    return build(pipeline, in, &r, why);
}

static VkFormat format_of(attribute a)
{
    static const VkFormat formats[2][5] = {
        {[2] = VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT},
        {[2] = VK_FORMAT_R32G32_SINT, VK_FORMAT_R32G32B32_SINT, VK_FORMAT_R32G32B32A32_SINT},
    };
    return formats[a.integers][a.components];
}

bool vk_figure_pipeline(VkPipeline *pipeline, vk_pipeline_setting in, sinew_layout layout,
                        const variant *v, fault *why)
{
    vertex_format format = vertex_format_of(layout, v->features);
    VkVertexInputBindingDescription streams[STREAM_COUNT];
    VkVertexInputAttributeDescription attributes[IN_COUNT];
    for (uint32_t i = 0; i < STREAM_COUNT; i++)
        streams[i] = (VkVertexInputBindingDescription){
            i, format.strides[i],
            i == STREAM_INSTANCES ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
    for (uint32_t i = 0; i < IN_COUNT; i++) {
        attribute a = format.attributes[i];
        attributes[i] = (VkVertexInputAttributeDescription){i, a.stream, format_of(a), a.offset};
    }
    bool shadows = v->features & FEATURE_SHADOW_PASS;
    const recipe r = {
        .vertex = shadows ? CODE(spirv_shadow_vert) : CODE(spirv_figure_vert),
        .fragment = shadows ? CODE(spirv_shadow_frag) : CODE(spirv_figure_frag),
        .variant = *v,
        .tests_depth = true,
        .input = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                  .vertexBindingDescriptionCount = STREAM_COUNT,
                  .pVertexBindingDescriptions = streams,
                  .vertexAttributeDescriptionCount = shadows ? IN_NORMAL : IN_COUNT,
                  .pVertexAttributeDescriptions = attributes},
    };
    return build(pipeline, in, &r, why);
}
