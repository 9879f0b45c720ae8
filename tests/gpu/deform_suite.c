#include "deform/mesh.h"
#include "gpu/crowds.h"
#include "gpu/suites.h"

static graphics_api api;
static sinew_gpu_path usual_path;

/* One frame, from opening a device to closing it. */
typedef struct outcome {
    const float *vertices; /* NULL if it failed */
    sinew_gpu_report report;
    fault why;
    bool on_llvmpipe;
} outcome;

static outcome run(test_bed *bed, const posed_crowd *c, const sinew_gpu_options *options)
{
    outcome o = {0};
    device_deformer *d = device_deformer_open(api, bed->context, c->model, options, &o.why);
    if (!d)
        return o;
    float *vertices = vertex_room(bed, c);
    long allocations = bed->allocations;
    o.vertices =
        device_deform(d, c->palettes, c->channels, c->count, vertices, &o.why) ? vertices : NULL;
    assert_int_equal(bed->allocations, allocations);
    o.report = *device_deformer_report(d);
    o.report.reason = sinew_arena_string(bed->arena, o.report.reason);
    o.on_llvmpipe = strstr(device_deformer_name(d), "llvmpipe");
    if (!device_deformer_close(d, &o.why))
        fail_msg("%s", o.why.text);
    return o;
}

static outcome check(test_bed *bed, const posed_crowd *c, const sinew_gpu_options *options)
{
    outcome o = run(bed, c, options);
    assert_string_equal(o.why.text, "");
    assert_true(options->cpu_fallback || o.report.path == usual_path);
    assert_like_cpu(bed, c, options, o.vertices);
    return o;
}

/* Takes the model. */
static sinew_gpu_report check_model(test_bed *bed, sinew_model *model, uint32_t count,
                                    const sinew_deform_options *deform)
{
    const posed_crowd c = random_crowd(bed, model, count, 2);
    const sinew_gpu_options options = strict_options(count, deform);
    outcome o = check(bed, &c, &options);
    sinew_model_destroy(model);
    return o.report;
}

static sinew_gpu_options with_mikktspace(uint32_t count)
{
    sinew_gpu_options options = strict_options(count, everything());
    options.mikktspace = true;
    options.cpu_fallback = usual_path != SINEW_GPU_COMPUTE;
    return options;
}

TEST(a_twisted_elbow_pinches_linearly_and_not_with_dual_quaternions)
{
    sinew_model *model = arm_model(bed);
    const sinew_mesh_info *sleeve =
        sinew_mesh_describe(sinew_model_mesh(model, sinew_model_part(model, 0)->mesh));
    uint32_t top = 0;
    while (sleeve->source_vertices[top] != 3)
        top++;
    /* Turns of 100 and 270 degrees about X: their quaternions, as split, are on opposite sides. */
    posed_crowd c = random_crowd(bed, model, 1, 1);
    const double degree = acos(-1) / 180, middle = 185 * degree;
    for (int i = 0; i < 2; i++) {
        float cosine = (float)cos((100 + 170 * i) * degree),
              sine = (float)sin((100 + 170 * i) * degree);
        c.palettes[sinew_model_part(model, 0)->first_matrix + i] =
            (sinew_affine){{{1}, {0, cosine, -sine}, {0, sine, cosine}}};
    }
    c.channels = NULL;
    for (int dual = 0; dual < 2; dual++) {
        sinew_deform_options deform = *everything();
        deform.skinning = dual ? SINEW_SKINNING_DUAL_QUATERNION : SINEW_SKINNING_LINEAR;
        const sinew_gpu_options options = strict_options(1, &deform);
        const posed_vertex *v = (const void *)check(bed, &c, &options).vertices;
        double radius = dual ? 0.5 : 0.5 * cos(85 * degree);
        assert_vec3_near(v[top].position, 1, radius * cos(middle), radius * sin(middle), 1e-6);
        assert_vec3_near(v[top].normal, 0, -sin(middle), cos(middle), 1e-5);
    }
    sinew_model_destroy(model);
}

