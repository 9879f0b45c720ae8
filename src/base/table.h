/* A hash table from strings of bytes to indices. */
#ifndef SINEW_BASE_TABLE_H
#define SINEW_BASE_TABLE_H

#include "base/arena.h"

/* Empty when zeroed. */
typedef struct sinew_table {
    struct sinew_table_slot *slots;
    size_t count, capacity;
} sinew_table;

/* The key's value, or SINEW_NONE. */
uint32_t sinew_table_find(const sinew_table *table, const void *key, size_t key_bytes);

/* The key's value, which becomes `value` if the key is new; SINEW_NONE on failure. The key is
 * copied. A struct that serves as one must have no padding. */
uint32_t sinew_table_intern(sinew_arena *arena, sinew_table *table, const void *key,
                            size_t key_bytes, uint32_t value);

#endif
