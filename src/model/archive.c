#include "model/archive.h"

#include "base/utf8.h"

/* Moves to the next `count` items at `alignment`, copying them out when writing. Returns where they
 * are in the file. */
static bool pass(archive *a, const void *items, uint64_t count, size_t size, size_t alignment,
                 size_t *start)
{
    *start = (a->at + alignment - 1) / alignment * alignment;
    if (a->arena && (*start > a->end || (size > 0 && count > (a->end - *start) / size)))
        return sinew_fail(a->context, "it runs past the end of its section, at byte %zu", a->at);
    if (a->out && count > 0)
        memcpy(a->out + *start, items, (size_t)count * size);
    a->at = *start + (size_t)count * size;
    return true;
}

bool sinew_transfer_words(archive *a, void *words, size_t count)
{
    size_t start;
    if (!pass(a, words, count, 4, 4, &start))
        return false;
    if (a->arena)
        memcpy(words, a->in + start, 4 * count);
    return true;
}

bool sinew_transfer_enum(archive *a, void *value, uint32_t last)
{
    _Static_assert(sizeof(sinew_topology) == sizeof(uint32_t), "enumerations must be words");
    uint32_t word;
    memcpy(&word, value, sizeof word);
    if (!TRANSFER(a, word) || !REQUIRE(a, word <= last, "a field has an unknown value"))
        return false;
    memcpy(value, &word, sizeof word);
    return true;
}

bool sinew_transfer_flag(archive *a, bool *flag)
{
    uint32_t word = *flag;
    bool ok = sinew_transfer_enum(a, &word, 1);
    *flag = word;
    return ok;
}

bool sinew_transfer_index(archive *a, uint32_t *index, size_t count, bool optional)
{
    return TRANSFER(a, *index) &&
           (*index < count || (optional && *index == SINEW_NONE) ||
            sinew_fail(a->context, "the index %u is not below %zu", *index, count));
}

bool sinew_transfer_array(archive *a, void *pointer, uint64_t count, size_t size)
{
    const void *items;
    size_t start;
    memcpy(&items, pointer, sizeof items);
    if (!pass(a, items, count, size, size % 32 == 0 ? FILE_ALIGNMENT : 4, &start))
        return false;
    items = a->arena ? a->in + start : items;
    memcpy(pointer, &items, sizeof items);
    return true;
}

bool sinew_transfer_optional(archive *a, void *pointer, uint64_t count, size_t size)
{
    const void *items;
    memcpy(&items, pointer, sizeof items);
    bool present = items != NULL;
    return sinew_transfer_flag(a, &present) &&
           (!present || sinew_transfer_array(a, pointer, count, size));
}

bool sinew_transfer_indices(archive *a, const uint32_t **indices, uint64_t count, size_t limit)
{
    if (!TRANSFER_ARRAY(a, *indices, count))
        return false;
    for (size_t i = 0; i < count; i++)
        if ((*indices)[i] >= limit)
            return sinew_fail(a->context, "the index %u is not below %zu", (*indices)[i], limit);
    return true;
}

static bool is_utf8(const char *text)
{
    size_t length = 1;
    for (; *text && length > 0; text += length)
        length = utf8_character_length((const unsigned char *)text);
    return length > 0;
}

bool sinew_transfer_text(archive *a, const char **text)
{
    uint32_t length = a->arena ? 0 : (uint32_t)strlen(*text);
    return TRANSFER(a, length) && TRANSFER_ARRAY(a, *text, (uint64_t)length + 1) &&
           REQUIRE(a, (*text)[length] == '\0', "a name has no end") &&
           REQUIRE(a, is_utf8(*text), "a name is not UTF-8");
}

bool sinew_transfer_list(archive *a, void *pointer, uint32_t count, size_t size, const char *what,
                         transfer_item *each)
{
    union {
        sinew_material largest;
        sinew_mesh mesh;
        sinew_track track;
    } copy;
    char *items;
    if (a->arena) {
        if (!REQUIRE(a, count <= (a->end - a->at) / 4, "a count is more than its section can hold"))
            return false;
        items = sinew_arena_new(a->arena, count, size);
        memcpy(pointer, &items, sizeof items);
        if (!items)
            return false;
    } else {
        memcpy(&items, pointer, sizeof items);
    }
    for (uint32_t i = 0; i < count; i++)
        if (!each(a, a->arena ? items + i * size : memcpy(&copy, items + i * size, size), i))
            return sinew_blame(a->context, "%s %u", what, i);
    return true;
}
