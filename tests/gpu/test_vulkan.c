#include "gpu/crowds.h"
#include "gpu/suites.h"

#ifdef SINEW_HAVE_VULKAN
#include "device/headless_vk.h"
#include "embedded_probes.h"

#include <dlfcn.h>
#include <sinew/gpu_vulkan.h>
#include <stdlib.h>

/* The next five functions stand between the library and the loader. They count what a frame sends,
 * and play a smaller or a failing device. */
static struct vulkan_spy {
    uint32_t dispatches;
    uint64_t copied_bytes;
    uint32_t max_storage_bytes;   /* the device's own while it is 0 */
    uint32_t failing_allocations; /* a bit for each of the next */
    bool failing_pipelines;
} spy;

static PFN_vkVoidFunction find_in_loader(const char *name)
{
    PFN_vkVoidFunction function;
    void *address = dlsym(dlopen("libvulkan.so.1", RTLD_LAZY), name);
    memcpy(&function, &address, sizeof function);
    return function;
}

#define REAL(name) ((PFN_##name)find_in_loader(#name))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void vkGetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)
{
    REAL(vkGetPhysicalDeviceProperties)(device, properties);
    if (spy.max_storage_bytes) {
        properties->limits.maxStorageBufferRange = spy.max_storage_bytes;
        properties->limits.minStorageBufferOffsetAlignment = 256;
    }
}

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                          const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    bool fails = spy.failing_allocations & 1;
    spy.failing_allocations >>= 1;
    return fails ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                 : REAL(vkAllocateMemory)(device, info, allocator, memory);
}

VkResult vkCreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                  const VkComputePipelineCreateInfo *infos,
                                  const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    return spy.failing_pipelines
               ? VK_ERROR_UNKNOWN
               : REAL(vkCreateComputePipelines)(device, cache, count, infos, allocator, pipelines);
}

void vkCmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    spy.dispatches++;
    REAL(vkCmdDispatch)(commands, x, y, z);
}

