/* The device's buffers serve every frame, and barriers order their use. Only what the host writes
 * needs a copy for each frame in flight. */
#include "gpu/model_table.h"
#include "gpu/vulkan/passes.h"

enum { MAX_FRAMES_IN_FLIGHT = 1024 };

struct sinew_vk_deformer {
    gpu_core core;
    sinew_vk_device device;
    sinew_vk_objects objects;
    vk_passes passes;
    vk_buffer model, poses, vertices;
    vk_buffer model_staging; /* until the first frame has finished */
    vk_buffer *slots;        /* one for each frame in flight: poses, or the CPU's vertices */
    uint64_t frame_count;
};

static bool open_slots(sinew_vk_deformer *d, uint64_t bytes)
{
    for (uint32_t i = 0; i < d->device.frames_in_flight; i++)
        if (!sinew_vk_open_staging(&d->core.context, &d->device, bytes, &d->slots[i]))
            return false;
    return true;
}

static uint64_t vertex_buffer_bytes(const sinew_vk_deformer *d)
{
    return sinew_gpu_vertex_bytes(&d->core, d->core.options.max_characters);
}

static bool open_vertex_buffer(sinew_vk_deformer *d)
{
    return sinew_vk_open_local(&d->core.context, &d->device, vertex_buffer_bytes(d), &d->vertices);
}

static bool open_table(sinew_vk_deformer *d, const VkPhysicalDeviceLimits *limits, uint64_t texels,
                       const char *what, vk_buffer *b)
{
    return sinew_gpu_within(&d->core, texels * sizeof(texel), limits->maxStorageBufferRange,
                            what) &&
           sinew_vk_open_local(&d->core.context, &d->device, texels * sizeof(texel), b);
}

static bool stage_model(sinew_vk_deformer *d, const VkPhysicalDeviceProperties *properties)
{
    gpu_core *core = &d->core;
    sinew_arena scratch = {.context = &core->context};
    model_table table;
    bool ok = sinew_gpu_build_model_table(core, properties->deviceName, &scratch, &table) &&
              open_table(d, &properties->limits, table.count,
                         "bytes of the model in a storage buffer", &d->model) &&
              sinew_vk_open_staging(&core->context, &d->device, table.count * sizeof(texel),
                                    &d->model_staging);
    if (ok) {
        core->report.model_bytes = table.count * sizeof(texel);
        memcpy(d->model_staging.memory, table.items, table.count * sizeof(texel));
    }
    sinew_arena_release(&scratch);
    return ok;
}

static bool open_device(sinew_vk_deformer *d)
{
    gpu_core *core = &d->core;
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(d->device.physical_device, &properties);
    const VkPhysicalDeviceLimits *limits = &properties.limits;
    core->report.path = core->options.direct ? SINEW_GPU_VERTEX_STAGE : SINEW_GPU_COMPUTE;
    return stage_model(d, &properties) &&
           open_table(d, limits, core->poses.texel_count, "bytes of poses in a storage buffer",
                      &d->poses) &&
           open_slots(d, core->poses.frame_texels * sizeof(texel)) &&
           (core->options.direct ||
            (sinew_gpu_plan_batches(core, limits->maxStorageBufferRange,
                                    limits->minStorageBufferOffsetAlignment, &d->passes.batches) &&
             open_vertex_buffer(d))) &&
           sinew_vk_open_passes(core, &d->device, d->model.buffer, d->poses.buffer,
                                d->vertices.buffer, &d->passes);
}

static void close_device(sinew_vk_deformer *d)
{
    vk_buffer *buffers[] = {&d->model, &d->poses, &d->vertices, &d->model_staging};
    sinew_vk_close_passes(&d->device, &d->passes);
    for (size_t i = 0; i < SINEW_COUNT(buffers); i++)
        sinew_vk_close_buffer(&d->device, buffers[i]);
    for (uint32_t i = 0; i < d->device.frames_in_flight; i++)
        sinew_vk_close_buffer(&d->device, &d->slots[i]);
}

static bool fall_back(sinew_vk_deformer *d)
{
    close_device(d);
    if (!sinew_gpu_hand_over(&d->core))
        return false;
    if (open_vertex_buffer(d) && open_slots(d, vertex_buffer_bytes(d)))
        return true;
    close_device(d);
    return sinew_gpu_use_host(&d->core);
}

