/* The skins of a mesh, merged into one: each cluster is a joint with its weights. */
#include "base/math.h"
#include "formats/fbx/reader.h"
#include "io/counted.h"

typedef struct skin_reader {
    fbx_reader *r;
    sinew_arena *arena;
    fbx_mesh *mesh;
    SINEW_LIST(point_influence) influences;
    /* For each point: the sum of its weights, and of those that go by dual quaternions. */
    float *sums, *dual_sums;
    float *shares; /* of dual quaternions for each point, in the skin being read */
} skin_reader;

/* Indices and a number for each, of which those that name no point are gone. */
static bool read_pairs(const skin_reader *s, const fbx_record *record, const char *name,
                       fbx_numbers *points, fbx_numbers *values)
{
    if (!sinew_fbx_numbers(s->arena, record, "Indexes", FBX_INTS, points) ||
        !sinew_fbx_numbers(s->arena, record, name, FBX_FLOATS, values))
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < points->count && i < values->count; i++) {
        if ((uint32_t)points->ints[i] >= s->mesh->polygons.point_count)
            continue;
        points->ints[kept] = points->ints[i];
        values->floats[kept++] = values->floats[i];
    }
    s->r->tally.stray_points += values->count - kept;
    points->count = values->count = kept;
    return true;
}

static const fbx_node *joint_of(const fbx_object *cluster)
{
    for (const fbx_link *link = cluster->sources; link; link = link->next)
        if (link->object->node)
            return link->object->node;
    return NULL;
}

/* `Transform` is stored as that already. A cluster without one is bound in the stored pose. */
static bool read_inverse_bind(const skin_reader *s, const fbx_object *cluster, uint32_t joint,
                              sinew_affine *inverse_bind)
{
    fbx_reader *r = s->r;
    fbx_numbers matrix;
    if (!sinew_fbx_numbers(s->arena, cluster->record, "Transform", FBX_FLOATS, &matrix))
        return false;
    if (matrix.count == 16) {
        *inverse_bind = affine_from_column_major(matrix.floats);
        return true;
    }
    if (matrix.count > 0)
        return sinew_fail(r->context, "its Transform has %u %s, not 16",
                          COUNTED(matrix.count, "number", "numbers"));
    if (!r->rest_matrices)
        r->rest_matrices = sinew_scene_rest_matrices(r->scratch, r->scene);
    if (!r->rest_matrices)
        return false;
    sinew_affine to_joint;
    if (!sinew_affine_invert(&r->rest_matrices[joint], &to_joint))
        return sinew_fail(r->context, "it has no Transform, and its joint has no size");
    *inverse_bind = sinew_affine_mul(&to_joint, &r->rest_matrices[s->mesh->model->node->joint]);
    r->tally.unbound_clusters++;
    return true;
}

static bool read_cluster(skin_reader *s, const fbx_object *cluster)
{
    fbx_numbers points, weights;
    if (!read_pairs(s, cluster->record, "Weights", &points, &weights))
        return false;
    const fbx_node *node = joint_of(cluster);
    if (!node || (points.count == 0 && !fbx_child(cluster->record, "Transform"))) {
        s->r->tally.loose_clusters += points.count > 0;
        return true;
    }
    sinew_affine inverse_bind;
    if (!read_inverse_bind(s, cluster, node->joint, &inverse_bind) ||
        !SINEW_RESERVE(s->arena, &s->influences, points.count))
        return false;
    uint32_t slot = (uint32_t)s->mesh->skin_joints.count;
    for (uint32_t i = 0; i < points.count; i++) {
        uint32_t point = (uint32_t)points.ints[i];
        float weight = weights.floats[i];
        s->influences.items[s->influences.count++] = (point_influence){point, {slot, weight}};
        s->sums[point] += fmaxf(weight, 0);
        s->dual_sums[point] += fmaxf(weight, 0) * s->shares[point];
    }
    return SINEW_PUSH(s->arena, &s->mesh->skin_joints, node->joint) &&
           SINEW_PUSH(s->arena, &s->mesh->inverse_binds, inverse_bind);
}

static bool read_skin(skin_reader *s, const fbx_object *skin)
{
    const char *type = fbx_child_text(skin->record, "SkinningType");
    float share = fbx_same(type, "DualQuaternion") ? 1 : 0;
    for (uint32_t point = 0; point < s->mesh->polygons.point_count; point++)
        s->shares[point] = share;
    fbx_numbers points = {0}, shares = {0};
    if (fbx_same(type, "Blend") && !read_pairs(s, skin->record, "BlendWeights", &points, &shares))
        return false;
    for (uint32_t i = 0; i < points.count; i++)
        s->shares[points.ints[i]] = shares.floats[i];

    FBX_EACH_LINK (link, skin->sources, FBX_CLUSTER)
        if (!read_cluster(s, link->object))
            return sinew_blame(s->r->context, "cluster \"%s\"", link->object->name);
    return true;
}

/* FBX divides weights by their sum, so doing that is no repair. */
static void finish(const skin_reader *s)
{
    polygon_mesh *polygons = &s->mesh->polygons;
    for (size_t i = 0; i < s->influences.count; i++) {
        point_influence *each = &s->influences.items[i];
        if (s->sums[each->point] > 0)
            each->influence.weight /= s->sums[each->point];
    }
    bool linear = true, dual = true;
    for (uint32_t point = 0; point < polygons->point_count; point++) {
        if (!(s->sums[point] > 0))
            continue;
        s->dual_sums[point] /= s->sums[point];
        linear &= s->dual_sums[point] == 0;
        dual &= s->dual_sums[point] == 1;
    }
    polygons->influence_count = s->influences.count;
    polygons->influences = s->influences.items;
    polygons->skinning = linear ? SINEW_SKINNING_LINEAR
                         : dual ? SINEW_SKINNING_DUAL_QUATERNION
                                : SINEW_SKINNING_MIXED;
    polygons->dual_quaternion_shares = linear || dual ? NULL : s->dual_sums;
}

bool sinew_fbx_read_skins(fbx_reader *r, sinew_arena *arena, fbx_mesh *mesh)
{
    const fbx_link *first = fbx_find_link(mesh->object->sources, FBX_SKIN);
    if (!first)
        return true;
    size_t count = mesh->polygons.point_count;
    skin_reader s = {r,
                     arena,
                     mesh,
                     .sums = SINEW_NEW(arena, float, count),
                     .dual_sums = SINEW_NEW(arena, float, count),
                     .shares = SINEW_NEW(arena, float, count)};
    if (!s.sums || !s.dual_sums || !s.shares)
        return false;
    FBX_EACH_LINK (link, first, FBX_SKIN)
        if (!read_skin(&s, link->object))
            return false;
    finish(&s);
    return true;
}
