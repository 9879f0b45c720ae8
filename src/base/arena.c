#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SINEW_ASAN 1
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define SINEW_ASAN 1
#endif

/* Small allocations share a chunk; larger ones get a block each, which growth can give back.
 * Under AddressSanitizer nothing shares, so that it sees an overrun. */
#ifdef SINEW_ASAN
enum { CHUNK_BYTES = 64, SHARED_BELOW = 1 };
#else
enum { CHUNK_BYTES = 32 * 1024, SHARED_BELOW = CHUNK_BYTES / 4 };
#endif

enum { HEADER_BYTES = 64 }; /* keeps the contents on a cache line */

typedef struct sinew_arena_block {
    struct sinew_arena_block *previous, *next;
} block;

static char *add_block(sinew_arena *arena, size_t bytes)
{
    block *added = sinew_allocate(arena->context, bytes + HEADER_BYTES, 1);
    if (!added)
        return NULL;
    *added = (block){NULL, arena->blocks};
    if (arena->blocks)
        arena->blocks->previous = added;
    arena->blocks = added;
    return (char *)added + HEADER_BYTES;
}

static void remove_block(sinew_arena *arena, void *contents)
{
    block *removed = (void *)((char *)contents - HEADER_BYTES);
    if (removed->next)
        removed->next->previous = removed->previous;
    if (removed->previous)
        removed->previous->next = removed->next;
    else
        arena->blocks = removed->next;
    sinew_release(removed);
}

void sinew_arena_release(sinew_arena *arena)
{
    for (block *each = arena->blocks, *next; each; each = next) {
        next = each->next;
        sinew_release(each);
    }
    *arena = (sinew_arena){.context = arena->context};
}

void *sinew_arena_take(sinew_arena *arena, size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size) {
        sinew_set_error(arena->context, SINEW_ERROR_LIMIT,
                        "%zu items of %zu bytes are more than memory can hold", count, size);
        return NULL;
    }
    size_t bytes = count * size;
    if (bytes >= SHARED_BELOW)
        return add_block(arena, bytes);

    size_t alignment = size % 32 == 0 ? 64 : 16;
    size_t padding = (alignment - (uintptr_t)arena->free % alignment) % alignment;
    if (!arena->free || padding + bytes > arena->free_bytes) {
        char *chunk = add_block(arena, CHUNK_BYTES);
        if (!chunk)
            return NULL;
        arena->free = chunk;
        arena->free_bytes = CHUNK_BYTES;
        padding = 0;
    }
    char *memory = arena->free + padding;
    arena->free = memory + bytes;
    arena->free_bytes -= padding + bytes;
    return memory;
}

void *sinew_arena_new(sinew_arena *arena, size_t count, size_t size)
{
    void *memory = sinew_arena_take(arena, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *sinew_arena_copy(sinew_arena *arena, const void *items, size_t count, size_t size)
{
    void *memory = sinew_arena_take(arena, count, size);
    if (memory && count)
        memcpy(memory, items, count * size);
    return memory;
}

char *sinew_arena_text(sinew_arena *arena, const char *text, size_t length)
{
    char *copy = sinew_arena_new(arena, length + 1, 1);
    if (copy && length)
        memcpy(copy, text, length);
    return copy;
}

char *sinew_arena_string(sinew_arena *arena, const char *string)
{
    return sinew_arena_text(arena, string, string ? strlen(string) : 0);
}

char *sinew_arena_format(sinew_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    size_t bytes = (size_t)SINEW_MAX(length, 0) + 1;
    char *text = sinew_arena_new(arena, bytes, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, bytes, format, arguments);
        va_end(arguments);
    }
    return text;
}

bool sinew_arena_grow(sinew_arena *arena, void *items, size_t *capacity, size_t count, size_t more,
                      size_t size)
{
    size_t needed = more > SIZE_MAX - count ? SIZE_MAX : count + more;
    size_t grown = SINEW_MAX(needed, *capacity + *capacity / 2 + 4);
    void *old, *fresh = sinew_arena_take(arena, grown, size);
    if (!fresh)
        return false;
    memcpy(&old, items, sizeof old);
    if (count)
        memcpy(fresh, old, count * size);
    if (*capacity * size >= SHARED_BELOW)
        remove_block(arena, old);
    memcpy(items, &fresh, sizeof fresh);
    *capacity = grown;
    return true;
}