static bool start(sinew_vk_deformer *d, const sinew_vk_device *device)
{
    gpu_core *core = &d->core;
    d->device = sinew_vk_device_defaults();
    sinew_adopt(&d->device, device);
    if (d->device.frames_in_flight == 0 || d->device.frames_in_flight > MAX_FRAMES_IN_FLIGHT)
        return sinew_fail(&core->context, "frames_in_flight is %u, and must be from 1 to %d",
                          d->device.frames_in_flight, MAX_FRAMES_IN_FLIGHT);
    if (!d->device.device || !d->device.physical_device) {
        sinew_set_error(&core->context, SINEW_ERROR_UNSUPPORTED, "there is no Vulkan device");
        return sinew_gpu_hand_over(core) && sinew_gpu_use_host(core);
    }
    d->slots = SINEW_NEW(&core->arena, vk_buffer, d->device.frames_in_flight);
    if (!d->slots || (!open_device(d) && !fall_back(d)))
        return false;
    d->objects = (sinew_vk_objects){d->vertices.buffer, d->passes.table_layout, d->passes.tables};
    return true;
}

sinew_vk_deformer *sinew_vk_create(sinew_context *context, const sinew_model *model,
                                   const sinew_vk_device *device, const sinew_gpu_options *options)
{
    sinew_vk_deformer *d = sinew_gpu_open(context, sizeof *d, model, options);
    return d ? sinew_gpu_deliver(&d->core, context, start(d, device)) : NULL;
}

void sinew_vk_destroy(sinew_vk_deformer *deformer)
{
    if (!deformer)
        return;
    if (deformer->slots)
        close_device(deformer);
    sinew_gpu_close(&deformer->core);
}

const sinew_vk_objects *sinew_vk_describe(const sinew_vk_deformer *deformer)
{
    return &deformer->objects;
}

const sinew_gpu_report *sinew_vk_report(const sinew_vk_deformer *deformer)
{
    return &deformer->core.report;
}

static void copy(VkCommandBuffer commands, const vk_buffer *from, const vk_buffer *to,
                 VkBufferCopy region)
{
    if (region.size > 0)
        vkCmdCopyBuffer(commands, from->buffer, to->buffer, 1, &region);
}

static void record_on_device(sinew_vk_deformer *d, VkCommandBuffer commands, const frame *f,
                             const vk_buffer *slot)
{
    gpu_core *core = &d->core;
    const uint64_t record_bytes = SINEW_FRAME_TEXELS * sizeof(texel);
    if (d->frame_count == 0)
        copy(commands, &d->model_staging, &d->model,
             (VkBufferCopy){.size = core->report.model_bytes});
    if (d->frame_count == d->device.frames_in_flight)
        sinew_vk_close_buffer(&d->device, &d->model_staging);

    frame_place place = sinew_gpu_pack(core, f, (void *)slot->memory);
    copy(commands, slot, &d->poses, (VkBufferCopy){.size = record_bytes});
    copy(commands, slot, &d->poses,
         (VkBufferCopy){record_bytes, place.first * sizeof(texel), place.count * sizeof(texel)});
    sinew_vk_record_passes(core, &d->passes, commands, f->count);
}

static void record(sinew_vk_deformer *d, VkCommandBuffer commands, const frame *f)
{
    const VkPipelineStageFlags own =
        VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    const vk_buffer *slot = &d->slots[d->frame_count % d->device.frames_in_flight];
    sinew_vk_barrier(commands, own | d->device.reading_stages, own);
    if (sinew_gpu_on_cpu(&d->core)) {
        sinew_gpu_deform_on_cpu(&d->core, f, (void *)slot->memory);
        copy(commands, slot, &d->vertices, (VkBufferCopy){.size = d->core.report.frame_bytes});
    } else {
        record_on_device(d, commands, f, slot);
    }
    sinew_vk_barrier(commands, own, own | d->device.reading_stages);
    d->frame_count++;
}

bool sinew_vk_deform(sinew_vk_deformer *deformer, VkCommandBuffer commands,
                     const sinew_affine *palettes, const float *channels, uint32_t count)
{
    gpu_core *core = &deformer->core;
    const frame f = {palettes, channels, count};
    bool ok = sinew_gpu_begin_frame(core, &f);
    if (ok && core->report.path == SINEW_GPU_CPU_ONLY)
        sinew_gpu_deform_on_cpu(core, &f, core->host_vertices);
    else if (ok)
        record(deformer, commands, &f);
    return sinew_gpu_end_frame(core, ok);
}
