/* The devices that the other tests stand on. */
#include "support/bed.h"

#ifdef SINEW_HAVE_VULKAN
#include "device/headless_vk.h"

/* Fills one buffer twice, which is a hazard unless a barrier parts the two. */
static bool fill_twice(bool with_barrier, fault *why)
{
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    headless_vk vk;
    mapped_buffer b;
    assert_true(headless_vk_open(&vk, true, why));
    assert_true(mapped_buffer_open(&b, &vk, 4, VK_BUFFER_USAGE_TRANSFER_DST_BIT, why));
    assert_true(headless_vk_begin(&vk, why));
    vkCmdFillBuffer(vk.commands, b.buffer, 0, 4, 1);
    if (with_barrier)
        vkCmdPipelineBarrier(vk.commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                             VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
    vkCmdFillBuffer(vk.commands, b.buffer, 0, 4, 2);
    assert_true(headless_vk_finish(&vk, why));
    assert_true(!with_barrier || *(const uint32_t *)b.memory == 2);
    mapped_buffer_close(&b, &vk);
    return headless_vk_close(&vk, why);
}
#endif

static void validation_hears_a_missing_barrier(void **state)
{
    (void)state;
#ifdef SINEW_HAVE_VULKAN
    fault why;
    assert_true(fill_twice(true, &why));
    assert_false(fill_twice(false, &why));
    assert_non_null(strstr(why.text, "WRITE_AFTER_WRITE"));
#else
    print_message("This build has no Vulkan.\n");
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(validation_hears_a_missing_barrier)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
