#include "headless_vk.h"

#include "mesa.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 16, MAX_FAMILIES = 32 };

static const char no_driver[] =
    "there is no driver for Vulkan 1.1; Debian's mesa-vulkan-drivers has one that needs no GPU";

bool vk_check(VkResult result, fault *why, const char *task)
{
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        return FAULT(why, "Vulkan could not %s: out of memory", task);
    return result == VK_SUCCESS || FAULT(why, "Vulkan could not %s: VkResult %d", task, result);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                           VkDebugUtilsMessageTypeFlagsEXT type,
                                           const VkDebugUtilsMessengerCallbackDataEXT *message,
                                           void *user)
{
    (void)severity, (void)type;
    headless_vk *vk = user;
    if (vk->complaint_count++ == 0)
        fault_set(&vk->first_complaint, "%s", message->pMessage);
    return VK_FALSE;
}

static bool open_instance(headless_vk *vk, bool validate, fault *why)
{
    static const char *const layer = "VK_LAYER_KHRONOS_validation";
    static const char *const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                             VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    static const VkValidationFeatureEnableEXT synchronisation =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkDebugUtilsMessengerCreateInfoEXT listener = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = hear,
        .pUserData = vk,
    };
    const VkValidationFeaturesEXT checks = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = &listener,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronisation,
    };
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &checks : NULL,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pApplicationName = "sinew",
                                                 .apiVersion = VK_API_VERSION_1_1},
        .enabledLayerCount = validate ? 1 : 0,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = validate ? 2 : 0,
        .ppEnabledExtensionNames = extensions,
    };
    VkResult result = vkCreateInstance(&info, NULL, &vk->instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return FAULT(why, "%s", no_driver);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return FAULT(why, "validating Vulkan needs %s (Debian's vulkan-validationlayers)", layer);
    if (!vk_check(result, why, "start"))
        return false;
    if (!validate)
        return true;
    PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(vk->instance,
                                                                  "vkCreateDebugUtilsMessengerEXT");
    return vk_check(create(vk->instance, &listener, NULL, &vk->messenger), why, "validate");
}

static bool find_family(VkPhysicalDevice device, uint32_t *family)
{
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (*family = 0; *family < count; ++*family)
        if ((families[*family].queueFlags & needed) == needed)
            return true;
    return false;
}

static int merit(VkPhysicalDeviceType type)
{
    if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
        return 3;
    return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : 2;
}

static bool choose_device(headless_vk *vk, fault *why)
{
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (vkEnumeratePhysicalDevices(vk->instance, &count, devices) < VK_SUCCESS)
        count = 0;
    int best = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        uint32_t family;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (merit(properties.deviceType) <= best || properties.apiVersion < VK_API_VERSION_1_1 ||
            !find_family(devices[i], &family))
            continue;
        best = merit(properties.deviceType);
        vk->physical_device = devices[i];
        vk->properties = properties;
        vk->queue_family = family;
    }
    return best > 0 || FAULT(why, "%s", no_driver);
}

static bool open_device(headless_vk *vk, fault *why)
{
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(vk->physical_device, &offered);
    vk->features.samplerAnisotropy = offered.samplerAnisotropy;
    vk->features.largePoints = offered.largePoints;
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){
                .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                .queueFamilyIndex = vk->queue_family,
                .queueCount = 1,
                .pQueuePriorities = &(float){1},
            },
        .pEnabledFeatures = &vk->features,
    };
    if (!vk_check(vkCreateDevice(vk->physical_device, &info, NULL, &vk->device), why,
                  "open the device"))
        return false;
    vkGetDeviceQueue(vk->device, vk->queue_family, 0, &vk->queue);
    return true;
}

static bool open_commands(headless_vk *vk, fault *why)
{
    const VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
        .queueFamilyIndex = vk->queue_family,
    };
    if (!vk_check(vkCreateCommandPool(vk->device, &pool, NULL, &vk->pool), why,
                  "make a command pool"))
        return false;
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = vk->pool,
        .commandBufferCount = 1,
    };
    return vk_check(vkAllocateCommandBuffers(vk->device, &commands, &vk->commands), why,
                    "make a command buffer");
}

