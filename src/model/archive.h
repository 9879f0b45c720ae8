/* One description of the .sinew file serves both ways: each call writes a field, or reads it. */
#ifndef SINEW_MODEL_ARCHIVE_H
#define SINEW_MODEL_ARCHIVE_H

#include "model/model.h"

enum { FILE_ALIGNMENT = 64 };

typedef struct archive {
    sinew_context *context;
    sinew_arena *arena; /* for what reading allocates; NULL when writing */
    const uint8_t *in;
    uint8_t *out;   /* zeroed; NULL when only measuring */
    size_t at, end; /* from the start of the file; `end` is the section's, when reading */
    sinew_model *model;

    /* Of the latest keyed track, for the next to share. */
    const float *times;
    uint32_t time_count;
} archive;

/* Each fails, with the reason in the context, if the section is too short. */

/* `count` 32-bit words: integers, floats, or structs of them. */
bool sinew_transfer_words(archive *a, void *words, size_t count);
bool sinew_transfer_flag(archive *a, bool *flag);
/* An enumeration whose last value is `last`. */
bool sinew_transfer_enum(archive *a, void *value, uint32_t last);
/* An index below `count`; with `optional` it may be SINEW_NONE. */
bool sinew_transfer_index(archive *a, uint32_t *index, size_t count, bool optional);
bool sinew_transfer_text(archive *a, const char **text);

/* An array that is used in place: `pointer` is the address of a pointer to it. It is aligned to a
 * cache line if `size` is a multiple of 32, and else to a word. */
bool sinew_transfer_array(archive *a, void *pointer, uint64_t count, size_t size);
/* The same, after a flag that says whether it is there. */
bool sinew_transfer_optional(archive *a, void *pointer, uint64_t count, size_t size);
/* The same for indices, each below `limit`. */
bool sinew_transfer_indices(archive *a, const uint32_t **indices, uint64_t count, size_t limit);

/* An array of structs that reading allocates, zeroed. Errors name the `what` ("mesh") and its
 * index. When writing, `each` gets a copy. */
typedef bool transfer_item(archive *a, void *item, uint32_t index);
bool sinew_transfer_list(archive *a, void *pointer, uint32_t count, size_t size, const char *what,
                         transfer_item *each);

#define TRANSFER(a, field) sinew_transfer_words(a, &(field), sizeof(field) / 4)
#define TRANSFER_ARRAY(a, items, count) sinew_transfer_array(a, &(items), count, sizeof *(items))
#define TRANSFER_LIST(a, items, count, what, each)                                                 \
    sinew_transfer_list(a, &(items), count, sizeof *(items), what, each)
#define REQUIRE(a, condition, fault) ((condition) || sinew_fail((a)->context, fault))

/* The sections, in the order that they depend on each other. */
bool sinew_transfer_info(archive *a);
bool sinew_transfer_skeleton(archive *a);
bool sinew_transfer_looks(archive *a);
bool sinew_transfer_meshes(archive *a);
bool sinew_transfer_parts(archive *a);
bool sinew_transfer_clips(archive *a);
bool sinew_transfer_springs(archive *a);

/* The whole file, in `arena`. */
bool sinew_model_encode(sinew_arena *arena, const sinew_model *model, sinew_bytes *file);
/* sinew_model_open, where the model takes over `arena`, which may hold the file; a failure releases
 * it. */
sinew_model *sinew_model_decode(sinew_arena *arena, sinew_bytes file);
bool sinew_is_model_file(sinew_bytes start);

#endif
