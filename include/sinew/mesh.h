/* A model's mesh: vertices laid out for speed, and the call that morphs and skins them.
 * It is immutable, and threads may share it. */
#ifndef SINEW_MESH_H
#define SINEW_MESH_H

#include "base.h"

#define SINEW_MAX_UV_SETS 8

typedef struct sinew_mesh sinew_mesh;

typedef enum sinew_topology { SINEW_TRIANGLES, SINEW_LINES, SINEW_POINTS } sinew_topology;

typedef enum sinew_skinning {
    SINEW_SKINNING_DEFAULT, /* what the mesh asks for; linear where it does not say */
    SINEW_SKINNING_LINEAR,
    SINEW_SKINNING_DUAL_QUATERNION,
    SINEW_SKINNING_MIXED /* between the two, by each vertex's own share */
} sinew_skinning;

/* The interleaved floats of a deformed vertex. The value is their number. */
typedef enum sinew_layout {
    SINEW_LAYOUT_POSITION = 3,
    SINEW_LAYOUT_NORMAL = 6,  /* position, normal */
    SINEW_LAYOUT_TANGENT = 10 /* position, normal, tangent and its sign */
} sinew_layout;

/* How normals and tangents are carried, from the cheapest. */
typedef enum sinew_normals {
    SINEW_NORMALS_FAST, /* by the blended matrix; a shader normalises them */
    SINEW_NORMALS_UNIT, /* and normalised */
    SINEW_NORMALS_EXACT /* and right under non-uniform or mirroring scale */
} sinew_normals;

/* The part of a mesh that never changes. Arrays are in the order of the deformed vertices, which
 * is not the source's: vertices that share joints are neighbours, and unused ones are gone. */
typedef struct sinew_mesh_info {
    const char *name;
    sinew_topology topology;
    uint32_t material; /* or SINEW_NONE */

    uint32_t vertex_count;
    /* How many vertices a deform writes: up to 7 more, which repeat the last. */
    uint32_t padded_vertex_count;
    const uint32_t *source_vertices; /* each vertex's index in the scene's mesh */
    const sinew_vec2 *uvs[SINEW_MAX_UV_SETS];
    const sinew_vec4 *colors;
    bool has_normals, has_tangents;
    bool flat_normals; /* the source's triangles had no normals, and were split to get these */

    uint32_t index_count;
    const uint32_t *indices;

    sinew_skinning skinning;
    uint32_t max_influences; /* on one vertex; 0 for a rigid mesh */
    uint32_t matrix_count;   /* that a deform reads */

    uint32_t morph_count;
    const char *const *morph_names;
    bool morphs_are_frames;
} sinew_mesh_info;

typedef struct sinew_deform_options {
    size_t size;
    sinew_layout layout; /* an attribute that the mesh lacks is written as zeros */
    sinew_normals normals;
    sinew_skinning skinning;
    /* Write around the cache: faster when the CPU will not read the vertices soon, as for a crowd
     * or a mapped GPU buffer. It takes effect where they are aligned to 32 bytes; 64 is best. */
    bool streaming;
} sinew_deform_options;

static inline sinew_deform_options sinew_deform_defaults(void)
{
    sinew_deform_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.layout = SINEW_LAYOUT_NORMAL;
    return options;
}

SINEW_API const sinew_mesh_info *sinew_mesh_describe(const sinew_mesh *mesh);

/* Morphs, then skins. Reads `matrix_count` matrices and `morph_count` weights (NULL: all 0), and
 * writes `padded_vertex_count` vertices. Allocates nothing. */
SINEW_API void sinew_mesh_deform(const sinew_mesh *mesh, const sinew_affine *palette,
                                 const float *weights, const sinew_deform_options *options,
                                 float *vertices);

#endif