TEST(every_option_gives_the_cpus_vertices)
{
    static const sinew_deform_options cases[] = {
        {0, SINEW_LAYOUT_POSITION, SINEW_NORMALS_FAST, SINEW_SKINNING_DEFAULT},
        {0, SINEW_LAYOUT_NORMAL, SINEW_NORMALS_FAST, SINEW_SKINNING_LINEAR},
        {0, SINEW_LAYOUT_NORMAL, SINEW_NORMALS_EXACT, SINEW_SKINNING_DUAL_QUATERNION},
        {0, SINEW_LAYOUT_TANGENT, SINEW_NORMALS_FAST, SINEW_SKINNING_MIXED,
         .orthogonal_tangents = true},
        {0, SINEW_LAYOUT_TANGENT, SINEW_NORMALS_UNIT, SINEW_SKINNING_DUAL_QUATERNION},
        {0, SINEW_LAYOUT_TANGENT, SINEW_NORMALS_EXACT, SINEW_SKINNING_LINEAR,
         .orthogonal_tangents = true, .max_morphs = 2},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_deform_options deform = cases[i];
        deform.size = sizeof deform;
        assert_int_equal(check_model(bed, sheet_model(bed, 13, 9, 6), 12, &deform).frame_draws, 1);
    }
}

TEST(the_weight_that_max_morphs_drops_is_reported)
{
    sinew_model *model = sheet_model(bed, 3, 2, 2);
    posed_crowd c = random_crowd(bed, model, 1, 1);
    c.channels = (float[]){0.5f, -1, 0.125f, 0, 0, 0.25f, 0.25f, -0.25f, 0.25f, 0};
    sinew_deform_options deform = sinew_deform_defaults();
    deform.max_morphs = 2;
    const sinew_gpu_options options = strict_options(1, &deform);
    assert_near(check(bed, &c, &options).report.dropped_weight, 0.5, 0);
    sinew_model_destroy(model);
}

TEST(a_frame_costs_the_same_for_any_number_of_vertices)
{
    sinew_gpu_report few = check_model(bed, sheet_model(bed, 3, 9, 4), 4, NULL);
    sinew_gpu_report many = check_model(bed, sheet_model(bed, 60, 9, 4), 4, NULL);
    assert_true(many.model_bytes > 50 * few.model_bytes);
    assert_int_equal(many.frame_bytes, few.frame_bytes);
    assert_int_equal(many.frame_draws, 1);
}

TEST(joints_and_influences_have_no_cap)
{
    check_model(bed, sheet_model(bed, 8, 5000, 70), 2, everything());
}

TEST(characters_and_vertices_go_past_the_limit_on_groups)
{
    enum { GROUPS = 65536, PARTS = 512, POINTS = 64 * GROUPS / PARTS };
    sinew_deform_options deform = sinew_deform_defaults();
    deform.layout = SINEW_LAYOUT_POSITION;
    sinew_geometry mesh = one_triangle();
    sinew_gpu_report report = check_model(bed, lone_mesh_model(bed, &mesh, 1), GROUPS + 1, &deform);
    assert_int_equal(report.frame_draws, usual_path == SINEW_GPU_COMPUTE ? 2 : 1);
    if (usual_path != SINEW_GPU_COMPUTE)
        return;
    sinew_vec3 *positions = SINEW_NEW(bed->arena, sinew_vec3, POINTS);
    for (int i = 0; i < POINTS; i++)
        positions[i].x = (float)i / POINTS;
    mesh.topology = SINEW_POINTS;
    mesh.vertex_count = POINTS;
    mesh.positions = positions;
    assert_int_equal(check_model(bed, lone_mesh_model(bed, &mesh, PARTS), 1, &deform).frame_draws,
                     1);
}

/* Every morph is live, and moves a corner by a step that floats sum exactly. */
static outcome run_morphs(test_bed *bed, uint32_t count, bool cpu_fallback)
{
    const sinew_vec3 step = {0, 0, 1.0f / 65536};
    sinew_morph *morphs = SINEW_NEW(bed->arena, sinew_morph, count);
    for (uint32_t i = 0; i < count; i++)
        morphs[i] = (sinew_morph){"", 1, NULL, &step};
    sinew_geometry mesh = one_triangle();
    mesh.topology = SINEW_POINTS;
    mesh.morph_count = count;
    mesh.morphs = morphs;
    sinew_model *model = lone_mesh_model(bed, &mesh, 1);
    const posed_crowd c = random_crowd(bed, model, 1, 1);
    c.palettes[0] = AFFINE_IDENTITY;
    for (uint32_t i = 0; i < count; i++)
        c.channels[i] = 1;
    sinew_gpu_options options = strict_options(1, NULL);
    options.cpu_fallback = cpu_fallback;
    outcome o = run(bed, &c, &options);
    assert_true(!o.vertices || o.vertices[2] == (float)count / 65536);
    sinew_model_destroy(model);
    return o;
}

