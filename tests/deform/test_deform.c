#include "support/arm.h"
#include "support/kernels.h"

enum { JOINTS = 12, MORPHS = 11, MOST_INFLUENCES = 9 };

static sinew_vec3 random_vector(uint64_t *seed, float size)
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
             v += 1 + random_below(seed, 1 + m * m))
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

static sinew_influence *random_influences(test_bed *bed, uint64_t *seed, uint32_t vertex_count)
{
    sinew_influence *influences =
        SINEW_NEW(bed->arena, sinew_influence, (size_t)vertex_count * MOST_INFLUENCES);
    for (size_t v = 0; v < vertex_count; v++) {
        /* Mostly neighbours, which fill whole blocks; sometimes many, or none. */
        uint32_t first = random_below(seed, JOINTS),
                 count =
                     v % 5 ? 1 + random_below(seed, 3) : random_below(seed, MOST_INFLUENCES + 1);
        for (uint32_t i = 0; i < count; i++)
            influences[v * MOST_INFLUENCES + i] =
                (sinew_influence){v % 5 ? (first + i) % JOINTS : random_below(seed, JOINTS),
                                  random_between(seed, 0.1f, 1)};
    }
    return influences;
}

static sinew_scene *random_scene(test_bed *bed, uint32_t vertex_count, sinew_layout attributes)
{
    uint64_t seed = vertex_count;
    sinew_scene *scene = sinew_scene_create(bed->context);
    uint32_t joints[JOINTS];
    for (uint32_t i = 0; i < JOINTS; i++)
        joints[i] = add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0});
    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = JOINTS;
    skin.joints = joints;

    sinew_vec4 *tangents = SINEW_NEW(bed->arena, sinew_vec4, vertex_count);
    for (uint32_t v = 0; v < vertex_count; v++) {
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
    mesh.influences = random_influences(bed, &seed, vertex_count);
    mesh.morph_count = MORPHS;
    mesh.morphs = random_morphs(bed, &seed, vertex_count);
    add_placed_mesh(bed, scene, &mesh, 0, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
    return scene;
}

/* The definition, from the scene's own arrays. */
typedef struct definition {
    const sinew_geometry *mesh;
    const sinew_affine *palette;
    uint32_t last_matrix; /* which a vertex with no weight follows */
    const float *weights;
} definition;

static posed_vertex morph_by_definition(const definition *d, uint32_t v)
{
    const sinew_geometry *mesh = d->mesh;
    sinew_vec4 t = mesh->tangents ? mesh->tangents[v] : (sinew_vec4){0};
    sinew_vec3 sums[3] = {
        mesh->positions[v], mesh->normals ? mesh->normals[v] : (sinew_vec3){0}, {t.x, t.y, t.z}};
    for (uint32_t m = 0; d->weights && m < mesh->morph_count; m++) {
        const sinew_morph *morph = &mesh->morphs[m];
        const sinew_vec3 *deltas[3] = {morph->positions, morph->normals, morph->tangents};
        for (uint32_t i = 0; i < morph->count; i++)
            for (int kind = 0; morph->vertices[i] == v && kind < 3; kind++)
                if (deltas[kind])
                    sums[kind] = vec3_add(sums[kind], vec3_scale(deltas[kind][i], d->weights[m]));
    }
    return (posed_vertex){sums[0], sums[1], {sums[2].x, sums[2].y, sums[2].z, t.w}};
}

static posed_vertex skin_by_definition(const definition *d, uint32_t v, posed_vertex in,
                                       sinew_normals normals)
{
    uint32_t count = d->mesh->influences_per_vertex;
    const sinew_influence *own = count ? d->mesh->influences + (size_t)v * count : NULL;
    sinew_affine m = own && own->weight > 0 ? (sinew_affine){{{0}}} : d->palette[d->last_matrix],
                 inverse;
    for (uint32_t i = 0; i < count; i++)
        for (int k = 0; k < 12; k++)
            m.m[k / 4][k % 4] += own[i].weight * d->palette[own[i].joint].m[k / 4][k % 4];

    sinew_vec3 normal = affine_direction(&m, in.normal);
    sinew_vec3 tangent =
        affine_direction(&m, (sinew_vec3){in.tangent.x, in.tangent.y, in.tangent.z});
    if (normals == SINEW_NORMALS_EXACT) { /* by the inverse transpose */
        assert_true(sinew_affine_invert(&m, &inverse));
        normal = (sinew_vec3){vec3_dot(affine_column(&inverse, 0), in.normal),
                              vec3_dot(affine_column(&inverse, 1), in.normal),
                              vec3_dot(affine_column(&inverse, 2), in.normal)};
        in.tangent.w *= affine_determinant(&m) < 0 ? -1 : 1;
    }
    if (normals != SINEW_NORMALS_FAST) {
        normal = vec3_normalize(normal);
        tangent = vec3_normalize(tangent);
    }
    return (posed_vertex){
        affine_point(&m, in.position), normal, {tangent.x, tangent.y, tangent.z, in.tangent.w}};
}

static void check_form(test_bed *bed, const definition *d, const sinew_mesh *mesh,
                       const posed_vertex *morphed, uint32_t form)
{
    static const sinew_layout layouts[] = {SINEW_LAYOUT_POSITION, SINEW_LAYOUT_NORMAL,
                                           SINEW_LAYOUT_TANGENT};
    static const size_t offsets[] = {0, 8, 1}; /* in floats: aligned to 64 bytes, to 32, and not */
    const sinew_mesh_info *info = sinew_mesh_describe(mesh);
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = layouts[form % 3];
    options.normals = (sinew_normals)(form / 3 % 3);
    options.orthogonal_tangents = false;
    options.streaming = form / 9 % 2;
    size_t floats = (size_t)info->padded_vertex_count * options.layout;
    float *out = (float *)sinew_arena_new(bed->arena, floats / 8 + 2, 32) + offsets[form / 18];
    for (size_t i = 0; i <= floats; i++)
        out[i] = 42;

    sinew_mesh_deform(mesh, d->palette, d->weights, &options, out);
    assert_near(out[floats], 42, 0);
    for (size_t i = 0; i < info->padded_vertex_count; i++) {
        uint32_t v = info->source_vertices[i];
        posed_vertex vertex = skin_by_definition(d, v, morphed[v], options.normals);
        float want[SINEW_LAYOUT_TANGENT];
        memcpy(want, &vertex, sizeof want);
        for (size_t k = 0; k < (size_t)options.layout; k++)
            assert_near(out[i * options.layout + k], want[k], 2e-5);
    }
}

static void check_against_definition(test_bed *bed, const sinew_scene *scene,
                                     const sinew_model *model)
{
    const sinew_mesh *mesh = sinew_model_mesh(model, 0);
    const float weights[MORPHS] = {0.5f, 0, -1, 0, 0, 2, 0.25f, 0, 1, 0.1f, -0.3f};
    uint64_t seed = 9;
    sinew_affine palette[JOINTS + 1];
    definition d = {sinew_scene_mesh(scene, 0), palette,
                    sinew_mesh_describe(mesh)->matrix_count - 1, NULL};
    posed_vertex *morphed = SINEW_NEW(bed->arena, posed_vertex, d.mesh->vertex_count);
    for (int round = 0; round < 2; round++) {
        /* Turns small enough that no blend is near singular; the second round mirrors and morphs.
         */
        for (int i = 0; i <= JOINTS; i++) {
            sinew_vec3 at = random_vector(&seed, 1), axis = vec3_normalize(random_vector(&seed, 1));
            palette[i] = sinew_affine_from_transform(
                &(sinew_transform){at,
                                   sinew_quat_from_axis(axis, 0.6),
                                   {round ? -1 : 1, random_between(&seed, 0.7f, 1.5f), 1.2f}});
        }
        d.weights = round ? weights : NULL;
        for (uint32_t v = 0; v < d.mesh->vertex_count; v++)
            morphed[v] = morph_by_definition(&d, v);
        for (uint32_t form = 0; form < 3 * 3 * 2 * 3; form++)
            check_form(bed, &d, mesh, morphed, form);
    }
}

TEST(every_kernel_follows_the_definition_in_every_form)
{
    static const struct {
        uint32_t vertices;
        sinew_layout attributes;
    } cases[] = {{1, SINEW_LAYOUT_TANGENT},
                 {8, SINEW_LAYOUT_NORMAL},
                 {23, SINEW_LAYOUT_POSITION},
                 {256, SINEW_LAYOUT_NORMAL},
                 {777, SINEW_LAYOUT_TANGENT}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_scene *scene = random_scene(bed, cases[i].vertices, cases[i].attributes);
        for_each_kernel_set(bed, scene, check_against_definition);
        sinew_scene_destroy(scene);
    }
}

/* Points at (0, 1, 0), one for each pair of weights, between a joint at rest and one twisted about
 * X. */
static sinew_scene *twisted_points(test_bed *bed, const sinew_influence *influences, uint32_t count,
                                   sinew_geometry mesh, sinew_transform twist)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_joint twisted = sinew_joint_defaults();
    twisted.rest = twist;
    sinew_skin skin = sinew_skin_defaults();
    uint32_t joints[2];
    joints[0] = add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0});
    joints[1] = assert_added(bed, sinew_scene_add_joint(scene, &twisted));
    skin.joints = joints;
    skin.joint_count = 2;
    sinew_vec3 *positions = SINEW_NEW(bed->arena, sinew_vec3, count);
    for (uint32_t i = 0; i < count; i++)
        positions[i].y = 1;
    mesh.topology = SINEW_POINTS;
    mesh.vertex_count = count;
    mesh.positions = mesh.normals = positions;
    mesh.influences_per_vertex = 2;
    mesh.influences = influences;
    add_placed_mesh(bed, scene, &mesh, 0, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
    return scene;
}