bool headless_vk_open(headless_vk *vk, bool validate, fault *why)
{
    const char *asked = getenv("SINEW_VALIDATE");
    *vk = (headless_vk){0};
    quieten_mesa();
    if (open_instance(vk, validate || (asked && strcmp(asked, "1") == 0), why) &&
        choose_device(vk, why) && open_device(vk, why) && open_commands(vk, why))
        return true;
    headless_vk_close(vk, &(fault){0});
    return false;
}

bool headless_vk_close(headless_vk *vk, fault *why)
{
    if (vk->device) {
        vkDeviceWaitIdle(vk->device);
        vkDestroyCommandPool(vk->device, vk->pool, NULL);
        vkDestroyDevice(vk->device, NULL);
    }
    if (vk->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                vk->instance, "vkDestroyDebugUtilsMessengerEXT");
        destroy(vk->instance, vk->messenger, NULL);
    }
    vkDestroyInstance(vk->instance, NULL);
    return vk->complaint_count == 0 ||
           FAULT(why, "Vulkan's validation layer sent %u %s: %s", vk->complaint_count,
                 vk->complaint_count == 1 ? "message" : "messages, the first",
                 vk->first_complaint.text);
}

bool headless_vk_begin(headless_vk *vk, fault *why)
{
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    return vk_check(vkResetCommandBuffer(vk->commands, 0), why, "record commands") &&
           vk_check(vkBeginCommandBuffer(vk->commands, &info), why, "record commands");
}

bool headless_vk_finish(headless_vk *vk, fault *why)
{
    const VkMemoryBarrier to_host = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
    };
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &vk->commands,
    };
    vkCmdPipelineBarrier(vk->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
    return vk_check(vkEndCommandBuffer(vk->commands), why, "record commands") &&
           vk_check(vkQueueSubmit(vk->queue, 1, &submit, VK_NULL_HANDLE), why, "run commands") &&
           vk_check(vkQueueWaitIdle(vk->queue), why, "run commands");
}

bool headless_vk_allocate(const headless_vk *vk, const VkMemoryRequirements *needs,
                          VkMemoryPropertyFlags properties, VkDeviceMemory *allocation, fault *why)
{
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(vk->physical_device, &memory);
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs->size};
    for (; info.memoryTypeIndex < memory.memoryTypeCount; info.memoryTypeIndex++)
        if (needs->memoryTypeBits >> info.memoryTypeIndex & 1 &&
            (memory.memoryTypes[info.memoryTypeIndex].propertyFlags & properties) == properties)
            return vk_check(vkAllocateMemory(vk->device, &info, NULL, allocation), why,
                            "allocate memory");
    return FAULT(why, "Vulkan has no memory with the properties 0x%x", properties);
}

bool mapped_buffer_open(mapped_buffer *b, const headless_vk *vk, VkDeviceSize bytes,
                        VkBufferUsageFlags usage, fault *why)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes > 0 ? bytes : 1,
        .usage = usage,
    };
    *b = (mapped_buffer){0};
    if (!vk_check(vkCreateBuffer(vk->device, &info, NULL, &b->buffer), why, "make a buffer"))
        return false;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(vk->device, b->buffer, &needs);
    if (headless_vk_allocate(
            vk, &needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
            &b->allocation, why) &&
        vk_check(vkBindBufferMemory(vk->device, b->buffer, b->allocation, 0), why,
                 "make a buffer") &&
        vk_check(vkMapMemory(vk->device, b->allocation, 0, VK_WHOLE_SIZE, 0, &b->memory), why,
                 "map a buffer"))
        return true;
    mapped_buffer_close(b, vk);
    return false;
}

void mapped_buffer_close(mapped_buffer *b, const headless_vk *vk)
{
    vkDestroyBuffer(vk->device, b->buffer, NULL);
    vkFreeMemory(vk->device, b->allocation, NULL);
    *b = (mapped_buffer){0};
}