TEST(loops_that_llvmpipe_would_cut_short_go_to_the_cpu)
{
    outcome o = run_morphs(bed, 65530, false);
    assert_non_null(o.vertices);
    o = run_morphs(bed, 65600, true);
    assert_non_null(o.vertices);
    assert_int_equal(o.report.path, o.on_llvmpipe ? SINEW_GPU_CPU : usual_path);
    if (o.on_llvmpipe) {
        assert_contains(o.report.reason, "loop iterations");
        assert_warned(bed, "deforming on the CPU");
        assert_contains(run_morphs(bed, 65600, false).why.text, "limit of 65535");
    }
}

TEST(mikktspace_gives_the_cpus_tangents)
{
    sinew_model *model = sheet_model(bed, 9, 3, 2);
    const posed_crowd c = random_crowd(bed, model, 3, 1);
    sinew_gpu_options options = with_mikktspace(3);
    sinew_gpu_report report = check(bed, &c, &options).report;
    if (usual_path == SINEW_GPU_COMPUTE) {
        assert_int_equal(report.frame_draws, 2);
    } else {
        assert_int_equal(report.path, SINEW_GPU_CPU);
        assert_contains(report.reason, "mikktspace: compute shaders need OpenGL 4.3");
    }
    assert_warned(bed, "the corners of 9 of its vertices need different tangents");
    options.deform = NULL;
    assert_contains(run(bed, &c, &options).why.text, "SINEW_LAYOUT_TANGENT");
    sinew_model_destroy(model);
}