void vkCmdCopyBuffer(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
                     const VkBufferCopy *regions)
{
    for (uint32_t i = 0; i < count; i++)
        spy.copied_bytes += regions[i].size;
    REAL(vkCmdCopyBuffer)(commands, from, to, count, regions);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

enum { CROWD = 7, IN_FLIGHT = 3 };

/* Each test's own. */
static headless_vk vk;
static sinew_vk_device device;
static sinew_model *model;
static sinew_gpu_options options;
static fault why;

static int open_vulkan(void **state)
{
    spy = (struct vulkan_spy){0};
    if (bed_open(state) != 0 || !headless_vk_open(&vk, true, &why))
        return 1;
    device = sinew_vk_device_defaults();
    device.physical_device = vk.physical_device;
    device.device = vk.device;
    device.frames_in_flight = IN_FLIGHT;
    model = sheet_model(*state, 13, 9, 4);
    options = strict_options(CROWD, everything());
    return 0;
}

static int close_vulkan(void **state)
{
    sinew_model_destroy(model);
    bool quiet = headless_vk_close(&vk, &why);
    if (!quiet)
        print_error("%s\n", why.text);
    return bed_close(state) || !quiet;
}

#define VULKAN_TEST(name) cmocka_unit_test_setup_teardown(name, open_vulkan, close_vulkan)

static sinew_vk_deformer *create(test_bed *bed)
{
    sinew_vk_deformer *d = sinew_vk_create(bed->context, model, &device, &options);
    assert_ok(bed, d);
    return d;
}

static uint32_t character_bytes(void)
{
    return sinew_model_describe(model)->padded_vertex_count * sizeof(posed_vertex);
}

/* Records as many frames as may be in flight before any of them runs, twice over. It destroys the
 * deformer, and gives the last frame's draws. */
static uint32_t check_frames(test_bed *bed, sinew_vk_deformer *d, sinew_gpu_path path,
                             const char *reason)
{
    const sinew_gpu_report *report = sinew_vk_report(d);
    assert_int_equal(report->path, path);
    assert_contains(report->reason, reason);
    spy.failing_allocations = 0;
    for (uint32_t round = 0; round < 2; round++) {
        posed_crowd crowds[IN_FLIGHT];
        mapped_buffer results[IN_FLIGHT];
        assert_true(headless_vk_begin(&vk, &why));
        for (uint32_t i = 0; i < IN_FLIGHT; i++) {
            const posed_crowd c = crowds[i] =
                random_crowd(bed, model, i == 1 ? 2 : CROWD, 1 + round * IN_FLIGHT + i);
            const VkBufferCopy all = {.size = c.count * character_bytes()};
            assert_true(mapped_buffer_open(&results[i], &vk, all.size,
                                           VK_BUFFER_USAGE_TRANSFER_DST_BIT, &why));
            spy.dispatches = 0;
            spy.copied_bytes = 0;
            assert_true(sinew_vk_deform(d, vk.commands, c.palettes, c.channels, c.count));
            assert_int_equal(spy.dispatches, report->frame_draws);
            assert_int_equal(spy.copied_bytes,
                             report->frame_bytes + (round + i == 0 ? report->model_bytes : 0));
            if (report->host_vertices)
                memcpy(results[i].memory, report->host_vertices, all.size);
            else
                vkCmdCopyBuffer(vk.commands, sinew_vk_describe(d)->vertex_buffer, results[i].buffer,
                                1, &all);
        }
        assert_true(headless_vk_finish(&vk, &why));
        for (uint32_t i = 0; i < IN_FLIGHT; i++) {
            assert_like_cpu(bed, &crowds[i], &options, results[i].memory);
            mapped_buffer_close(&results[i], &vk);
        }
    }
    sinew_vk_destroy(d);
    return spy.dispatches;
}

/* The spy's trouble is a failure, and then, when it is allowed, makes the CPU take over. */
static void check_fallback(test_bed *bed, struct vulkan_spy trouble, sinew_gpu_path path,
                           const char *reason)
{
    spy = trouble;
    options.cpu_fallback = false;
    assert_null(sinew_vk_create(bed->context, model, &device, &options));
    assert_error(bed, reason);
    spy = trouble;
    options.cpu_fallback = true;
    check_frames(bed, create(bed), path, reason);
    assert_warned(bed, reason);
}

TEST(frames_in_flight_do_not_disturb_each_other)
{
    assert_int_equal(check_frames(bed, create(bed), SINEW_GPU_COMPUTE, ""), 1);
    device.frames_in_flight = 0;
    assert_null(sinew_vk_create(bed->context, model, &device, &options));
    assert_error(bed, "frames_in_flight is 0");
}

TEST(small_storage_buffers_take_batches)
{
    assert_int_not_equal(3 * character_bytes() % 256, 0);
    spy.max_storage_bytes = 3 * character_bytes() + 256;
    options.mikktspace = true;
    assert_int_equal(check_frames(bed, create(bed), SINEW_GPU_COMPUTE, ""), 6);
}

TEST(the_cpu_takes_over_from_a_device_in_trouble)
{
    check_fallback(bed, (struct vulkan_spy){.max_storage_bytes = 4096}, SINEW_GPU_CPU,
                   "the device's limit of 4096");
    check_fallback(bed, (struct vulkan_spy){.failing_pipelines = true}, SINEW_GPU_CPU,
                   "could not compile a shader");
    check_fallback(bed, (struct vulkan_spy){.failing_allocations = UINT32_MAX}, SINEW_GPU_CPU_ONLY,
                   "out of memory");
    /* With several types of memory, another would serve. */
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(vk.physical_device, &memory);
    for (uint32_t nth = 0; memory.memoryTypeCount == 1 && nth < 4 + IN_FLIGHT; nth++)
        check_fallback(bed, (struct vulkan_spy){.failing_allocations = 1U << nth}, SINEW_GPU_CPU,
                       "out of memory");
    device.device = VK_NULL_HANDLE;
    check_fallback(bed, (struct vulkan_spy){0}, SINEW_GPU_CPU_ONLY, "there is no Vulkan device");
}

typedef struct prober {
    VkDescriptorPool pool;
    VkDescriptorSet sets[2];
    VkPipelineLayout layout;
    VkPipeline pipeline;
} prober;

/* The library's set layout serves for the results too. */
static prober open_prober(const sinew_vk_objects *tables, VkBuffer results)
{
    prober p = {.sets[1] = tables->set};
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        NULL,
        0,
        1,
        1,
        &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2}};
    assert_int_equal(vkCreateDescriptorPool(vk.device, &pool, NULL, &p.pool), VK_SUCCESS);
    const VkDescriptorSetLayout layouts[] = {tables->set_layout, tables->set_layout};
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                             p.pool, 1, layouts};
    assert_int_equal(vkAllocateDescriptorSets(vk.device, &set, p.sets), VK_SUCCESS);
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        NULL,
                                        p.sets[0],
                                        0,
                                        0,
                                        1,
                                        VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                        NULL,
                                        &(VkDescriptorBufferInfo){results, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(vk.device, 1, &write, 0, NULL);

    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL,
                                               0, 2, layouts};
    const VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                           sizeof probe_probe_comp, probe_probe_comp};
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"}};
    assert_int_equal(vkCreatePipelineLayout(vk.device, &layout, NULL, &p.layout), VK_SUCCESS);
    assert_int_equal(vkCreateShaderModule(vk.device, &code, NULL, &info.stage.module), VK_SUCCESS);
    info.layout = p.layout;
    assert_int_equal(
        vkCreateComputePipelines(vk.device, VK_NULL_HANDLE, 1, &info, NULL, &p.pipeline),
        VK_SUCCESS);
    vkDestroyShaderModule(vk.device, info.stage.module, NULL);
    return p;
}

