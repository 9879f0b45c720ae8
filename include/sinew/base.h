/* Plain types and conventions that every other header shares.
 *
 * Space is glTF's: right-handed, Y up, +Z front, counter-clockwise faces. Time is in seconds and
 * angles are in radians. Text is UTF-8.
 *
 * A struct that begins with `size` may gain fields at its end. Start from its defaults function,
 * which sets `size`, and change what you need. A `size` of 0 stands for the fields of version 1.0,
 * which are then taken as they are, zeros too. Where a call takes options, NULL means the defaults.
 */
#ifndef SINEW_BASE_H
#define SINEW_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define SINEW_VERSION "1.0.0"
#define SINEW_VERSION_NUMBER 10000 /* major * 10000 + minor * 100 + patch */

#if defined(__cplusplus)
#define SINEW_API extern "C"
#elif defined(SINEW_EXPORTING) /* in sinew's own build, which hides every other name */
#define SINEW_API extern __attribute__((visibility("default")))
#else
#define SINEW_API extern
#endif

/* The index of nothing: a root's parent, an absent material, a failed search. */
#define SINEW_NONE UINT32_MAX

typedef struct sinew_vec2 {
    float x, y;
} sinew_vec2;

typedef struct sinew_vec3 {
    float x, y, z;
} sinew_vec3;

typedef struct sinew_vec4 {
    float x, y, z, w;
} sinew_vec4;

/* A rotation, of unit length. */
typedef struct sinew_quat {
    float x, y, z, w;
} sinew_quat;

/* Scales, then rotates, then translates. */
typedef struct sinew_transform {
    sinew_vec3 translation;
    sinew_quat rotation;
    sinew_vec3 scale;
} sinew_transform;

/* The top three rows of a 4x4 matrix that acts on column vectors: m[row][3] is the translation. */
typedef struct sinew_affine {
    float m[3][4];
} sinew_affine;

typedef struct sinew_box {
    sinew_vec3 min, max;
} sinew_box;

/* Bytes that someone else owns. */
typedef struct sinew_bytes {
    const uint8_t *data;
    size_t size;
} sinew_bytes;

/* How far a vertex may be from where it belongs: a length, or a share of the model's size. */
typedef struct sinew_budget {
    float amount;
    bool of_size;
} sinew_budget;

/* How many of each thing a scene or a model holds. */
typedef struct sinew_counts {
    uint32_t joints, channels, meshes, skins, parts, materials, images, clips;
} sinew_counts;

/* The SINEW_VERSION_NUMBER of the library in use, which if it is shared may be later than yours. */
SINEW_API uint32_t sinew_version_number(void);

#endif
