#include "base/table.h"

/* Open addressing with linear probing, at most half full. */
typedef struct sinew_table_slot {
    const void *key; /* NULL in a free slot */
    size_t key_bytes;
    uint32_t hash, value;
} slot;

static uint64_t stir(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9E3779B97F4A7C15U; /* 2^64 over the golden ratio */
    return state ^ (state >> 32);
}

static uint32_t hash_bytes(const uint8_t *bytes, size_t size)
{
    uint64_t state = size, word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        state = stir(state, word);
    }
    word = 0;
    for (size_t i = 0; i < size; i++)
        word = word << 8 | bytes[i];
    return (uint32_t)stir(stir(state, word), 0);
}

/* The slot that holds the key, or the free one where it belongs. */
static slot *probe(const sinew_table *table, const void *key, size_t key_bytes, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        slot *each = &table->slots[at & (table->capacity - 1)];
        if (!each->key || (each->hash == hash && each->key_bytes == key_bytes &&
                           (key_bytes == 0 || memcmp(each->key, key, key_bytes) == 0)))
            return each;
    }
}

static bool enlarge(sinew_arena *arena, sinew_table *table)
{
    sinew_table larger = {.count = table->count, .capacity = SINEW_MAX(16, 2 * table->capacity)};
    larger.slots = SINEW_NEW(arena, slot, larger.capacity);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        const slot *each = &table->slots[i];
        if (each->key)
            *probe(&larger, each->key, each->key_bytes, each->hash) = *each;
    }
    *table = larger;
    return true;
}

uint32_t sinew_table_find(const sinew_table *table, const void *key, size_t key_bytes)
{
    if (table->count == 0)
        return SINEW_NONE;
    const slot *found = probe(table, key, key_bytes, hash_bytes(key, key_bytes));
    return found->key ? found->value : SINEW_NONE;
}

uint32_t sinew_table_intern(sinew_arena *arena, sinew_table *table, const void *key,
                            size_t key_bytes, uint32_t value)
{
    if (2 * table->count >= table->capacity && !enlarge(arena, table))
        return SINEW_NONE;
    uint32_t hash = hash_bytes(key, key_bytes);
    slot *found = probe(table, key, key_bytes, hash);
    if (!found->key) {
        const void *copy = sinew_arena_copy(arena, key, key_bytes, 1);
        if (!copy)
            return SINEW_NONE;
        *found = (slot){copy, key_bytes, hash, value};
        table->count++;
    }
    return found->value;
}
