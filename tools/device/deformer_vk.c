#include "deformer_api.h"
#include "headless_vk.h"

#include <sinew/gpu_vulkan.h>

typedef struct on_vulkan {
    device_deformer base;
    headless_vk vk;
    bool has_device;
    sinew_vk_deformer *deformer;
} on_vulkan;

static bool open_vulkan(device_deformer *base, sinew_context *context, const sinew_model *model,
                        const sinew_gpu_options *options, fault *why)
{
    on_vulkan *d = (on_vulkan *)base;
    d->has_device = headless_vk_open(&d->vk, false, why);
    if (!d->has_device)
        return false;
    sinew_vk_device device = sinew_vk_device_defaults();
    device.physical_device = d->vk.physical_device;
    device.device = d->vk.device;
    device.frames_in_flight = 1;
    d->deformer = sinew_vk_create(context, model, &device, options);
    if (!d->deformer)
        return FAULT(why, "%s", sinew_context_error(context));
    base->report = sinew_vk_report(d->deformer);
    base->name = d->vk.properties.deviceName;
    return true;
}

static bool deform_vulkan(device_deformer *base, const sinew_affine *palettes,
                          const float *channels, uint32_t count, float *vertices, size_t bytes,
                          fault *why)
{
    on_vulkan *d = (on_vulkan *)base;
    mapped_buffer result = {0};
    bool ok = (bytes == 0 ||
               mapped_buffer_open(&result, &d->vk, bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, why)) &&
              headless_vk_begin(&d->vk, why) &&
              (sinew_vk_deform(d->deformer, d->vk.commands, palettes, channels, count) ||
               FAULT(why, "%s", base->report->reason));
    if (ok && result.buffer)
        vkCmdCopyBuffer(d->vk.commands, sinew_vk_describe(d->deformer)->vertex_buffer,
                        result.buffer, 1, &(VkBufferCopy){.size = bytes});
    ok = ok && headless_vk_finish(&d->vk, why);
    if (ok && result.memory)
        memcpy(vertices, result.memory, bytes);
    mapped_buffer_close(&result, &d->vk);
    return ok;
}

static bool close_vulkan(device_deformer *base, fault *why)
{
    on_vulkan *d = (on_vulkan *)base;
    sinew_vk_destroy(d->deformer);
    return !d->has_device || headless_vk_close(&d->vk, why);
}

const deformer_api vulkan_deformer_api = {sizeof(on_vulkan), open_vulkan, deform_vulkan,
                                          close_vulkan};
