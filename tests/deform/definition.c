#include "definition.h"

#include "base/sort.h"
#include "support/arm.h"

void *filled_memory(size_t bytes, int value)
{
    return memset(malloc(bytes), value, bytes);
}

sinew_vec3 random_vector(uint64_t *seed, float size)
{
    float x = random_between(seed, -size, size), y = random_between(seed, -size, size);
    return (sinew_vec3){x, y, random_between(seed, -size, size)};
}

static sinew_vec3 *random_vectors(test_bed *bed, uint64_t *seed, uint32_t count, float size)
{
    sinew_vec3 *vectors = SINEW_NEW(bed->arena, sinew_vec3, count);
    for (uint32_t i = 0; i < count; i++)
        vectors[i] = random_vector(seed, size);
    return vectors;
}

/* Each target moves a random few of a range of vertices, and some leave out normals or tangents. */
static sinew_morph *random_morphs(test_bed *bed, uint64_t *seed, uint32_t vertex_count)
{
    sinew_morph *morphs = SINEW_NEW(bed->arena, sinew_morph, MORPHS);
    for (uint32_t m = 0; m < MORPHS; m++) {
        uint32_t *vertices = SINEW_NEW(bed->arena, uint32_t, vertex_count), count = 0;
        for (uint32_t v = m ? random_below(seed, vertex_count) : 0; v < vertex_count;
             v += 1 + random_below(seed, 1 + m * m % 100))
            vertices[count++] = v;
        morphs[m] = (sinew_morph){"",
                                  count,
                                  vertices,
                                  random_vectors(bed, seed, count, 0.3f),
                                  m % 2 ? random_vectors(bed, seed, count, 0.1f) : NULL,
                                  m % 3 ? random_vectors(bed, seed, count, 0.1f) : NULL};
    }
    return morphs;
}

static sinew_influence *random_influences(test_bed *bed, uint64_t *seed, uint32_t vertex_count,
                                          uint32_t joint_count)
{
    sinew_influence *influences =
        SINEW_NEW(bed->arena, sinew_influence, (size_t)vertex_count * MOST_INFLUENCES);
    for (size_t v = 0; v < vertex_count; v++) {
        /* Mostly neighbours, which fill whole blocks; sometimes many, or none. */
        uint32_t first = random_below(seed, joint_count),
                 count =
                     v % 5 ? 1 + random_below(seed, 3) : random_below(seed, MOST_INFLUENCES + 1);
        for (uint32_t i = 0; i < count; i++)
            influences[v * MOST_INFLUENCES + i] = (sinew_influence){
                v % 5 ? (first + i) % joint_count : random_below(seed, joint_count),
                random_between(seed, 0.1f, 1)};
    }
    return influences;
}

