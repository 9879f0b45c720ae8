/* The tree of records that binary and ASCII files both spell. */
#ifndef SINEW_FORMATS_FBX_RECORD_H
#define SINEW_FORMATS_FBX_RECORD_H

#include "base/arena.h"
#include "io/path.h"

#define FBX_BINARY_MAGIC "Kaydara FBX Binary"

/* A binary file's array, left as stored until someone asks for it. */
typedef struct fbx_array {
    sinew_bytes stored;
    uint32_t count;
    char element; /* its tag */
    bool deflated, big_endian;
} fbx_array;

typedef enum fbx_value_kind {
    FBX_INTEGER,
    FBX_LETTER, /* in `integer`; a binary file's truth values too */
    FBX_REAL,
    FBX_TEXT, /* terminated after `size` bytes, which may hold a zero themselves */
    FBX_BYTES,
    FBX_ARRAY
} fbx_value_kind;

typedef struct fbx_value {
    fbx_value_kind kind;
    uint32_t size;
    union {
        int64_t integer;
        double real;
        const char *text;
        const uint8_t *bytes;
        const fbx_array *array;
    };
} fbx_value;

typedef struct fbx_record {
    const char *name;
    const fbx_value *values;
    size_t value_count;
    const struct fbx_record *children, *next;
} fbx_record;

/* Each makes the file's records the children of `root`. Values may point into `file`. */
bool sinew_fbx_parse_binary(sinew_arena *arena, sinew_bytes file, fbx_record *root,
                            uint32_t *version);
bool sinew_fbx_parse_text(sinew_arena *arena, sinew_bytes file, fbx_record *root);

/* Keywords match in any case. Most differ in their first letter, which is tried first. */
static inline bool fbx_same(const char *a, const char *b)
{
    return (*a | 0x20) == (*b | 0x20) && sinew_equal_ignoring_case(a, b);
}

/* All that follow take NULL as a record with no values and no children. */

static inline const fbx_record *fbx_children(const fbx_record *record)
{
    return record ? record->children : NULL;
}

/* The first of that name among `first` and the records after it, or NULL. */
const fbx_record *sinew_fbx_find(const fbx_record *first, const char *name);

static inline const fbx_record *fbx_child(const fbx_record *record, const char *name)
{
    return sinew_fbx_find(fbx_children(record), name);
}

#define FBX_EACH_CHILD(each, record, name)                                                         \
    for (const fbx_record *(each) = fbx_child(record, name); (each);                               \
         (each) = sinew_fbx_find((each)->next, name))

/* A value by its place. One that is missing or of another kind gives `absent`, or empty text. */
double sinew_fbx_real(const fbx_record *record, size_t index, double absent);
int64_t sinew_fbx_integer(const fbx_record *record, size_t index, int64_t absent);
const char *sinew_fbx_text(const fbx_record *record, size_t index);
/* In upper case, or 0. */
char sinew_fbx_letter(const fbx_record *record, size_t index);

static inline const char *fbx_child_text(const fbx_record *record, const char *name)
{
    return sinew_fbx_text(fbx_child(record, name), 0);
}

/* The nearest integer toward zero that fits; 0 for NaN. */
static inline int64_t fbx_truncate(double real)
{
    const double most = 9e18;
    return real >= most ? INT64_MAX : real <= -most ? INT64_MIN : real > -most ? (int64_t)real : 0;
}

/* The bytes in one number of a tag, or 0 if the tag is not a number's. */
size_t sinew_fbx_number_size(char tag);
fbx_value sinew_fbx_load_number(char tag, const uint8_t *at, bool big_endian);

typedef enum fbx_number_type {
    FBX_FLOATS,
    FBX_FLOAT_BITS, /* floats, where text gives an integer for the float with the same bits */
    FBX_INTS,
    FBX_LONGS
} fbx_number_type;

typedef struct fbx_numbers {
    uint32_t count;
    union {
        void *items;
        float *floats;
        int32_t *ints;
        int64_t *longs;
    };
} fbx_numbers;

/* A fresh copy of the numbers in the child `name`, be they one array or a run of values. */
bool sinew_fbx_numbers(sinew_arena *arena, const fbx_record *record, const char *name,
                       fbx_number_type type, fbx_numbers *numbers);

#endif
