#include "base/math.h"
#include "formats/fbx/curve.h"
#include "io/counted.h"

#define PLAIN_WEIGHT (1.0f / 3)

enum { FIRST_VERSION_WITH_BITS_IN_TEXT = 7200, FIRST_KEYS_WITH_STEP_LETTER = 4004 };

typedef struct key_reader {
    sinew_arena *arena;
    const fbx_document *document;
    const fbx_record *record;
    int64_t start;
} key_reader;

static double seconds(const key_reader *k, int64_t ticks)
{
    return ((double)ticks - (double)k->start) / k->document->ticks_per_second;
}

/* The third float's bits are two weights in ten-thousandths. */
static fbx_key key_with_attributes(uint32_t flags, const float data[4])
{
    fbx_key key = {0, 0, flags, {data[0], data[1], data[2]}, PLAIN_WEIGHT, PLAIN_WEIGHT};
    uint32_t weights;
    memcpy(&weights, &data[2], sizeof weights);
    if (flags & FBX_KEY_TCB)
        return key;
    if (flags & FBX_KEY_RIGHT_WEIGHT)
        key.right_weight = (float)(weights & 0xFFFF) / 10000;
    if (flags & FBX_KEY_NEXT_WEIGHT)
        key.next_weight = (float)(weights >> 16) / 10000;
    return key;
}

/* Runs of keys share their attributes. With none at all, keys are linear. */
static bool read_attributes(const key_reader *k, fbx_curve *curve)
{
    bool bits = k->document->version >= FIRST_VERSION_WITH_BITS_IN_TEXT;
    fbx_numbers flags, data, runs;
    if (!sinew_fbx_numbers(k->arena, k->record, "KeyAttrFlags", FBX_INTS, &flags) ||
        !sinew_fbx_numbers(k->arena, k->record, "KeyAttrDataFloat",
                           bits ? FBX_FLOAT_BITS : FBX_FLOATS, &data) ||
        !sinew_fbx_numbers(k->arena, k->record, "KeyAttrRefCount", FBX_INTS, &runs))
        return false;
    if (flags.count < runs.count || data.count / 4 < runs.count)
        return sinew_fail(k->arena->context, "it lacks the attributes of %u %s of keys",
                          COUNTED(runs.count, "run", "runs"));
    fbx_key key = {.flags = FBX_KEY_LINEAR};
    uint32_t next = 0;
    for (size_t run = 0; run < runs.count; run++) {
        key = key_with_attributes((uint32_t)flags.ints[run], data.floats + 4 * run);
        for (int32_t i = 0; i < runs.ints[run] && next < curve->key_count; i++)
            curve->keys[next++] = key;
    }
    while (next < curve->key_count)
        curve->keys[next++] = key;
    return true;
}

static bool read_arrays(const key_reader *k, fbx_curve *curve)
{
    fbx_numbers times, values;
    if (!sinew_fbx_numbers(k->arena, k->record, "KeyTime", FBX_LONGS, &times) ||
        !sinew_fbx_numbers(k->arena, k->record, "KeyValueFloat", FBX_FLOATS, &values))
        return false;
    if (times.count != values.count)
        return sinew_fail(k->arena->context, "it has %u %s for %u %s",
                          COUNTED(times.count, "time", "times"),
                          COUNTED(values.count, "value", "values"));
    curve->key_count = times.count;
    curve->keys = sinew_arena_take(k->arena, times.count, sizeof(fbx_key));
    if (!curve->keys || !read_attributes(k, curve))
        return false;
    for (uint32_t i = 0; i < times.count; i++) {
        curve->keys[i].time = seconds(k, times.longs[i]);
        curve->keys[i].value = values.floats[i];
    }
    return true;
}

/* Version 6 has one flat list, in which letters say what follows. */
typedef struct key_list {
    const fbx_record *record;
    size_t at;
    bool has_step_letters;
} key_list;

