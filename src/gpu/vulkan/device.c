#include "gpu/vulkan/device.h"

bool sinew_vk_check(sinew_context *context, VkResult result, const char *task)
{
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return sinew_fail_as(context, SINEW_ERROR_MEMORY, "Vulkan could not %s: out of memory",
                             task);
    return result == VK_SUCCESS || sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                                                 "Vulkan could not %s: VkResult %d", task, result);
}

/* Tries each type that would do, the device's favourite first, since a heap may be full. */
static VkResult allocate(const sinew_vk_device *device, VkMemoryPropertyFlags properties,
                         vk_buffer *b)
{
    VkMemoryRequirements needs;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetBufferMemoryRequirements(device->device, b->buffer, &needs);
    vkGetPhysicalDeviceMemoryProperties(device->physical_device, &memory);
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (uint32_t i = 0; result != VK_SUCCESS && i < memory.memoryTypeCount; i++) {
        const VkMemoryType *type = &memory.memoryTypes[i];
        const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                                           i};
        if (needs.memoryTypeBits >> i & 1 && (type->propertyFlags & properties) == properties &&
            needs.size <= memory.memoryHeaps[type->heapIndex].size)
            result = vkAllocateMemory(device->device, &info, device->allocator, &b->allocation);
    }
    if (result == VK_SUCCESS)
        return vkBindBufferMemory(device->device, b->buffer, b->allocation, 0);
    b->allocation = VK_NULL_HANDLE;
    return result;
}

static bool open_buffer(sinew_context *context, const sinew_vk_device *device, uint64_t bytes,
                        VkBufferUsageFlags usage, VkMemoryPropertyFlags properties, vk_buffer *b)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = SINEW_MAX(bytes, 1), .usage = usage};
    VkBuffer buffer;
    if (!sinew_vk_check(context, vkCreateBuffer(device->device, &info, device->allocator, &buffer),
                        "make a buffer"))
        return false;
    *b = (vk_buffer){buffer};
    return sinew_vk_check(context, allocate(device, properties, b), "allocate a buffer");
}

bool sinew_vk_open_local(sinew_context *context, const sinew_vk_device *device, uint64_t bytes,
                         vk_buffer *b)
{
    return open_buffer(context, device, bytes,
                       VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                           VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                       VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, b);
}

bool sinew_vk_open_staging(sinew_context *context, const sinew_vk_device *device, uint64_t bytes,
                           vk_buffer *b)
{
    void *memory = NULL;
    bool ok =
        open_buffer(context, device, bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                    b) &&
        sinew_vk_check(context,
                       vkMapMemory(device->device, b->allocation, 0, VK_WHOLE_SIZE, 0, &memory),
                       "map a buffer");
    b->memory = memory;
    return ok;
}

void sinew_vk_close_buffer(const sinew_vk_device *device, vk_buffer *b)
{
    vkDestroyBuffer(device->device, b->buffer, device->allocator);
    vkFreeMemory(device->device, b->allocation, device->allocator);
    *b = (vk_buffer){0};
}

void sinew_vk_barrier(VkCommandBuffer commands, VkPipelineStageFlags before,
                      VkPipelineStageFlags after)
{
    const VkMemoryBarrier all = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                                 VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, before, after, 0, 1, &all, 0, NULL, 0, NULL);
}