/* A disc of `count` triangles around vertex 0, whose U runs along (3, 4) unless it is `flat`. */
static sinew_model *disc_model(test_bed *bed, uint32_t count, bool flat)
{
    sinew_vec3 *positions = SINEW_NEW(bed->arena, sinew_vec3, count + 1);
    sinew_vec3 *normals = SINEW_NEW(bed->arena, sinew_vec3, count + 1);
    sinew_vec2 *uvs = SINEW_NEW(bed->arena, sinew_vec2, count + 1);
    uint32_t *indices = SINEW_NEW(bed->arena, uint32_t, 3 * count);
    normals[0].z = 1;
    for (uint32_t i = 1; i <= count; i++) {
        float x = (float)cos(2 * acos(-1) * i / count), y = (float)sin(2 * acos(-1) * i / count);
        positions[i] = (sinew_vec3){x, y, 0};
        normals[i].z = 1;
        uvs[i] = flat ? uvs[0] : (sinew_vec2){0.6f * x + 0.8f * y, 0.8f * x - 0.6f * y};
        indices[3 * i - 2] = i;
        indices[3 * i - 1] = i % count + 1;
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.vertex_count = count + 1;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.uvs[0] = uvs;
    mesh.index_count = 3 * count;
    mesh.indices = indices;
    return lone_mesh_model(bed, &mesh, 1);
}

TEST(mikktspace_takes_any_valence_and_degenerate_uvs)
{
    for (int flat = 0; flat < 2; flat++) {
        sinew_model *model = disc_model(bed, 1000, flat);
        const posed_crowd c = random_crowd(bed, model, 1, 1);
        c.palettes[0] = AFFINE_IDENTITY;
        const sinew_gpu_options options = with_mikktspace(1);
        const posed_vertex *v = (const void *)check(bed, &c, &options).vertices;
        for (int i = 0; i <= 1000; i++) {
            assert_vec3_near(vec3_load(&v[i].tangent.x), flat ? 1 : 0.6, flat ? 0 : 0.8, 0, 1e-4);
            assert_true(flat || v[i].tangent.w == 1);
        }
        sinew_model_destroy(model);
    }
}

TEST(a_scale_of_zero_stays_finite)
{
    sinew_model *model = sheet_model(bed, 5, 3, 3);
    const posed_crowd c = random_crowd(bed, model, 1, 1);
    memset(c.palettes, 0, sinew_model_describe(model)->matrix_count * sizeof *c.palettes);
    const sinew_gpu_options skinned = strict_options(1, everything()),
                            recomputed = with_mikktspace(1);
    assert_near(check(bed, &c, &skinned).vertices[SINEW_LAYOUT_POSITION], 0, 0);
    check(bed, &c, &recomputed);
    sinew_model_destroy(model);
}

/* No compiler makes one, but an altered .sinew file may. */
TEST(a_vertex_with_no_weight_keeps_a_joint_to_read)
{
    const sinew_geometry triangle = one_triangle();
    sinew_model *weightless = lone_mesh_model(bed, &triangle, 1);
    memset((void *)sinew_model_mesh(weightless, 0)->weights, 0, sizeof(lanes));
    const posed_crowd c = random_crowd(bed, weightless, 1, 1);
    const sinew_gpu_options options = strict_options(1, NULL);
    outcome o = run(bed, &c, &options);
    sinew_model_destroy(weightless);
    assert_vec3_near(vec3_load(o.vertices), 0, 0, 0, 0);
    assert_int_equal(o.report.model_bytes,
                     check_model(bed, lone_mesh_model(bed, &triangle, 1), 1, NULL).model_bytes);
}

TEST(a_frame_may_be_empty_but_not_too_large)
{
    sinew_model *model = arm_model(bed);
    posed_crowd c = random_crowd(bed, model, 3, 1);
    sinew_gpu_options options = strict_options(2, NULL);
    assert_contains(run(bed, &c, &options).why.text, "3 characters are more than max_characters");
    c.count = 0;
    assert_int_equal(check(bed, &c, &options).report.frame_draws, 0);
    options.max_characters = 0;
    assert_contains(run(bed, &c, &options).why.text, "max_characters is 0");
    options.max_characters = UINT32_MAX;
    assert_contains(run(bed, &c, &options).why.text, "more than the device's limit");
    sinew_model_destroy(model);

    sinew_scene *bare = sinew_scene_create(bed->context);
    add_bone(bed, bare, "", SINEW_NONE, (sinew_vec3){0});
    assert_int_equal(check_model(bed, finish_scene(bed, bare), 2, NULL).frame_draws, 0);
}

TEST(each_allocation_may_fail)
{
    sinew_model *model = arm_model(bed);
    const posed_crowd c = random_crowd(bed, model, 1, 1);
    sinew_gpu_options options = strict_options(1, NULL);
    options.cpu_fallback = true;
    int refused = 0, rescued = 0;
    for (long nth = 1;; nth++) {
        bed->failing_allocation = bed->allocations + nth;
        outcome o = run(bed, &c, &options);
        bed->failing_allocation = 0;
        if (o.vertices)
            assert_like_cpu(bed, &c, &options, o.vertices);
        if (o.vertices && o.report.path == usual_path)
            break;
        assert_contains(o.vertices ? o.report.reason : o.why.text, "no memory");
        ++*(o.vertices ? &rescued : &refused);
    }
    assert_true(refused > 0 && rescued > 0);
    sinew_model_destroy(model);
}

int run_deform_suite(graphics_api wanted_api, sinew_gpu_path path)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_twisted_elbow_pinches_linearly_and_not_with_dual_quaternions),
        BED_TEST(every_option_gives_the_cpus_vertices),
        BED_TEST(the_weight_that_max_morphs_drops_is_reported),
        BED_TEST(a_frame_costs_the_same_for_any_number_of_vertices),
        BED_TEST(joints_and_influences_have_no_cap),
        BED_TEST(characters_and_vertices_go_past_the_limit_on_groups),
        BED_TEST(loops_that_llvmpipe_would_cut_short_go_to_the_cpu),
        BED_TEST(mikktspace_gives_the_cpus_tangents),
        BED_TEST(mikktspace_takes_any_valence_and_degenerate_uvs),
        BED_TEST(a_scale_of_zero_stays_finite),
        BED_TEST(a_vertex_with_no_weight_keeps_a_joint_to_read),
        BED_TEST(a_frame_may_be_empty_but_not_too_large),
        BED_TEST(each_allocation_may_fail),
    };
    api = wanted_api;
    usual_path = path;
    return cmocka_run_group_tests(tests, NULL, NULL);
}

static void skipped(void **state)
{
    (void)state;
    skip();
}

int skip_without(const char *name)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(skipped)};
    print_message("This build has no %s.\n", name);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
