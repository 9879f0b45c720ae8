/* A model's mesh: vertices laid out for speed, and the call that morphs and skins them.
 * It is immutable, and threads may share it. */
#ifndef SINEW_MESH_H
#define SINEW_MESH_H

#include "tangents.h"

#define SINEW_MAX_UV_SETS 8

typedef struct sinew_mesh sinew_mesh;

typedef enum sinew_topology { SINEW_TRIANGLES, SINEW_LINES, SINEW_POINTS } sinew_topology;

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
    /* The source had a normal map and no tangents. These are MikkTSpace's, and a vertex whose
     * corners differ in them was split. */
    bool generated_tangents;
    uint32_t tangent_uv_set; /* the normal map's, or else 0 */

    uint32_t index_count;
    const uint32_t *indices;

    sinew_skinning skinning;
    uint32_t max_influences; /* on one vertex; 0 for a rigid mesh */
    uint32_t matrix_count;   /* that a deform reads */

    uint32_t morph_count;
    const char *const *morph_names;
    bool morphs_are_frames;
    bool morphs_move_normals, morphs_move_tangents;
} sinew_mesh_info;

SINEW_API const sinew_mesh_info *sinew_mesh_describe(const sinew_mesh *mesh);

/* Morphs, then skins. Reads `matrix_count` matrices and `morph_count` weights (NULL: all 0), and
 * writes `padded_vertex_count` vertices. Returns the weight that `max_morphs` dropped. Allocates
 * nothing. */
SINEW_API float sinew_mesh_deform(const sinew_mesh *mesh, const sinew_affine *palette,
                                  const float *weights, const sinew_deform_options *options,
                                  float *vertices);

/* A box around every vertex that the same deform would write, from boxes kept for each joint. */
SINEW_API sinew_box sinew_mesh_bounds(const sinew_mesh *mesh, const sinew_affine *palette,
                                      const float *weights, const sinew_deform_options *options);

/* Frame f is the mesh with target f alone at a weight of 1. */
typedef struct sinew_frames {
    uint32_t first, second;
    float factor; /* the share of the second */
} sinew_frames;

/* Finds the two frames whose mix is the shape that `weights` give (NULL: all 0). False if the
 * mesh's morphs are not frames, or the shape needs more than two: morph it then. */
SINEW_API bool sinew_mesh_frames(const sinew_mesh *mesh, const float *weights,
                                 sinew_frames *frames);

#define SINEW_MAX_MESH_STREAMS (4 + SINEW_MAX_UV_SETS)

/* Describes the attributes that the mesh has, and returns their number: first those in `vertices`,
 * which a deform wrote in `layout`, unless it is NULL; then its own UV sets in turn, and colours.
 */
SINEW_API uint32_t sinew_mesh_streams(const sinew_mesh *mesh, sinew_layout layout,
                                      const float *vertices,
                                      sinew_stream streams[SINEW_MAX_MESH_STREAMS]);

/* A plan for its `padded_vertex_count` vertices and `tangent_uv_set`. Fails unless it is triangles
 * with those UVs, and warns if its `unsplit_vertex_count` is not 0. */
SINEW_API sinew_tangent_plan *sinew_mesh_plan_tangents(sinew_context *context,
                                                       const sinew_mesh *mesh);

/* What a deform reads, for another deformer. Each covers `padded_vertex_count` vertices. */

/* Before any morph or matrix. */
SINEW_API void sinew_mesh_copy_rest(const sinew_mesh *mesh, sinew_layout layout, float *vertices);
/* `per_vertex` for each, which should be at least 1 and `max_influences`: the heaviest first, equal
 * ones by index, and the rest {0, 0}. Joints count through the mesh's `matrix_count` matrices, so
 * every vertex has one, in a rigid mesh too. */
SINEW_API void sinew_mesh_copy_influences(const sinew_mesh *mesh, uint32_t per_vertex,
                                          sinew_influence *influences);
/* For SINEW_SKINNING_MIXED: all 0 for a linear mesh, and all 1 for one of dual quaternions. */
SINEW_API void sinew_mesh_copy_shares(const sinew_mesh *mesh, float *shares);
/* The vertices that a target moves, rising, and what it adds to them. Returns their number. Any
 * array may be NULL. */
SINEW_API uint32_t sinew_mesh_copy_morph(const sinew_mesh *mesh, uint32_t morph, uint32_t *vertices,
                                         sinew_vec3 *positions, sinew_vec3 *normals,
                                         sinew_vec3 *tangents);

#endif
