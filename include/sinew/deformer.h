/* Morphing and skinning on your own buffers, with no skeleton or model; and the terms that every
 * deformer shares. docs/deformation.md defines the deformed vertex. */
#ifndef SINEW_DEFORMER_H
#define SINEW_DEFORMER_H

#include "context.h"

typedef enum sinew_scalar {
    SINEW_FLOAT32,
    SINEW_UINT8,
    SINEW_UINT16,
    SINEW_UINT32,
    SINEW_UNORM8, /* 255 stands for 1 */
    SINEW_UNORM16
} sinew_scalar;

typedef enum sinew_usage {
    SINEW_USAGE_POSITION, /* 3 floats */
    SINEW_USAGE_NORMAL,   /* 3 floats */
    SINEW_USAGE_TANGENT,  /* 4 floats; w is the sign: bitangent = w * cross(normal, tangent) */
    SINEW_USAGE_UV,       /* 2 floats */
    SINEW_USAGE_COLOR,    /* 4 floats */
    SINEW_USAGE_JOINTS,   /* any number of integers, which index the palette */
    SINEW_USAGE_WEIGHTS,  /* as many floats or normalised integers */
    SINEW_USAGE_SHARE /* of dual quaternion skinning in the mix: a float or normalised integer */
} sinew_usage;

/* One attribute of some vertices, in memory that someone else owns. It needs no alignment. */
typedef struct sinew_stream {
    sinew_usage usage;
    sinew_scalar type;
    uint32_t components;
    const void *data; /* the first vertex's; an output is written through it */
    size_t stride;    /* bytes from one vertex to the next */
} sinew_stream;

typedef struct sinew_influence {
    uint32_t joint; /* counted through the part's skin */
    float weight;
} sinew_influence;

/* What a morph target adds to vertices at a weight of 1. Any of the three arrays may be NULL. */
typedef struct sinew_morph {
    const char *name;
    uint32_t count;
    /* Which vertices, rising. NULL means the first `count`. A scene keeps only those that move. */
    const uint32_t *vertices;
    const sinew_vec3 *positions, *normals, *tangents;
} sinew_morph;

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

/* How normals and tangents are carried, from the cheapest. For none, ask for positions alone. */
typedef enum sinew_normals {
    SINEW_NORMALS_FAST, /* by the blended matrix; a shader normalises them */
    SINEW_NORMALS_UNIT, /* and normalised */
    SINEW_NORMALS_EXACT /* and right under non-uniform or mirroring scale */
} sinew_normals;

typedef struct sinew_deform_options {
    size_t size;
    /* For a model's meshes; an attribute that one lacks is written as zeros. With a value that is
     * no layout, nothing is written. */
    sinew_layout layout;
    sinew_normals normals;
    sinew_skinning skinning;
    /* For a model's meshes: write around the cache. It is faster when the CPU will not read the
     * vertices soon, as for a crowd or a mapped GPU buffer, and takes effect where they are aligned
     * to 32 bytes; 64 is best. */
    bool streaming;
    /* Take out of each skinned tangent its part along the final normal. */
    bool orthogonal_tangents;
    /* Apply only this many morph targets of a mesh, as sinew_limit_morphs picks them; 0 for all. */
    uint32_t max_morphs;
} sinew_deform_options;

static inline sinew_deform_options sinew_deform_defaults(void)
{
    sinew_deform_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.layout = SINEW_LAYOUT_NORMAL;
    options.orthogonal_tangents = true;
    return options;
}

#define SINEW_MAX_INFLUENCE_SETS 8

typedef struct sinew_deform_job {
    size_t size;
    uint32_t vertex_count;

    /* Positions, and any of: normals, tangents, shares, and sets of joints and weights, which pair
     * up in their order. Weights are used as they are, so a vertex's should sum to 1; a lone joint
     * needs none. With no joints, vertices follow the first matrix, if there is one. With shares,
     * the default method is SINEW_SKINNING_MIXED. UVs and colours are passed over. */
    const sinew_stream *inputs;
    uint32_t input_count;
    /* Any of positions, normals and tangents; tangents need normals among the inputs too. An output
     * may be its own input, and overlaps nothing else. Bytes between its vertices are not written.
     */
    const sinew_stream *outputs;
    uint32_t output_count;

    const sinew_affine *palette;
    uint32_t matrix_count;

    const sinew_morph *morphs;
    const float *morph_weights; /* NULL: all 0 */
    uint32_t morph_count;
    float *dropped_weight; /* NULL, or where to say what `max_morphs` left out */
} sinew_deform_job;

static inline sinew_deform_job sinew_deform_job_defaults(void)
{
    sinew_deform_job job;
    memset(&job, 0, sizeof job);
    job.size = sizeof job;
    return job;
}

/* Morphs, then skins, with the context's kernels, and keeps the vertices in order. Allocates
 * nothing. A stream or a live target that makes no sense is an error before anything is written; a
 * weighted joint past the palette is one when it is reached. */
SINEW_API bool sinew_deform(sinew_context *context, const sinew_deform_job *job,
                            const sinew_deform_options *options);

/* Sets to 0 all but the `max_count` weights of the largest magnitude, keeping the first of equal
 * ones. Returns the sum of the magnitudes that it dropped. A `max_count` of 0 keeps all. */
SINEW_API float sinew_limit_morphs(float *weights, uint32_t count, uint32_t max_count);

/* A matrix as dual quaternion skinning blends it: a stretch, followed by a rigid motion. */
typedef struct sinew_split {
    sinew_quat real;      /* the rotation nearest to the matrix */
    sinew_quat dual;      /* half the translation, times `real` */
    sinew_affine stretch; /* scale, shear and mirroring; its last column is 0 */
} sinew_split;

/* For a shader. The deformers here take matrices, and split them alike. */
SINEW_API void sinew_split_palette(const sinew_affine *palette, uint32_t count,
                                   sinew_split *splits);

#endif
