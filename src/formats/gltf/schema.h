/* The names and numbers of glTF that the reader and the writer share. */
#ifndef SINEW_FORMATS_GLTF_SCHEMA_H
#define SINEW_FORMATS_GLTF_SCHEMA_H

#include <sinew/scene.h>

enum {
    GLB_HEADER_BYTES = 12,
    GLB_CHUNK_HEADER_BYTES = 8,
    GLB_MAGIC = 0x46546C67, /* "glTF" */
    GLB_JSON = 0x4E4F534A,
    GLB_BIN = 0x004E4942
};

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126
} gltf_component;

/* 0 for a number that is no component type. */
static inline uint32_t gltf_component_bytes(uint32_t component)
{
    return component == GLTF_BYTE || component == GLTF_UNSIGNED_BYTE     ? 1
           : component == GLTF_SHORT || component == GLTF_UNSIGNED_SHORT ? 2
           : component == GLTF_UNSIGNED_INT || component == GLTF_FLOAT   ? 4
                                                                         : 0;
}

typedef enum gltf_mode {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN,
    GLTF_MODE_COUNT
} gltf_mode;

enum { GLTF_NEAREST = 9728, GLTF_NEAREST_MIPMAP_NEAREST = 9984 }; /* LINEAR's follow each */
extern const uint32_t sinew_gltf_wraps[3];                        /* by sinew_wrap */

/* Each is indexed by what it names; gaps are NULL. */
extern const char *const sinew_gltf_types[17];         /* by number of components */
extern const char *const sinew_gltf_paths[4];          /* by sinew_property */
extern const char *const sinew_gltf_interpolations[3]; /* by sinew_interpolation */
extern const char *const sinew_gltf_alpha_modes[3];    /* by sinew_alpha */
extern const char *const sinew_gltf_joint_kinds[3];    /* in our extras */
extern const char *const sinew_gltf_skinnings[4];      /* in our extras */

/* Where a material's fields are: in the material itself (NULL), in this object of it, or in the
 * extension of that name. */
#define GLTF_PBR "pbrMetallicRoughness"

typedef struct gltf_factor {
    const char *group, *key;
    size_t offset, count; /* of floats in sinew_material */
    float most;           /* that glTF allows; the least is 0 */
} gltf_factor;

typedef struct gltf_map {
    const char *group, *key;
    const char *strength_key; /* a number beside the texture's index, or NULL */
    size_t strength_offset;
} gltf_map;

enum { GLTF_FACTOR_COUNT = 13, GLTF_MAP_COUNT = SINEW_MAP_SPECULAR_COLOR + 1 };
extern const gltf_factor sinew_gltf_factors[GLTF_FACTOR_COUNT];
extern const gltf_map sinew_gltf_maps[GLTF_MAP_COUNT]; /* by sinew_map */

#endif
