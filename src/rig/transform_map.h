/* A change of a joint's transform that is linear in each of its parts, and so suits keys, slopes
 * and poses alike. */
#ifndef SINEW_RIG_TRANSFORM_MAP_H
#define SINEW_RIG_TRANSFORM_MAP_H

#include "base/math.h"

typedef struct transform_map {
    sinew_affine translation;
    sinew_quat before, after; /* a rotation is multiplied between them */
    sinew_affine scale;
} transform_map;

static inline sinew_transform transform_mapped(const transform_map *map, const sinew_transform *t)
{
    return (sinew_transform){affine_point(&map->translation, t->translation),
                             quat_mul(quat_mul(map->before, t->rotation), map->after),
                             affine_point(&map->scale, t->scale)};
}

/* `linear`, moved so that it takes `from` to `to`. */
static inline sinew_affine affine_carrying(const sinew_affine *linear, sinew_vec3 from,
                                           sinew_vec3 to)
{
    return affine_from_columns(affine_column(linear, 0), affine_column(linear, 1),
                               affine_column(linear, 2),
                               vec3_sub(to, affine_direction(linear, from)));
}

#endif