static float next_number(key_list *list)
{
    return (float)sinew_fbx_real(list->record, list->at++, NAN);
}

static char next_letter(key_list *list)
{
    return sinew_fbx_letter(list->record, list->at++);
}

static bool read_listed_tangents(key_list *list, fbx_key *key)
{
    char mode = next_letter(list);
    if (mode == 'T') {
        key->flags |= FBX_KEY_TCB;
        for (int i = 0; i < 3; i++)
            key->data[i] = next_number(list);
        return true;
    }
    bool stored = mode == 'S' || mode == 'B';
    key->flags |= stored ? FBX_KEY_USER : FBX_KEY_TIME_INDEPENDENT | FBX_KEY_NO_OVERSHOOT;
    for (int i = 0; i < 2 && !sinew_fbx_letter(list->record, list->at); i++)
        key->data[i] = next_number(list);

    char weights = next_letter(list);
    if (weights == 'A' || weights == 'R')
        key->right_weight = next_number(list);
    if (weights == 'A' || weights == 'L')
        key->next_weight = next_number(list);
    return mode && weights;
}

static bool read_listed_key(const key_reader *k, key_list *list, fbx_key *key)
{
    *key = (fbx_key){.right_weight = PLAIN_WEIGHT, .next_weight = PLAIN_WEIGHT};
    key->time = seconds(k, sinew_fbx_integer(list->record, list->at++, 0));
    key->value = next_number(list);
    switch (next_letter(list)) {
    case 'L':
        key->flags = FBX_KEY_LINEAR;
        return true;
    case 'C':
        key->flags = FBX_KEY_CONSTANT;
        if (list->has_step_letters && next_letter(list) == 'N')
            key->flags |= FBX_KEY_TAKES_NEXT;
        return true;
    case 'U':
        key->flags = FBX_KEY_CUBIC;
        return read_listed_tangents(list, key);
    default:
        return false;
    }
}

static bool read_list(const key_reader *k, const fbx_record *record, fbx_curve *curve)
{
    int64_t version = sinew_fbx_integer(fbx_child(k->record, "KeyVer"), 0, INT32_MAX);
    key_list list = {record, 0, version >= FIRST_KEYS_WITH_STEP_LETTER};
    curve->keys = sinew_arena_take(k->arena, record->value_count / 3 + 1, sizeof(fbx_key));
    if (!curve->keys)
        return false;
    for (; list.at < record->value_count; curve->key_count++)
        if (!read_listed_key(k, &list, &curve->keys[curve->key_count]))
            return sinew_fail(k->arena->context, "key %u is cut short or of an unknown kind",
                              curve->key_count);
    return true;
}

static bool check_keys(sinew_context *context, const fbx_curve *curve)
{
    for (uint32_t i = 0; i < curve->key_count; i++) {
        if (!isfinite(curve->keys[i].value))
            return sinew_fail(context, "the value of key %u is NaN or infinite", i);
        if (i > 0 && curve->keys[i].time < curve->keys[i - 1].time)
            return sinew_fail(context, "key %u comes earlier than key %u", i, i - 1);
    }
    return true;
}

static fbx_extrapolation read_extrapolation(const fbx_record *record)
{
    return (fbx_extrapolation){sinew_fbx_letter(fbx_child(record, "Type"), 0),
                               sinew_fbx_integer(fbx_child(record, "Repetition"), 0, -1)};
}

bool sinew_fbx_read_curve(sinew_arena *arena, const fbx_document *document,
                          const fbx_record *record, int64_t start, fbx_curve *curve)
{
    const key_reader k = {arena, document, record, start};
    *curve = (fbx_curve){.before = read_extrapolation(fbx_child(record, "Pre-Extrapolation")),
                         .after = read_extrapolation(fbx_child(record, "Post-Extrapolation"))};
    const fbx_record *list = fbx_child(record, "Key");
    return (list ? read_list(&k, list, curve) : read_arrays(&k, curve)) &&
           check_keys(arena->context, curve);
}
