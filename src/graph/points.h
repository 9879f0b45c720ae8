/* The joints and the points that nodes name. */
#ifndef SINEW_GRAPH_POINTS_H
#define SINEW_GRAPH_POINTS_H

#include "graph/build.h"

/* A sinew_point, looked up. */
typedef struct landmark {
    uint32_t joint; /* or SINEW_NONE */
    operand x, y, z;
} landmark;

/* A `name` of NULL is an error if `needed`, and otherwise SINEW_NONE. */
bool sinew_build_joint(const builder *b, const char *path, const char *key, const char *name,
                       bool needed, uint32_t *joint);
bool sinew_check_vector(const builder *b, const char *path, const char *key, sinew_vec3 v);
bool sinew_build_point(const builder *b, const char *path, const char *key, const sinew_point *plan,
                       landmark *out);

/* The JSON path of a record of a node's list; NULL on failure. */
const char *sinew_record_path(const builder *b, const node *n, const char *key, size_t index);

/* In model space. */
sinew_vec3 sinew_locate_point(const sinew_runner *r, const landmark *p, const sinew_pose *pose);

#endif
