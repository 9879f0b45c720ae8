/* Aligned blocks over the host's allocator. */
#include "base/context.h"

enum { CACHE_LINE = 64 };

/* Sits just below the address that is handed out. */
typedef struct block_header {
    void *start;
    sinew_allocator allocator;
} block_header;

void *sinew_allocate(sinew_context *context, size_t count, size_t size)
{
    const size_t overhead = sizeof(block_header) + CACHE_LINE - 1;
    uint64_t bytes = size && count > UINT64_MAX / size ? UINT64_MAX : (uint64_t)count * size;
    if (!sinew_within(context, bytes, max_bytes, "bytes in one block") ||
        !sinew_within_limit(context, bytes, SIZE_MAX / 2, "bytes in one block") ||
        !sinew_spend(context, bytes))
        return NULL;

    const sinew_allocator *allocator = &context->options.allocator;
    char *start = allocator->allocate(allocator->user, (size_t)bytes + overhead);
    if (!start) {
        sinew_set_error(context, SINEW_ERROR_MEMORY, "no memory for %zu bytes", (size_t)bytes);
        return NULL;
    }
    char *memory = start + overhead - ((uintptr_t)start + overhead) % CACHE_LINE;
    block_header header = {start, *allocator};
    memcpy(memory - sizeof header, &header, sizeof header);
    return memory;
}

void sinew_release(void *memory)
{
    if (!memory)
        return;
    block_header header;
    memcpy(&header, (char *)memory - sizeof header, sizeof header);
    header.allocator.release(header.allocator.user, header.start);
}
