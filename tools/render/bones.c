/* Bones and joints are octahedra. Each corner is given in the space of the joint that it follows,
 * so the skin needs no inverse binds, and a bone reaches its child however that moves. */
#include "bones.h"

#include "vectors.h"

#include <stdlib.h>

enum { CORNERS = 6, INDICES = 24, SHAPES_PER_JOINT = 2 };

typedef struct bone_mesh {
    const sinew_skeleton *skeleton;
    bool has_bones; /* otherwise every joint is shown */
    sinew_vec3 *positions;
    sinew_vec4 *colors;
    sinew_influence *influences;
    uint32_t *indices;
    uint32_t shape_count;
} bone_mesh;

typedef struct octahedron {
    uint32_t joint, tip_joint;
    sinew_vec3 base, waist, tip;
    sinew_vec3 axis;
    float radius;
    sinew_vec4 color;
} octahedron;

static void add_shape(bone_mesh *m, const octahedron *o)
{
    static const uint8_t faces[INDICES] = {0, 3, 2, 0, 4, 3, 0, 5, 4, 0, 2, 5,
                                           1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2};
    sinew_vec3 aside = fabsf(o->axis.z) < 0.7f ? (sinew_vec3){0, 0, 1} : (sinew_vec3){1, 0, 0};
    sinew_vec3 u = scaled(unit(cross(o->axis, aside)), o->radius), v = cross(o->axis, u);
    sinew_vec3 corners[CORNERS] = {o->base,
                                   o->tip,
                                   sum(o->waist, u),
                                   sum(o->waist, v),
                                   difference(o->waist, u),
                                   difference(o->waist, v)};
    uint32_t first = m->shape_count * CORNERS;
    for (uint32_t i = 0; i < CORNERS; i++) {
        m->positions[first + i] = corners[i];
        m->colors[first + i] = o->color;
        m->influences[first + i] = (sinew_influence){i == 1 ? o->tip_joint : o->joint, 1};
    }
    for (uint32_t i = 0; i < INDICES; i++)
        m->indices[m->shape_count * INDICES + i] = first + faces[i];
    m->shape_count++;
}

static bool is_shown(const bone_mesh *m, uint32_t joint)
{
    return joint != SINEW_NONE &&
           (!m->has_bones || sinew_skeleton_joint(m->skeleton, joint)->kind != SINEW_JOINT_PLAIN);
}

/* Of the bone that ends at the joint; 0 if there is none. */
static float bone_length(const bone_mesh *m, uint32_t index)
{
    const sinew_joint *joint = sinew_skeleton_joint(m->skeleton, index);
    return is_shown(m, index) && is_shown(m, joint->parent) ? length(joint->rest.translation) : 0;
}

static float mean_bone_length(const bone_mesh *m, uint32_t joint_count)
{
    float total = 0, count = 0;
    for (uint32_t i = 0; i < joint_count; i++) {
        total += bone_length(m, i);
        count += bone_length(m, i) > 0 ? 1.0f : 0.0f;
    }
    return count > 0 ? total / count : 1;
}

static void add_joint(bone_mesh *m, uint32_t index, float mean)
{
    const sinew_joint *joint = sinew_skeleton_joint(m->skeleton, index);
    float own = bone_length(m, index);
    float radius = own > 0 ? fminf(0.16f * sqrtf(own * mean), 0.25f * own) : 0.12f * mean;
    if (own > 0)
        add_shape(m, &(octahedron){joint->parent, index,
                                   .waist = scaled(joint->rest.translation, 0.2f),
                                   .axis = scaled(joint->rest.translation, 1 / own),
                                   .radius = radius, .color = {0.07f, 0.2f, 0.45f, 1}});
    radius *= 0.7f;
    add_shape(m,
              &(octahedron){index, index, .base = {0, -radius, 0}, .tip = {0, radius, 0},
                            .axis = {0, 1, 0}, .radius = radius, .color = {0.9f, 0.3f, 0.05f, 1}});
}

static bool add_part(sinew_scene *scene, const bone_mesh *m, const sinew_skin *skin)
{
    sinew_geometry geometry = sinew_geometry_defaults();
    geometry.name = "bones";
    geometry.vertex_count = m->shape_count * CORNERS;
    geometry.positions = m->positions;
    geometry.colors = m->colors;
    geometry.index_count = m->shape_count * INDICES;
    geometry.indices = m->indices;
    geometry.influences_per_vertex = 1;
    geometry.influences = m->influences;
    sinew_part part = sinew_part_defaults();
    part.mesh = sinew_scene_add_mesh(scene, &geometry);
    part.skin = part.mesh == SINEW_NONE ? SINEW_NONE : sinew_scene_add_skin(scene, skin);
    return part.skin != SINEW_NONE && sinew_scene_add_part(scene, &part) != SINEW_NONE;
}

/* Influences count the model's joints, which the skin turns into the scene's. */
static bool add_bones(sinew_scene *scene, const sinew_model *model)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    const uint32_t *joints = sinew_model_describe(model)->source_joints;
    uint32_t count = sinew_skeleton_joint_count(skeleton);
    size_t shapes = (size_t)count * SHAPES_PER_JOINT + 1;
    bone_mesh m = {
        .skeleton = skeleton,
        .positions = calloc(shapes, CORNERS * sizeof *m.positions),
        .colors = calloc(shapes, CORNERS * sizeof *m.colors),
        .influences = calloc(shapes, CORNERS * sizeof *m.influences),
        .indices = calloc(shapes, INDICES * sizeof *m.indices),
    };
    bool ok = m.positions && m.colors && m.influences && m.indices;
    for (uint32_t i = 0; ok && i < count; i++)
        m.has_bones |= sinew_skeleton_joint(skeleton, i)->kind == SINEW_JOINT_BONE;
    float mean = mean_bone_length(&m, count);
    for (uint32_t i = 0; ok && i < count; i++)
        if (is_shown(&m, i))
            add_joint(&m, i, mean);
    ok = ok && add_part(scene, &m, &(sinew_skin){sizeof(sinew_skin), "bones", count, joints, NULL});
    free(m.indices);
    free(m.influences);
    free(m.colors);
    free(m.positions);
    return ok;
}

sinew_model *bones_create(sinew_context *context, const sinew_model *model)
{
    sinew_scene *scene = sinew_model_to_scene(context, model);
    sinew_model *bones =
        scene && add_bones(scene, model) ? sinew_scene_compile(context, scene) : NULL;
    sinew_scene_destroy(scene);
    return bones;
}
