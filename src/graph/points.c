#include "graph/points.h"

#include "rig/joints.h"

/* Of a coordinate, either way, so that its square is finite. */
#define FURTHEST 1e12f

bool sinew_build_joint(const builder *b, const char *path, const char *key, const char *name,
                       bool needed, uint32_t *joint)
{
    *joint = SINEW_NONE;
    return (!name && !needed) || sinew_look_up(b->context, b->joints, "joint", name, joint) ||
           BLAME_AT(b, path, key);
}

bool sinew_check_vector(const builder *b, const char *path, const char *key, sinew_vec3 v)
{
    return vec3_length(v) <= FURTHEST || FAIL_AT(b, path, key, "it is NaN, or too long");
}

bool sinew_build_point(const builder *b, const char *path, const char *key, const sinew_point *plan,
                       landmark *out)
{
    return sinew_build_joint(b, path, key, plan->joint, false, &out->joint) &&
           sinew_build_bounded(b, path, key, plan->x, -FURTHEST, FURTHEST, &out->x) &&
           sinew_build_bounded(b, path, key, plan->y, -FURTHEST, FURTHEST, &out->y) &&
           sinew_build_bounded(b, path, key, plan->z, -FURTHEST, FURTHEST, &out->z);
}

const char *sinew_record_path(const builder *b, const node *n, const char *key, size_t index)
{
    return sinew_arena_format(b->scratch, "%s.%s[%zu]", n->path, key, index);
}

static float coordinate(const sinew_runner *r, operand value)
{
    return float_clamp(operand_value(r, value), -FURTHEST, FURTHEST);
}

sinew_vec3 sinew_locate_point(const sinew_runner *r, const landmark *p, const sinew_pose *pose)
{
    return find_point(pose, p->joint,
                      (sinew_vec3){coordinate(r, p->x), coordinate(r, p->y), coordinate(r, p->z)});
}
