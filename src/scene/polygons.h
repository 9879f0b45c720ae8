/* Meshes from polygons over shared points, as modelling programs keep them. */
#ifndef SINEW_SCENE_POLYGONS_H
#define SINEW_SCENE_POLYGONS_H

#include "scene/scene.h"

/* What each corner has of one kind. It is absent when `values` is NULL. */
typedef struct corner_attribute {
    const void *values;
    uint32_t value_count;
    /* Each corner's value, or SINEW_NONE for zeros (white, for a colour). NULL means that there is
     * one value for each corner, in order. */
    const uint32_t *indices;
} corner_attribute;

typedef struct point_influence {
    uint32_t point;
    sinew_influence influence;
} point_influence;

/* Start one zeroed. Everything after `corner_points` is optional. */
typedef struct polygon_mesh {
    const char *name;
    uint32_t point_count;
    const sinew_vec3 *points;

    /* Corners run counter-clockwise, polygon after polygon. Two make a line, and one a point. */
    uint32_t polygon_count, corner_count;
    const uint32_t *polygon_sizes;
    const uint32_t *corner_points;

    const uint32_t *materials;               /* each polygon's in the scene, or SINEW_NONE */
    corner_attribute normals;                /* of sinew_vec3 */
    corner_attribute tangents, colors;       /* of sinew_vec4 */
    corner_attribute uvs[SINEW_MAX_UV_SETS]; /* of sinew_vec2 */

    size_t influence_count;
    const point_influence *influences; /* in any order */
    sinew_skinning skinning;
    const float *dual_quaternion_shares; /* for each point */

    /* Their `vertices` are points, in any order; the offsets of one that is repeated add up. */
    uint32_t morph_count;
    const sinew_morph *morphs;
} polygon_mesh;

typedef struct mesh_range {
    uint32_t first, count;
} mesh_range;

/* Checks every index, cuts polygons into triangles, welds equal corners of a point, and adds one
 * mesh for each material and topology in use. Each has all the morphs, so that their parts can
 * share channels. */
bool sinew_scene_add_polygons(sinew_scene *scene, const polygon_mesh *polygons, mesh_range *added);

#endif
