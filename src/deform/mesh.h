/* A mesh from inside: vertices in blocks of eight that share one set of joints.
 *
 * A block is `rows` arrays of eight floats: position, then normal and tangent if the mesh has them.
 * Blocks form chunks, which are morphed on the stack and then skinned. */
#ifndef SINEW_DEFORM_MESH_H
#define SINEW_DEFORM_MESH_H

#include "base/compiler.h"

#include <sinew/mesh.h>

enum { ROW_POSITION = 0, ROW_NORMAL = 3, ROW_TANGENT = 6, ROW_TANGENT_SIGN = 9, MAX_ROWS = 10 };
enum { CHUNK_BLOCKS = 32 };

static inline bool is_layout(sinew_layout layout)
{
    return layout == SINEW_LAYOUT_POSITION || layout == SINEW_LAYOUT_NORMAL ||
           layout == SINEW_LAYOUT_TANGENT;
}

/* One component of eight vertices. */
typedef struct lanes {
    float at[SINEW_LANES];
} lanes;

/* One vertex's vector in three consecutive rows. */
static inline sinew_vec3 lane_get(const lanes *rows, uint32_t lane)
{
    return (sinew_vec3){rows[0].at[lane], rows[1].at[lane], rows[2].at[lane]};
}

static inline void lane_set(lanes *rows, uint32_t lane, sinew_vec3 v)
{
    rows[0].at[lane] = v.x;
    rows[1].at[lane] = v.y;
    rows[2].at[lane] = v.z;
}

/* What one morph target does to one chunk. */
typedef struct morph_span {
    uint32_t morph;
    uint32_t blocks;      /* a bit for each block of the chunk that it moves */
    uint32_t first_delta; /* in `deltas`, counting blocks; one follows for each bit */
} morph_span;

/* The vertices that a joint moves, for bounds. */
typedef struct joint_reach {
    uint32_t joint;
    sinew_box box; /* at rest */
    uint32_t first_shift, shift_count;
    /* The other joints of those that it leads, by being the heaviest, and the most that they weigh
     * together on one. */
    uint32_t first_partner, partner_count;
    float partners_weight;
} joint_reach;

/* What one morph target adds to a joint's vertices. */
typedef struct morph_reach {
    uint32_t morph;
    sinew_box box;
} morph_reach;

/* The vertices that a joint leads and shares with another. */
typedef struct partner_reach {
    uint32_t joint;
    float weight; /* the other's largest */
    sinew_box box;
} partner_reach;

struct sinew_mesh {
    sinew_mesh_info info;
    uint32_t block_count;
    uint32_t rows; /* a sinew_layout */
    const lanes *vertices;
    uint32_t skin_size; /* the palette entry after this many is the part's own joint */

    /* Block b blends palette entries joints[i], rising, by weights[i], for i from
     * influence_starts[b] to influence_starts[b + 1]. A vertex that lacks one weighs it 0. */
    const uint32_t *influence_starts;
    const uint32_t *joints;
    const lanes *weights;
    const uint32_t *run_ends;            /* for each block, the first later one with other joints */
    const lanes *dual_quaternion_shares; /* for each block, or NULL */

    /* Chunk c has the spans from span_starts[c] to span_starts[c + 1]. */
    const uint32_t *span_starts;
    const morph_span *spans;
    uint32_t delta_rows; /* 3, 6 or 9, and at most `rows` */
    const lanes *deltas;
    uint32_t rest_frame; /* a target that moves nothing, or SINEW_NONE */

    uint32_t reach_count, shift_count, partner_count;
    const joint_reach *reaches;
    const morph_reach *shifts;
    const partner_reach *partners;

    const struct deform_kernels *kernels;
};

static inline uint32_t chunks_for(uint32_t block_count)
{
    return (block_count + CHUNK_BLOCKS - 1) / CHUNK_BLOCKS;
}

/* What a target does to a chunk, or NULL for nothing. A chunk's spans rise by target, so the search
 * need only cover as many places as there are targets that leave the chunk alone. */
static inline const morph_span *find_span(const sinew_mesh *mesh, uint32_t chunk, uint32_t morph)
{
    const morph_span *spans = mesh->spans + mesh->span_starts[chunk];
    uint32_t count = mesh->span_starts[chunk + 1] - mesh->span_starts[chunk];
    uint32_t absent = mesh->info.morph_count - count;
    uint32_t low = morph > absent ? morph - absent : 0, high = SINEW_MIN(morph + 1, count);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (spans[middle].morph == morph)
            return &spans[middle];
        if (spans[middle].morph < morph)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/* The blocks that a target moves, in turn. Start one as `(delta_walk){mesh, morph}`. */
typedef struct delta_walk {
    const sinew_mesh *mesh;
    uint32_t morph, next_block;
    morph_span left; /* of the chunk in hand */
} delta_walk;

/* The next block's deltas, or NULL after the last. */
const lanes *sinew_next_deltas(delta_walk *walk, uint32_t *block);

/* Its place in `joints` and `weights`; the first of equal ones. */
static inline uint32_t heaviest_influence(const sinew_mesh *mesh, uint32_t block, uint32_t lane)
{
    uint32_t heaviest = mesh->influence_starts[block];
    for (uint32_t i = heaviest + 1; i < mesh->influence_starts[block + 1]; i++)
        if (mesh->weights[i].at[lane] > mesh->weights[heaviest].at[lane])
            heaviest = i;
    return heaviest;
}

#endif