TEST(a_shader_of_ones_own_deforms_this_frame_and_the_last)
{
    static const uint32_t counts[] = {3, CROWD, CROWD, 2};
    uint32_t vertices = sinew_model_describe(model)->padded_vertex_count + 1;
    options.direct = options.motion = true;
    sinew_vk_deformer *d = create(bed);
    assert_null(sinew_vk_describe(d)->vertex_buffer);
    mapped_buffer found;
    assert_true(mapped_buffer_open(&found, &vk, sizeof(probed) * vertices * (CROWD + 1),
                                   VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, &why));
    const prober p = open_prober(sinew_vk_describe(d), found.buffer);
    posed_crowd before = {model};
    for (size_t i = 0; i < SINEW_COUNT(counts); i++) {
        posed_crowd now = random_crowd(bed, model, counts[i], i + 1);
        assert_true(headless_vk_begin(&vk, &why));
        assert_true(sinew_vk_deform(d, vk.commands, now.palettes, now.channels, now.count));
        vkCmdBindPipeline(vk.commands, VK_PIPELINE_BIND_POINT_COMPUTE, p.pipeline);
        vkCmdBindDescriptorSets(vk.commands, VK_PIPELINE_BIND_POINT_COMPUTE, p.layout, 0, 2, p.sets,
                                0, NULL);
        vkCmdDispatch(vk.commands, vertices, CROWD + 1, 1);
        assert_true(headless_vk_finish(&vk, &why));
        assert_probed(bed, &now, &before, CROWD + 1, found.memory);
        before = now;
    }
    vkDestroyPipeline(vk.device, p.pipeline, NULL);
    vkDestroyPipelineLayout(vk.device, p.layout, NULL);
    vkDestroyDescriptorPool(vk.device, p.pool, NULL);
    mapped_buffer_close(&found, &vk);
    sinew_vk_destroy(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VULKAN_TEST(frames_in_flight_do_not_disturb_each_other),
        VULKAN_TEST(small_storage_buffers_take_batches),
        VULKAN_TEST(the_cpu_takes_over_from_a_device_in_trouble),
        VULKAN_TEST(a_shader_of_ones_own_deforms_this_frame_and_the_last),
    };
    setenv("SINEW_VALIDATE", "1", 1);
    int failures = run_deform_suite(API_VULKAN, SINEW_GPU_COMPUTE);
    return failures + cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void)
{
    return skip_without("Vulkan");
}

#endif
