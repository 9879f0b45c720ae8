/* Accessors: typed arrays within buffer views. */
#ifndef SINEW_FORMATS_GLTF_ACCESSOR_H
#define SINEW_FORMATS_GLTF_ACCESSOR_H

#include "formats/gltf/reader.h"

/* Once opened, every element is safe to read. */
typedef struct gltf_accessor {
    uint32_t index;
    uint32_t count, width; /* elements, and components in each; `width` is 0 if it is absent */
    gltf_component component;
    bool normalized;
    const uint8_t *data; /* NULL means zeros */
    size_t stride;

    uint32_t sparse_count;
    const uint32_t *sparse_indices; /* rising */
    const uint8_t *sparse_values;
} gltf_accessor;

/* Which elements to read, rising; NULL `items` means the first `count`. */
typedef struct gltf_picks {
    const uint32_t *items;
    uint32_t count;
} gltf_picks;

/* A set of allowed widths is their bits together. */
enum { GLTF_SCALAR = 1 << 1, GLTF_VEC2 = 1 << 2, GLTF_VEC3 = 1 << 3, GLTF_VEC4 = 1 << 4 };
enum { GLTF_MAT4 = 1 << 16 };

/* Opens the accessor that `object` names under `key`, if it names one. Errors begin with the key.
 */
bool sinew_gltf_open(gltf_reader *r, sinew_arena *arena, const json_t *object, const char *key,
                     unsigned widths, gltf_accessor *accessor);

/* `width` floats for each pick, or NULL on failure. */
float *sinew_gltf_floats(sinew_arena *arena, const gltf_accessor *accessor, gltf_picks picks);
/* The same for whole numbers, which an accessor of floats does not hold. */
uint32_t *sinew_gltf_integers(sinew_arena *arena, const gltf_accessor *accessor, gltf_picks picks);

static inline gltf_picks gltf_all(const gltf_accessor *accessor)
{
    return (gltf_picks){NULL, accessor->count};
}

#endif
