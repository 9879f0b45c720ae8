#include "definition.h"
#include "support/arm.h"
#include "support/kernels.h"

enum { FORMS = 3 * 3 * 2 * 3 * 2 };

/* A pose and a method, and what the definition makes of them for each kind of normal and tangent.
 * That is slow under an emulator, so each is worked out once. */
typedef struct trial {
    const sinew_geometry *source;
    const sinew_mesh *mesh;
    const known_pose *pose;
    const float *weights;
    const posed_vertex *morphed;
    sinew_skinning skinning;
    posed_vertex *wanted[3][2];
} trial;

static const posed_vertex *wanted_vertices(test_bed *bed, trial *t,
                                           const sinew_deform_options *options)
{
    const sinew_mesh_info *info = sinew_mesh_describe(t->mesh);
    posed_vertex **wanted = &t->wanted[options->normals][options->orthogonal_tangents];
    if (*wanted)
        return *wanted;
    *wanted = SINEW_NEW(bed->arena, posed_vertex, info->padded_vertex_count);
    for (size_t i = 0; i < info->padded_vertex_count; i++) {
        uint32_t v = info->source_vertices[i], count = t->source->influences_per_vertex;
        const sinew_influence *own = count ? t->source->influences + (size_t)v * count : NULL;
        const sinew_influence unweighted = {info->matrix_count - 1, 1};
        (*wanted)[i] =
            own && own->weight > 0
                ? skin_by_definition(t->pose, own, count, t->source->dual_quaternion_shares[v],
                                     t->morphed[v], options)
                : skin_by_definition(t->pose, &unweighted, 1, 0, t->morphed[v], options);
    }
    return *wanted;
}

static void check_form(test_bed *bed, trial *t, uint32_t form)
{
    static const sinew_layout layouts[] = {SINEW_LAYOUT_POSITION, SINEW_LAYOUT_NORMAL,
                                           SINEW_LAYOUT_TANGENT};
    static const size_t offsets[] = {0, 8, 1}; /* in floats: aligned to 64 bytes, to 32, and not */
    const sinew_mesh_info *info = sinew_mesh_describe(t->mesh);
    sinew_deform_options options = sinew_deform_defaults();
    options.skinning = t->skinning;
    options.layout = layouts[form % 3];
    options.normals = (sinew_normals)(form / 3 % 3);
    options.streaming = form / 9 % 2;
    options.orthogonal_tangents = form / 54;
    size_t floats = (size_t)info->padded_vertex_count * options.layout;
    float *memory = sinew_allocate(bed->context, floats + 9, sizeof *memory);
    float *out = memory + offsets[form / 18 % 3];
    for (size_t i = 0; i <= floats; i++)
        out[i] = 42;

    sinew_deform_options no_layout = options;
    no_layout.layout = (sinew_layout)(form % 3 * 4);
    sinew_mesh_deform(t->mesh, t->pose->palette, t->weights, &no_layout, out);
    assert_near(out[0], 42, 0);
    sinew_mesh_deform(t->mesh, t->pose->palette, t->weights, &options, out);
    assert_near(out[floats], 42, 0);
    const posed_vertex *wanted = wanted_vertices(bed, t, &options);
    for (size_t i = 0; i < info->padded_vertex_count; i++)
        assert_vertex_near(out + i * options.layout, wanted[i], options.layout);
    sinew_release(memory);
}

/* Each method meets every form, and each kind of pose. Only dual quaternions take the wild one,
 * where a linear blend may be singular. */
static void check_against_definition(test_bed *bed, const sinew_scene *scene,
                                     const sinew_model *model)
{
    const sinew_mesh *mesh = sinew_model_mesh(model, 0);
    const sinew_geometry *source = sinew_scene_mesh(scene, 0);
    uint64_t seed = 9;
    for (pose_kind kind = 0; kind < POSE_KINDS; kind++) {
        known_pose pose = random_pose(bed, &seed, sinew_mesh_describe(mesh)->matrix_count, kind);
        const float *weights = kind == 0 ? NULL : random_weights(bed, &seed, kind);
        const posed_vertex *morphed = morph_by_definition(bed, source, weights);
        for (sinew_skinning method = SINEW_SKINNING_LINEAR; method <= SINEW_SKINNING_MIXED;
             method++) {
            trial t = {source, mesh, &pose, weights, morphed, method};
            for (uint32_t form = 0; form < FORMS; form++)
                if (kind == POSE_WILD ? method == SINEW_SKINNING_DUAL_QUATERNION && form < 9
                                      : (form + form / 3 + form / 9) % 3 == kind)
                    check_form(bed, &t, form);
        }
    }
}