sinew_scene *random_scene(test_bed *bed, uint32_t vertex_count, uint32_t joint_count,
                          sinew_layout attributes)
{
    uint64_t seed = vertex_count;
    sinew_scene *scene = sinew_scene_create(bed->context);
    uint32_t *joints = SINEW_NEW(bed->arena, uint32_t, joint_count);
    for (uint32_t i = 0; i < joint_count; i++)
        joints[i] = add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0});
    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = joint_count;
    skin.joints = joints;

    sinew_vec4 *tangents = SINEW_NEW(bed->arena, sinew_vec4, vertex_count);
    float *shares = SINEW_NEW(bed->arena, float, vertex_count);
    for (uint32_t v = 0; v < vertex_count; v++) {
        shares[v] = (float)random_below(&seed, 256) / 255;
        sinew_vec3 direction = random_vector(&seed, 1);
        tangents[v] = (sinew_vec4){direction.x, direction.y, direction.z, v % 2 ? 1 : -1};
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.topology = SINEW_POINTS;
    mesh.vertex_count = vertex_count;
    mesh.positions = random_vectors(bed, &seed, vertex_count, 1);
    mesh.normals =
        attributes >= SINEW_LAYOUT_NORMAL ? random_vectors(bed, &seed, vertex_count, 1) : NULL;
    mesh.tangents = attributes >= SINEW_LAYOUT_TANGENT ? tangents : NULL;
    mesh.influences_per_vertex = MOST_INFLUENCES;
    mesh.influences = random_influences(bed, &seed, vertex_count, joint_count);
    mesh.skinning = SINEW_SKINNING_MIXED;
    mesh.dual_quaternion_shares = shares;
    mesh.morph_count = MORPHS;
    mesh.morphs = random_morphs(bed, &seed, vertex_count);
    add_placed_mesh(bed, scene, &mesh, 0, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
    return scene;
}

static sinew_affine rigid(sinew_quat rotation, sinew_vec3 translation)
{
    return sinew_affine_from_transform(&(sinew_transform){translation, rotation, {1, 1, 1}});
}

static sinew_affine random_stretch(uint64_t *seed, pose_kind kind)
{
    float size = random_between(seed, 0.7f, 1.5f);
    sinew_transform parts = {{0}, random_rotation(seed), {size, size, size}};
    if (kind == POSE_STRETCHED || kind == POSE_MIRRORED)
        parts.scale = (sinew_vec3){size, 1.2f, 0.8f};
    sinew_affine there = rigid(quat_conjugate(parts.rotation), (sinew_vec3){0});
    sinew_affine back = sinew_affine_from_transform(&parts);
    sinew_affine stretch = sinew_affine_mul(&back, &there);
    for (int row = 0; kind == POSE_MIRRORED && row < 3; row++)
        stretch.m[row][0] *= -1;
    return stretch;
}

/* Turns are about one that they share, so that quaternions of either sign meet. */
known_pose random_pose(test_bed *bed, uint64_t *seed, uint32_t count, pose_kind kind)
{
    known_pose pose = {count, SINEW_NEW(bed->arena, sinew_affine, count),
                       SINEW_NEW(bed->arena, sinew_affine, count),
                       SINEW_NEW(bed->arena, sinew_quat, count)};
    sinew_quat shared = random_rotation(seed);
    for (uint32_t i = 0; i < count; i++) {
        sinew_quat own = sinew_quat_from_axis(vec3_normalize(random_vector(seed, 1)), 0.6);
        pose.rotations[i] = kind == POSE_WILD ? random_rotation(seed) : quat_mul(shared, own);
        pose.stretches[i] = random_stretch(seed, kind);
        sinew_affine motion = rigid(pose.rotations[i], random_vector(seed, 1));
        pose.palette[i] = sinew_affine_mul(&motion, &pose.stretches[i]);
    }
    return pose;
}

const float *random_weights(test_bed *bed, uint64_t *seed, uint32_t one_in)
{
    float *weights = SINEW_NEW(bed->arena, float, MORPHS);
    for (uint32_t i = 0; i < MORPHS; i++)
        weights[i] =
            random_below(seed, one_in) ? 0 : random_between(seed, -0.3f, 0.3f) * (float)one_in;
    return weights;
}

static posed_vertex morph_vertex(const sinew_geometry *mesh, const float *weights, uint32_t v)
{
    sinew_vec4 t = mesh->tangents ? mesh->tangents[v] : (sinew_vec4){0};
    sinew_vec3 sums[3] = {
        mesh->positions[v], mesh->normals ? mesh->normals[v] : (sinew_vec3){0}, {t.x, t.y, t.z}};
    for (uint32_t m = 0; weights && m < mesh->morph_count; m++) {
        const sinew_morph *morph = &mesh->morphs[m];
        const sinew_vec3 *deltas[3] = {morph->positions, morph->normals, morph->tangents};
        const uint32_t *entry =
            bsearch(&v, morph->vertices, morph->count, sizeof v, compare_indices);
        for (int kind = 0; entry && kind < 3; kind++)
            if (deltas[kind])
                sums[kind] = vec3_add(
                    sums[kind], vec3_scale(deltas[kind][entry - morph->vertices], weights[m]));
    }
    return (posed_vertex){sums[0], sums[1], {sums[2].x, sums[2].y, sums[2].z, t.w}};
}

const posed_vertex *morph_by_definition(test_bed *bed, const sinew_geometry *mesh,
                                        const float *weights)
{
    posed_vertex *morphed = SINEW_NEW(bed->arena, posed_vertex, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        morphed[v] = morph_vertex(mesh, weights, v);
    return morphed;
}

static sinew_affine add_times(sinew_affine sum, const sinew_affine *term, float weight)
{
    for (int k = 0; k < 12; k++)
        sum.m[k / 4][k % 4] += weight * term->m[k / 4][k % 4];
    return sum;
}

/* From the parts that the pose was made of, with no splitting. The heaviest influence is first. */
static sinew_affine blend_dual(const known_pose *pose, const sinew_influence *influences,
                               uint32_t count)
{
    sinew_quat real = {0}, moved = {0};
    sinew_affine stretch = {{{0}}};
    for (const sinew_influence *own = influences; own < influences + count; own++) {
        sinew_quat q = pose->rotations[own->joint];
        sinew_vec3 t = affine_column(&pose->palette[own->joint], 3);
        q = quat_scale(q, copysignf(own->weight, quat_dot(q, pose->rotations[influences->joint])));
        real = quat_add(real, q);
        moved = quat_add(moved, quat_mul((sinew_quat){t.x, t.y, t.z, 0}, q));
        stretch = add_times(stretch, &pose->stretches[own->joint], own->weight);
    }
    sinew_quat t = quat_scale(quat_mul(moved, quat_conjugate(real)), 1 / quat_dot(real, real));
    sinew_affine motion = rigid(quat_normalize(real), (sinew_vec3){t.x, t.y, t.z});
    return sinew_affine_mul(&motion, &stretch);
}

posed_vertex skin_by_definition(const known_pose *pose, const sinew_influence *influences,
                                uint32_t count, float share, posed_vertex in,
                                const sinew_deform_options *options)
{
    if (options->skinning == SINEW_SKINNING_LINEAR ||
        options->skinning == SINEW_SKINNING_DUAL_QUATERNION)
        share = options->skinning == SINEW_SKINNING_LINEAR ? 0 : 1;
    sinew_affine dual = blend_dual(pose, influences, count), inverse;
    sinew_affine m = add_times((sinew_affine){{{0}}}, &dual, share);
    for (uint32_t i = 0; i < count; i++)
        m = add_times(m, &pose->palette[influences[i].joint], (1 - share) * influences[i].weight);

    sinew_vec3 normal = affine_direction(&m, in.normal);
    sinew_vec3 tangent =
        affine_direction(&m, (sinew_vec3){in.tangent.x, in.tangent.y, in.tangent.z});
    if (options->normals == SINEW_NORMALS_EXACT) { /* by the inverse transpose */
        assert_true(sinew_affine_invert(&m, &inverse));
        normal = (sinew_vec3){vec3_dot(affine_column(&inverse, 0), in.normal),
                              vec3_dot(affine_column(&inverse, 1), in.normal),
                              vec3_dot(affine_column(&inverse, 2), in.normal)};
        in.tangent.w *= affine_determinant(&m) < 0 ? -1 : 1;
    }
    if (options->orthogonal_tangents)
        tangent = vec3_cross(vec3_cross(vec3_normalize(normal), tangent), vec3_normalize(normal));
    if (options->normals != SINEW_NORMALS_FAST) {
        normal = vec3_normalize(normal);
        tangent = vec3_normalize(tangent);
    }
    return (posed_vertex){
        affine_point(&m, in.position), normal, {tangent.x, tangent.y, tangent.z, in.tangent.w}};
}

void assert_vertex_near(const float *got, posed_vertex want, sinew_layout layout)
{
    float floats[SINEW_LAYOUT_TANGENT];
    memcpy(floats, &want, sizeof floats);
    /* A tangent that lay near its normal has lost digits. */
    for (size_t k = 0; k < (size_t)layout; k++)
        assert_near(got[k], floats[k], k < SINEW_LAYOUT_NORMAL ? 2e-5 : 2e-4);
}
