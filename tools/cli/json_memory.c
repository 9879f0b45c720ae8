#include "json_memory.h"

#include "large_pages.h"

#include <jansson.h>
#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum { BLOCK_BYTES = LARGE_PAGE, ALIGNMENT = 2 * sizeof(void *) /* as malloc's */ };

typedef struct block {
    struct block *older;
    size_t size, used;
    alignas(ALIGNMENT) unsigned char bytes[];
} block;

static block *newest;
static unsigned char *latest; /* the one allocation whose room can be used again at once */
static size_t live;

static bool add_block(size_t room)
{
    size_t size = (sizeof(block) + room + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    /* A document that needs a second block is spared a page fault for every few values. */
    block *added = newest ? allocate_large_pages(size) : malloc(size);
    if (!added)
        return false;
    *added = (block){.older = newest, .size = size - sizeof(block)};
    newest = added;
    return true;
}

static void *allocate(size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if ((!newest || newest->size - newest->used < size) && !add_block(size))
        return NULL;
    latest = newest->bytes + newest->used;
    newest->used += size;
    live++;
    return latest;
}

/* The blocks go when the last value does. */
static void release(void *memory)
{
    if (memory == latest) {
        newest->used = (size_t)(latest - newest->bytes);
        latest = NULL;
    }
    if (--live > 0)
        return;
    while (newest) {
        block *older = newest->older;
        free(newest);
        newest = older;
    }
    latest = NULL;
}

void json_memory_install(void)
{
    json_set_alloc_funcs(allocate, release);
}
