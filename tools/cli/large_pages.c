#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for   \
                           madvise */
#include "large_pages.h"

#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { LARGE_BLOCK = 4 * LARGE_PAGE };

#ifdef MADV_HUGEPAGE
void *allocate_large_pages(size_t bytes)
{
    void *memory = aligned_alloc(LARGE_PAGE, bytes);
    if (memory)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}
#else
void *allocate_large_pages(size_t bytes)
{
    return malloc(bytes);
}
#endif

static void *allocate(void *user, size_t bytes)
{
    (void)user;
    char *memory = malloc(bytes);
#ifdef MADV_HUGEPAGE
    const size_t skipped = LARGE_PAGE - (uintptr_t)memory % LARGE_PAGE;
    if (memory && bytes >= LARGE_BLOCK)
        madvise(memory + skipped, (bytes - skipped) / LARGE_PAGE * LARGE_PAGE, MADV_HUGEPAGE);
#endif
    return memory;
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

sinew_allocator large_page_allocator(void)
{
    return (sinew_allocator){allocate, release};
}
