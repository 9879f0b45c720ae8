/* An arena: many allocations that end together, so that no error path has anything to undo. */
#ifndef SINEW_BASE_ARENA_H
#define SINEW_BASE_ARENA_H

#include "base/context.h"

/* Start one as `sinew_arena arena = {.context = context};`. Releasing does not use the context. */
typedef struct sinew_arena {
    sinew_context *context;
    struct sinew_arena_block *blocks;
    char *free;
    size_t free_bytes;
} sinew_arena;

/* Frees everything and leaves the arena ready for more. It may lie within its own memory only if
 * you release a copy. */
void sinew_arena_release(sinew_arena *arena);

/* All of these return NULL only on failure, which the context then explains; a count of 0 is fine.
 * Memory is aligned for any type, and to a cache line if `size` is a multiple of 32. */

/* Zeroed. */
void *sinew_arena_new(sinew_arena *arena, size_t count, size_t size);
/* Not cleared, for large buffers that are about to be filled. */
void *sinew_arena_take(sinew_arena *arena, size_t count, size_t size);
void *sinew_arena_copy(sinew_arena *arena, const void *items, size_t count, size_t size);
/* `length` bytes and a terminator. */
char *sinew_arena_text(sinew_arena *arena, const char *text, size_t length);
/* NULL is copied as an empty string. */
char *sinew_arena_string(sinew_arena *arena, const char *string);
SINEW_PRINTF(2, 3) char *sinew_arena_format(sinew_arena *arena, const char *format, ...);

#define SINEW_NEW(arena, type, count) ((type *)sinew_arena_new(arena, count, sizeof(type)))
#define SINEW_COPY(arena, items, count) sinew_arena_copy(arena, items, count, sizeof *(items))

/* A growing array, empty when zeroed. Growth moves `items`. */
#define SINEW_LIST(type)                                                                           \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Past the last item. An empty list may have no address, to which even 0 cannot be added. */
#define SINEW_END(list) ((list)->count > 0 ? (list)->items + (list)->count : (list)->items)

/* Makes room for `more` items beyond `count`. False on failure. */
#define SINEW_RESERVE(arena, list, more)                                                           \
    ((list)->capacity - (list)->count >= (size_t)(more) ||                                         \
     sinew_arena_grow(arena, &(list)->items, &(list)->capacity, (list)->count, more,               \
                      sizeof *(list)->items))

/* Appends a value. False on failure. */
#define SINEW_PUSH(arena, list, ...)                                                               \
    (SINEW_RESERVE(arena, list, 1) &&                                                              \
     ((list)->items[(list)->count] = (__VA_ARGS__), ++(list)->count))

/* For SINEW_RESERVE: `items` is the address of the list's pointer. */
bool sinew_arena_grow(sinew_arena *arena, void *items, size_t *capacity, size_t count, size_t more,
                      size_t size);

#endif
