#include "formats/fbx/record.h"

enum { BYTE_ORDER_AT = 22, FIRST_WIDE_VERSION = 7500 };

typedef struct parser {
    sinew_arena *arena;
    sinew_bytes file;
    size_t at;
    bool big_endian;
    char offset_tag; /* of the numbers in a record's header */
} parser;

#define fail_here(p, ...)                                                                          \
    (sinew_set_error((p)->arena->context, SINEW_ERROR_DATA, __VA_ARGS__),                          \
     sinew_blame((p)->arena->context, "byte %zu", (p)->at))

/* The next `size` bytes, which must come before `end`. */
static bool take(parser *p, uint64_t size, size_t end, const uint8_t **bytes)
{
    if (size > end - p->at)
        return fail_here(p, "%s",
                         end == p->file.size ? "the file is cut short"
                                             : "a record's contents run past its end");
    *bytes = p->file.data + p->at;
    p->at += (size_t)size;
    return true;
}

static bool take_count(parser *p, char tag, size_t end, uint64_t *count)
{
    const uint8_t *bytes;
    if (!take(p, sinew_fbx_number_size(tag), end, &bytes))
        return false;
    int64_t number = sinew_fbx_load_number(tag, bytes, p->big_endian).integer;
    *count = tag == 'I' ? (uint32_t)number : (uint64_t)number;
    return true;
}

static bool parse_string(parser *p, char tag, size_t end, fbx_value *value)
{
    uint64_t size;
    const uint8_t *bytes;
    if (!take_count(p, 'I', end, &size) || !take(p, size, end, &bytes))
        return false;
    *value = (fbx_value){tag == 'S' ? FBX_TEXT : FBX_BYTES, (uint32_t)size, .bytes = bytes};
    if (tag == 'S')
        value->text = sinew_arena_text(p->arena, (const char *)bytes, value->size);
    return value->text != NULL;
}

static bool parse_array(parser *p, char element, size_t end, fbx_value *value)
{
    uint64_t count, encoding, size;
    const uint8_t *bytes;
    if (!take_count(p, 'I', end, &count) || !take_count(p, 'I', end, &encoding) ||
        !take_count(p, 'I', end, &size))
        return false;
    if (encoding > 1)
        return fail_here(p, "an array has the unknown encoding %u", (unsigned)encoding);
    if (!take(p, size, end, &bytes))
        return false;
    const fbx_array array = {
        {bytes, (size_t)size}, (uint32_t)count, element, encoding == 1, p->big_endian};
    *value = (fbx_value){FBX_ARRAY, .array = SINEW_COPY(p->arena, &array, 1)};
    return value->array != NULL;
}

static bool parse_value(parser *p, size_t end, fbx_value *value)
{
    const uint8_t *bytes;
    if (!take(p, 1, end, &bytes))
        return false;
    char tag = (char)*bytes, element = (char)(tag & ~0x20); /* an array's is in lower case */
    if (tag == 'S' || tag == 'R')
        return parse_string(p, tag, end, value);
    if (sinew_fbx_number_size(element) == 0)
        return fail_here(p, "a value has the unknown type 0x%02X", *bytes);
    if (tag != element)
        return parse_array(p, element, end, value);
    if (!take(p, sinew_fbx_number_size(tag), end, &bytes))
        return false;
    *value = sinew_fbx_load_number(tag, bytes, p->big_endian);
    return true;
}

static bool parse_values(parser *p, uint64_t count, uint64_t size, size_t end, fbx_record *record)
{
    if (size > end - p->at || count > size / 2)
        return fail_here(p, "a record's values do not fit in it");
    size_t values_end = p->at + (size_t)size;
    fbx_value *values = sinew_arena_take(p->arena, (size_t)count, sizeof *values);
    if (!values)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!parse_value(p, values_end, &values[i]))
            return false;
    record->values = values;
    record->value_count = (size_t)count;
    p->at = values_end;
    return true;
}

static bool parse_children(parser *p, size_t end, uint32_t depth, fbx_record *parent);

/* `*parsed` stays NULL for the header of zeros that ends a list. */
static bool parse_record(parser *p, size_t limit, uint32_t depth, fbx_record **parsed)
{
    uint64_t end, count, size, name_size;
    const uint8_t *name;
    if (!take_count(p, p->offset_tag, limit, &end) ||
        !take_count(p, p->offset_tag, limit, &count) ||
        !take_count(p, p->offset_tag, limit, &size) || !take_count(p, 'B', limit, &name_size) ||
        !take(p, name_size, limit, &name))
        return false;
    if (end == 0 && name_size == 0)
        return true;

    fbx_record *record = *parsed = SINEW_NEW(p->arena, fbx_record, 1);
    if (!record)
        return false;
    record->name = sinew_arena_text(p->arena, (const char *)name, (size_t)name_size);
    if (!record->name)
        return false;
    if (end == 0 &&
        size <= limit - p->at) /* some writers leave it out where there are no children */
        end = p->at + size;
    if (end > p->file.size)
        return fail_here(p, "a record ends beyond the file, which is cut short or damaged");
    if (end < p->at || end > limit)
        return fail_here(p, "a record's end is out of place");
    if (!parse_values(p, count, size, (size_t)end, record) ||
        !parse_children(p, (size_t)end, depth + 1, record))
        return false;
    p->at = (size_t)end;
    return true;
}

/* Only the outermost list needs its ending, since nothing else shows that the file is whole. */
static bool parse_children(parser *p, size_t end, uint32_t depth, fbx_record *parent)
{
    sinew_context *context = p->arena->context;
    if (!sinew_within(context, depth, max_depth, "levels of nesting"))
        return sinew_blame(context, "byte %zu", p->at);
    for (const fbx_record **link = &parent->children; p->at < end || depth == 0;) {
        fbx_record *record = NULL;
        if (!parse_record(p, end, depth, &record))
            return false;
        if (!record)
            break;
        *link = record;
        link = &record->next;
    }
    return true;
}

bool sinew_fbx_parse_binary(sinew_arena *arena, sinew_bytes file, fbx_record *root,
                            uint32_t *version)
{
    parser p = {.arena = arena, .file = file};
    const uint8_t *header;
    uint64_t number;
    if (!take(&p, BYTE_ORDER_AT + 1, file.size, &header))
        return false;
    if (header[BYTE_ORDER_AT - 2] != 0)
        return sinew_fail(arena->context, "its header is damaged, as if it had been saved as text");
    p.big_endian = header[BYTE_ORDER_AT] != 0;
    if (!take_count(&p, 'I', file.size, &number))
        return false;
    *version = (uint32_t)number;
    p.offset_tag = *version >= FIRST_WIDE_VERSION ? 'L' : 'I';
    return parse_children(&p, file.size, 0, root);
}