TEST(every_kernel_follows_the_definition_in_every_form)
{
    static const struct {
        uint32_t vertices, joints;
        sinew_layout attributes;
    } cases[] = {{1, 12, SINEW_LAYOUT_TANGENT},   {8, 12, SINEW_LAYOUT_NORMAL},
                 {23, 12, SINEW_LAYOUT_POSITION}, {256, 12, SINEW_LAYOUT_NORMAL},
                 {200, 601, SINEW_LAYOUT_NORMAL}, {200, 300, SINEW_LAYOUT_POSITION},
                 {777, 12, SINEW_LAYOUT_TANGENT}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_scene *scene =
            random_scene(bed, cases[i].vertices, cases[i].joints, cases[i].attributes);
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
    const sinew_vec3 scales[] = {{1.1f, 1.3f, 1}, {1.1f, 1.1f, 1.1f}};
    sinew_geometry mesh = sinew_geometry_defaults();
    for (uint32_t round = 0; round < 8; round++) {
        sinew_influence influences[20][2] = {[19] = {{0, 0.3f}, {1, 0.7f}}};
        for (int i = 0; i < 19; i++)
            influences[i][0] = (sinew_influence){round % 2, 1};
        sinew_transform twist = {{0.1f, 0.7f, 0.3f},
                                 sinew_quat_from_axis((sinew_vec3){0.6f, 0, 0.8f}, 1.1),
                                 scales[round / 2 % 2]};
        mesh.skinning = round / 4 ? SINEW_SKINNING_DUAL_QUATERNION : SINEW_SKINNING_LINEAR;
        sinew_scene *scene =
            twisted_points(bed, (const sinew_influence *)influences, 20, mesh, twist);
        for_each_kernel_set(bed, scene, check_copies_are_equal);
        sinew_scene_destroy(scene);
    }
}

enum { RING = 41 };

/* Of the solid that the points sweep round the X axis, from x = 0 to 1, over the cylinder's. */
static double volume_share(test_bed *bed, const sinew_model *model, sinew_skinning skinning)
{
    sinew_affine palette[2] = {
        AFFINE_IDENTITY,
        sinew_affine_from_transform(&(sinew_transform){
            {0}, sinew_quat_from_axis((sinew_vec3){1, 0, 0}, 170 * SINEW_DEGREE), {1, 1, 1}})};
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_POSITION;
    options.skinning = skinning;
    sinew_vec3 *points = SINEW_NEW(bed->arena, sinew_vec3, RING + SINEW_LANES);
    sinew_mesh_deform(sinew_model_mesh(model, 0), palette, NULL, &options, (float *)points);
    double sum = 0;
    for (int i = 0; i < RING; i++)
        sum += points[i].y * points[i].y + points[i].z * points[i].z;
    return sum / RING;
}

static void check_volume(test_bed *bed, const sinew_scene *scene, const sinew_model *model)
{
    assert_near(volume_share(bed, model, SINEW_SKINNING_DUAL_QUATERNION), 1, 1e-6);
    /* The mean of 1 - 2 w (1 - w) (1 - cos a). */
    assert_near(volume_share(bed, model, SINEW_SKINNING_LINEAR),
                1 - (1 - cos(170 * SINEW_DEGREE)) / 3, 1e-3);
    (void)scene;
}

TEST(a_joint_twisted_170_degrees_keeps_its_volume)
{
    sinew_influence influences[RING][2];
    for (int i = 0; i < RING; i++) {
        influences[i][0] = (sinew_influence){0, ((float)i + 0.5f) / RING};
        influences[i][1] = (sinew_influence){1, 1 - influences[i][0].weight};
    }
    sinew_scene *scene = twisted_points(bed, (const sinew_influence *)influences, RING,
                                        sinew_geometry_defaults(), TRANSFORM_IDENTITY);
    for_each_kernel_set(bed, scene, check_volume);
    sinew_scene_destroy(scene);
}

static void check_split_joins(const sinew_affine *matrix, const sinew_split *split,
                              double tolerance)
{
    sinew_quat half = quat_mul(split->dual, quat_conjugate(split->real));
    sinew_affine motion = sinew_affine_from_transform(
        &(sinew_transform){{2 * half.x, 2 * half.y, 2 * half.z}, split->real, {1, 1, 1}});
    sinew_affine joined = sinew_affine_mul(&motion, &split->stretch);
    for (int i = 0; i < 4; i++)
        assert_vec3_same(affine_column(&joined, i), affine_column(matrix, i), tolerance);
}

TEST(a_split_finds_the_rotation_under_any_stretch_and_gives_back_the_matrix)
{
    const sinew_vec3 scales[] = {
        {1, 1, 1}, {0.01f, 0.01f, 0.01f}, {3, 1, 0.5f}, {1, 0.03f, 0.001f}, {1, 2, 0}, {0, 1, 0},
        {0, 0, 0}};
    uint64_t seed = 3;
    for (size_t i = 0; i < 50 * SINEW_COUNT(scales); i++) {
        size_t kind = i % SINEW_COUNT(scales);
        sinew_transform joint = {random_vector(&seed, 2), random_rotation(&seed), scales[kind]};
        sinew_transform bind = {{0}, random_rotation(&seed), {1, 1, 1}};
        sinew_affine a = sinew_affine_from_transform(&joint),
                     b = sinew_affine_from_transform(&bind);
        sinew_affine matrix = sinew_affine_mul(&a, &b);
        sinew_split split;
        sinew_split_palette(&matrix, 1, &split);
        check_split_joins(&matrix, &split, 5e-6);
        if (kind < 5) /* a line or a point has no one rotation */
            assert_near(sinew_quat_angle(split.real, quat_mul(joint.rotation, bind.rotation)), 0,
                        2e-5);
    }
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
        BED_TEST(a_joint_twisted_170_degrees_keeps_its_volume),
        BED_TEST(a_split_finds_the_rotation_under_any_stretch_and_gives_back_the_matrix),
        BED_TEST(dual_quaternions_keep_volume_carry_scale_and_mix_by_share),
        BED_TEST(a_scale_of_zero_gives_no_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
