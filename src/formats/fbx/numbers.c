/* Binary numbers, and lists of numbers in the type that their reader wants. */
#include "formats/fbx/record.h"
#include "io/bytes.h"
#include "io/counted.h"

#include <zlib.h>

/* Deflate cannot shrink anything by more. */
enum { BEST_DEFLATE_RATIO = 1032 };

size_t sinew_fbx_number_size(char tag)
{
    switch (tag) {
    case 'B':
    case 'C':
    case 'Z':
        return 1;
    case 'Y':
        return 2;
    case 'I':
    case 'F':
        return 4;
    case 'L':
    case 'D':
        return 8;
    default:
        return 0;
    }
}

static void reverse(uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size / 2; i++) {
        uint8_t first = bytes[i];
        bytes[i] = bytes[size - 1 - i];
        bytes[size - 1 - i] = first;
    }
}

static inline fbx_value load_little(char tag, const uint8_t *at)
{
    switch (tag) {
    case 'D':
        return (fbx_value){FBX_REAL, .real = load_f64(at)};
    case 'F':
        return (fbx_value){FBX_REAL, .real = load_f32(at)};
    case 'L':
        return (fbx_value){FBX_INTEGER, .integer = (int64_t)load_u64(at)};
    case 'I':
        return (fbx_value){FBX_INTEGER, .integer = (int32_t)load_u32(at)};
    case 'Y':
        return (fbx_value){FBX_INTEGER, .integer = (int16_t)load_u16(at)};
    default:
        return (fbx_value){FBX_LETTER, .integer = *at};
    }
}

fbx_value sinew_fbx_load_number(char tag, const uint8_t *at, bool big_endian)
{
    if (!big_endian)
        return load_little(tag, at);
    uint8_t bytes[8] = {0};
    memcpy(bytes, at, sinew_fbx_number_size(tag));
    reverse(bytes, sinew_fbx_number_size(tag));
    return load_little(tag, bytes);
}

static inline void store(fbx_numbers *numbers, fbx_number_type type, size_t index, fbx_value value)
{
    bool real = value.kind == FBX_REAL;
    if (type == FBX_FLOATS || (type == FBX_FLOAT_BITS && real)) {
        numbers->floats[index] = real ? (float)value.real : (float)value.integer;
        return;
    }
    int64_t integer = real ? fbx_truncate(value.real) : value.integer;
    if (type == FBX_LONGS)
        numbers->longs[index] = integer;
    else if (type == FBX_FLOAT_BITS)
        numbers->floats[index] = float_from_bits((uint32_t)integer);
    else /* flags are written signed or not, so all 32 bits count */
        numbers->ints[index] =
            integer >= INT32_MIN && integer <= UINT32_MAX ? (int32_t)(uint32_t)integer : INT32_MAX;
}

static bool make_room(sinew_arena *arena, size_t count, fbx_number_type type, fbx_numbers *numbers)
{
    if (!sinew_within_limit(arena->context, count, INT32_MAX, "numbers"))
        return false;
    numbers->count = (uint32_t)count;
    numbers->items = sinew_arena_take(arena, count, type == FBX_LONGS ? 8 : 4);
    return numbers->items != NULL;
}

/* Fills `elements` with the array's, little-endian. */
static bool unpack(sinew_context *context, const fbx_array *array, uint8_t *elements)
{
    size_t size = sinew_fbx_number_size(array->element), bytes = array->count * size;
    if (array->deflated && bytes > 0) {
        uLongf inflated = (uLongf)bytes;
        int result = uncompress(elements, &inflated, array->stored.data, (uLong)array->stored.size);
        if (result == Z_MEM_ERROR)
            return sinew_fail_as(context, SINEW_ERROR_MEMORY, "there is no memory to inflate it");
        if (result != Z_OK || inflated != bytes)
            return sinew_fail(context, "it does not inflate to its %u %s",
                              COUNTED(array->count, "number", "numbers"));
    } else if (bytes > 0) {
        memcpy(elements, array->stored.data, bytes);
    }
    for (size_t at = 0; array->big_endian && at < bytes; at += size)
        reverse(elements + at, size);
    return true;
}

static bool read_array(sinew_arena *arena, const fbx_array *array, fbx_number_type type,
                       fbx_numbers *numbers)
{
    size_t size = sinew_fbx_number_size(array->element);
    uint64_t most = (uint64_t)array->stored.size * (array->deflated ? BEST_DEFLATE_RATIO : 1);
    if ((uint64_t)array->count * size > most)
        return sinew_fail(arena->context, "its %zu bytes cannot hold %u %s", array->stored.size,
                          COUNTED(array->count, "number", "numbers"));
    if (!make_room(arena, array->count, type, numbers))
        return false;
    if (array->element == (type == FBX_LONGS ? 'L' : type == FBX_INTS ? 'I' : 'F'))
        return unpack(arena->context, array, numbers->items);

    uint8_t *elements = sinew_allocate(arena->context, array->count, size);
    bool ok = elements && unpack(arena->context, array, elements);
    for (size_t i = 0; ok && i < array->count; i++)
        store(numbers, type, i, load_little(array->element, elements + i * size));
    sinew_release(elements);
    return ok;
}

static bool read_run(sinew_arena *arena, const fbx_record *record, fbx_number_type type,
                     fbx_numbers *numbers)
{
    if (!make_room(arena, record->value_count, type, numbers))
        return false;
    for (size_t i = 0; i < record->value_count; i++) {
        if (record->values[i].kind != FBX_INTEGER && record->values[i].kind != FBX_REAL)
            return sinew_fail(arena->context, "value %zu is not a number", i);
        store(numbers, type, i, record->values[i]);
    }
    return true;
}

bool sinew_fbx_numbers(sinew_arena *arena, const fbx_record *record, const char *name,
                       fbx_number_type type, fbx_numbers *numbers)
{
    const fbx_record *list = fbx_child(record, name);
    *numbers = (fbx_numbers){0};
    if (!list)
        return true;
    bool ok = list->value_count > 0 && list->values[0].kind == FBX_ARRAY
                  ? read_array(arena, list->values[0].array, type, numbers)
                  : read_run(arena, list, type, numbers);
    return ok || sinew_blame(arena->context, "%s", name);
}