static void check_copies_are_equal(test_bed *bed, const sinew_scene *scene,
                                   const sinew_model *model)
{
    posed_vertex first = bed_vertex(bed, model, SINEW_NONE, 0, 0, 0);
    for (uint32_t i = 1; i < sinew_scene_mesh(scene, 0)->vertex_count - 1; i++)
        assert_vec3_same(bed_vertex(bed, model, SINEW_NONE, 0, 0, i).position, first.position, 0);
}

TEST(copies_along_a_seam_stay_equal_to_the_bit_in_any_block)
{
    /* Sixteen copies fill blocks of their own, and three share one with a vertex of two joints. */
    sinew_influence influences[20][2] = {[19] = {{0, 0.3f}, {1, 0.7f}}};
    for (int i = 0; i < 19; i++)
        influences[i][0] = (sinew_influence){1, 1};
    sinew_transform twist = {{0.1f, 0.7f, 0.3f},
                             sinew_quat_from_axis((sinew_vec3){0.6f, 0, 0.8f}, 1.1),
                             {1.1f, 1.3f, 1}};
    sinew_scene *scene = twisted_points(bed, (const sinew_influence *)influences, 20,
                                        sinew_geometry_defaults(), twist);
    for_each_kernel_set(bed, scene, check_copies_are_equal);
    sinew_scene_destroy(scene);
}

