#include "base/math.h"
#include "scene/resample.h"

/* What each joint and channel moves, in model space. */
typedef struct leverage {
    const sinew_affine *matrices;
    float *reach;      /* from each joint to the furthest thing that it carries */
    float *travel;     /* of the furthest vertex when a channel changes by 1 */
    uint32_t *above;   /* joints on the way to the root */
    uint32_t *below;   /* joints on the longest way down */
    sinew_box of_mesh; /* near enough: each vertex is placed by its heaviest joint */
} leverage;

static float largest_scale(const sinew_affine *matrix)
{
    float largest = 0;
    for (int axis = 0; axis < 3; axis++)
        largest = fmaxf(largest, vec3_length(affine_column(matrix, axis)));
    return largest;
}

static void include_point(leverage *l, uint32_t joint, sinew_vec3 local, bool in_bounds)
{
    const sinew_affine *matrix = &l->matrices[joint];
    l->reach[joint] = fmaxf(l->reach[joint], vec3_length(affine_direction(matrix, local)));
    if (in_bounds)
        l->of_mesh = box_include(l->of_mesh, affine_point(matrix, local));
}

static void include_vertices(leverage *l, const sinew_geometry *mesh, const sinew_skin *skin,
                             uint32_t joint)
{
    size_t count = skin ? mesh->influences_per_vertex : 0;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        sinew_vec3 position = mesh->positions[vertex];
        size_t i = 0;
        for (; i < count && mesh->influences[vertex * count + i].weight > 0; i++) {
            uint32_t slot = mesh->influences[vertex * count + i].joint;
            include_point(l, skin->joints[slot], affine_point(&skin->inverse_binds[slot], position),
                          i == 0);
        }
        if (i == 0)
            include_point(l, joint, position, true);
    }
}

static void include_part(leverage *l, const sinew_scene *scene, const sinew_part *part)
{
    const sinew_geometry *mesh = &scene->meshes.items[part->mesh].geometry;
    const sinew_skin *skin = sinew_scene_skin(scene, part->skin);
    include_vertices(l, mesh, skin, part->joint);

    sinew_affine to_model = l->matrices[part->joint];
    if (skin)
        to_model = sinew_affine_mul(&l->matrices[skin->joints[0]], &skin->inverse_binds[0]);
    float scale = largest_scale(&to_model);
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        const sinew_morph *morph = &mesh->morphs[i];
        float *travel = &l->travel[part->first_channel + i];
        for (uint32_t k = 0; morph->positions && k < morph->count; k++)
            *travel = fmaxf(*travel, scale * vec3_length(morph->positions[k]));
    }
}

/* Passes reach up the hierarchy, counts chain lengths, and returns the model's size. */
static float include_joints(leverage *l, const sinew_scene *scene)
{
    sinew_box of_joints = BOX_EMPTY;
    for (size_t joint = 0; joint < scene->joints.count; joint++) {
        uint32_t parent = scene->joints.items[joint].parent;
        l->above[joint] = parent == SINEW_NONE ? 0 : l->above[parent] + 1;
        of_joints = box_include(of_joints, affine_column(&l->matrices[joint], 3));
    }
    for (size_t joint = scene->joints.count; joint-- > 0;) {
        uint32_t parent = scene->joints.items[joint].parent;
        if (parent == SINEW_NONE)
            continue;
        float link = vec3_distance(affine_column(&l->matrices[joint], 3),
                                   affine_column(&l->matrices[parent], 3));
        l->reach[parent] = fmaxf(l->reach[parent], link + l->reach[joint]);
        l->below[parent] = SINEW_MAX(l->below[parent], l->below[joint] + 1);
    }
    float size = box_diagonal(box_is_empty(l->of_mesh) ? of_joints : l->of_mesh);
    return size > 0 ? size : 1;
}

static float or_one(float scale)
{
    return scale > 0 ? scale : 1;
}

bool sinew_find_tolerances_within(sinew_arena *arena, const sinew_scene *scene, sinew_budget budget,
                                  tolerances *found)
{
    size_t joint_count = scene->joints.count;
    leverage l = {
        .matrices = sinew_scene_rest_matrices(arena, scene),
        .reach = SINEW_NEW(arena, float, joint_count),
        .travel = SINEW_NEW(arena, float, scene->channels.count),
        .above = SINEW_NEW(arena, uint32_t, joint_count),
        .below = SINEW_NEW(arena, uint32_t, joint_count),
        .of_mesh = BOX_EMPTY,
    };
    float *of_joints = SINEW_NEW(arena, float, 3 * joint_count);
    float *of_channels = SINEW_NEW(arena, float, scene->channels.count);
    if (!l.matrices || !l.reach || !l.travel || !l.above || !l.below || !of_joints || !of_channels)
        return false;
    for (size_t i = 0; i < scene->parts.count; i++)
        include_part(&l, scene, &scene->parts.items[i]);
    float size = include_joints(&l, scene);
    float share = budget.of_size ? budget.amount : budget.amount / size;

    for (size_t i = 0; i < joint_count; i++) {
        const sinew_joint *joint = &scene->joints.items[i];
        /* A joint's three properties share its part of the budget. */
        float length = share * size / (float)(l.above[i] + 1 + l.below[i]) / 3;
        float angle = length / fmaxf(l.reach[i], STAND_IN_REACH * size);
        float outer = joint->parent == SINEW_NONE ? 1 : largest_scale(&l.matrices[joint->parent]);
        sinew_vec3 own = joint->rest.scale;
        of_joints[3 * i + SINEW_TRANSLATION] = length / or_one(outer);
        of_joints[3 * i + SINEW_ROTATION] = angle;
        of_joints[3 * i + SINEW_SCALE] =
            angle * or_one(fminf(fabsf(own.x), fminf(fabsf(own.y), fabsf(own.z))));
    }
    /* Targets overlap, so each gets a quarter; a channel that moves nothing is held to `share`. */
    for (size_t i = 0; i < scene->channels.count; i++)
        of_channels[i] = l.travel[i] > 0 ? fminf(share * size / 4 / l.travel[i], 1e-3f) : share;
    for (size_t i = 0; i < joint_count; i++)
        l.reach[i] /= size;
    *found = (tolerances){of_joints, of_channels, l.reach};
    return true;
}

bool sinew_find_tolerances(sinew_arena *arena, const sinew_scene *scene, float share,
                           tolerances *found)
{
    return sinew_find_tolerances_within(arena, scene, (sinew_budget){share, true}, found);
}
