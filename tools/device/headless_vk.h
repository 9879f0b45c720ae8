/* A Vulkan 1.1 device without a display, and the few chores that all its users have. */
#ifndef SINEW_DEVICE_HEADLESS_VK_H
#define SINEW_DEVICE_HEADLESS_VK_H

#include "fault.h"

#include <vulkan/vulkan.h>

/* It must stay at one address while it is open. */
typedef struct headless_vk {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features; /* enabled if there: anisotropic filtering, large points */
    VkDevice device;
    uint32_t queue_family; /* for graphics and compute */
    VkQueue queue;
    VkCommandPool pool;       /* whose buffers can be reset one by one */
    VkCommandBuffer commands; /* of headless_vk_begin */

    VkDebugUtilsMessengerEXT messenger;
    uint32_t complaint_count; /* from the validation layer */
    fault first_complaint;
} headless_vk;

/* A buffer that the host reads and writes at `memory`, with no flushing. */
typedef struct mapped_buffer {
    VkBuffer buffer;
    VkDeviceMemory allocation;
    void *memory;
} mapped_buffer;

/* Takes a GPU if there is one, and otherwise software. With `validate`, or SINEW_VALIDATE=1 in the
 * environment, the validation layer must be there, and checks synchronisation too. */
bool headless_vk_open(headless_vk *vk, bool validate, fault *why);
/* Fails if the validation layer ever complained, as it does here of objects left alive. `why` is
 * written only then. */
bool headless_vk_close(headless_vk *vk, fault *why);

/* Starts recording into `commands`. */
bool headless_vk_begin(headless_vk *vk, fault *why);
/* Runs what was recorded and waits, after which the host can read all that it wrote. */
bool headless_vk_finish(headless_vk *vk, fault *why);

/* `task` completes "Vulkan could not". */
bool vk_check(VkResult result, fault *why, const char *task);

/* Memory for a buffer or image, with all the `properties`. */
bool headless_vk_allocate(const headless_vk *vk, const VkMemoryRequirements *needs,
                          VkMemoryPropertyFlags properties, VkDeviceMemory *allocation, fault *why);

bool mapped_buffer_open(mapped_buffer *b, const headless_vk *vk, VkDeviceSize bytes,
                        VkBufferUsageFlags usage, fault *why);
/* Accepts one that is zeroed, or failed to open. */
void mapped_buffer_close(mapped_buffer *b, const headless_vk *vk);

#endif