TEST(dual_quaternions_keep_volume_carry_scale_and_mix_by_share)
{
    const sinew_influence halves[] = {{0, 0.5f}, {1, 0.5f}, {0, 0.5f},
                                      {1, 0.5f}, {0, 0.5f}, {1, 0.5f}};
    const double angle = 170 * SINEW_DEGREE;
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.skinning = SINEW_SKINNING_MIXED;
    mesh.dual_quaternion_shares = (const float[]){1, 0, 0.25f};
    for (int sign = -1; sign <= 1; sign += 2) {
        sinew_transform twist = {
            {2, 0, 0}, sinew_quat_from_axis((sinew_vec3){1, 0, 0}, sign * angle), {3, 3, 3}};
        sinew_model *model = finish_scene(bed, twisted_points(bed, halves, 3, mesh, twist));
        /* Half the turn and half the travel at the mean scale; against the mean of the two places.
         */
        sinew_vec3 dual = {1, (float)(2 * cos(angle / 2)), (float)(2 * sign * sin(angle / 2))};
        sinew_vec3 linear = {1, (float)(0.5 + 1.5 * cos(angle)), (float)(1.5 * sign * sin(angle))};
        assert_vec3_same(bed_vertex(bed, model, SINEW_NONE, 0, 0, 0).position, dual, 1e-5);
        assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 0).normal, 0, dual.y / 2,
                         dual.z / 2, 1e-5);
        assert_vec3_same(bed_vertex(bed, model, SINEW_NONE, 0, 0, 1).position, linear, 1e-5);
        assert_vec3_same(bed_vertex(bed, model, SINEW_NONE, 0, 0, 2).position,
                         vec3_lerp(linear, dual, 0.25f), 1e-5);
        sinew_model_destroy(model);
    }
}

static void check_collapsed(test_bed *bed, const sinew_scene *scene, const sinew_model *model)
{
    posed_vertex vertex = bed_vertex(bed, model, SINEW_NONE, 0, 0, 0);
    assert_vec3_near(vertex.position, 4, 5, 6, 0);
    assert_vec3_near(vertex.normal, 0, 0, 0, 0);
    (void)scene;
}

TEST(a_scale_of_zero_gives_no_nan)
{
    const sinew_influence influences[] = {{1, 1}, {0, 0}, {0, 0.5f}, {1, 0.5f}};
    sinew_geometry mesh = sinew_geometry_defaults();
    for (mesh.skinning = SINEW_SKINNING_LINEAR; mesh.skinning <= SINEW_SKINNING_DUAL_QUATERNION;
         mesh.skinning++) {
        sinew_scene *scene = twisted_points(bed, influences, 2, mesh,
                                            (sinew_transform){{4, 5, 6}, QUAT_IDENTITY, {0, 0, 0}});
        for_each_kernel_set(bed, scene, check_collapsed);
        sinew_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(every_kernel_follows_the_definition_in_every_form),
        BED_TEST(copies_along_a_seam_stay_equal_to_the_bit_in_any_block),
        BED_TEST(dual_quaternions_keep_volume_carry_scale_and_mix_by_share),
        BED_TEST(a_scale_of_zero_gives_no_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
