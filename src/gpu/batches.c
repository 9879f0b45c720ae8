#include "gpu/batches.h"

/* Along each axis, on every device of either API. */
enum { MAX_GROUPS = 65535 };

static uint32_t divide_up(uint32_t count, uint32_t size)
{
    return count / size + (count % size != 0);
}

bool sinew_gpu_plan_batches(gpu_core *core, uint64_t max_range, uint64_t alignment,
                            batch_plan *plan)
{
    uint64_t bytes = sinew_gpu_vertex_bytes(core, 1), wanted = core->options.max_characters;
    uint64_t range = SINEW_MIN(max_range, UINT32_MAX);
    /* A batch after the first binds from a little before its start. */
    if (bytes * wanted > range || wanted > MAX_GROUPS)
        range -= SINEW_MIN(range, alignment);
    if (!sinew_gpu_within(core, bytes, range, "bytes of one character in a storage buffer"))
        return false;
    *plan = (batch_plan){
        .character_bytes = bytes,
        .alignment = SINEW_MAX(alignment, sizeof(float)),
        .characters = (uint32_t)SINEW_MIN(range / SINEW_MAX(bytes, 1), MAX_GROUPS),
        .groups = divide_up(core->info->padded_vertex_count, SINEW_GROUP_SIZE),
    };
    return true;
}

uint32_t sinew_gpu_batch_count(const batch_plan *plan, uint32_t characters)
{
    return plan->groups > 0 ? divide_up(characters, plan->characters) : 0;
}

batch sinew_gpu_batch(const batch_plan *plan, uint32_t characters, uint32_t index)
{
    uint32_t first = index * plan->characters,
             count = SINEW_MIN(plan->characters, characters - first);
    uint64_t start = first * plan->character_bytes, lead = start % plan->alignment;
    uint32_t layers = divide_up(plan->groups, MAX_GROUPS);
    return (batch){
        .constants = {(int32_t)first, (int32_t)(lead / sizeof(float))},
        .offset = start - lead,
        .bytes = lead + count * plan->character_bytes,
        .groups = {divide_up(plan->groups, layers), count, layers},
    };
}
