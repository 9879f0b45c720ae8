/* MikkTSpace on shapes whose tangents can be worked out by hand. tests/judges asks the original. */
#include "support/arm.h"
#include "support/kernels.h"

typedef struct flat_vertex {
    sinew_vec3 position, normal;
    sinew_vec2 uv;
    sinew_vec4 tangent;
} flat_vertex;

typedef struct sheet {
    sinew_stream streams[4];
    sinew_surface surface;
} sheet;

/* Turns every normal to +Z. */
static sheet *make_sheet(test_bed *bed, flat_vertex *vertices, uint32_t count,
                         const uint32_t *indices, uint32_t index_count)
{
    sheet *s = SINEW_NEW(bed->arena, sheet, 1);
    for (uint32_t i = 0; i < count; i++)
        vertices[i].normal = (sinew_vec3){0, 0, 1};
    *s = (sheet){{{SINEW_USAGE_POSITION, SINEW_FLOAT32, 3, &vertices->position, sizeof *vertices},
                  {SINEW_USAGE_NORMAL, SINEW_FLOAT32, 3, &vertices->normal, sizeof *vertices},
                  {SINEW_USAGE_UV, SINEW_FLOAT32, 2, &vertices->uv, sizeof *vertices},
                  {SINEW_USAGE_TANGENT, SINEW_FLOAT32, 4, &vertices->tangent, sizeof *vertices}},
                 {sizeof s->surface, count, s->streams, 4, index_count, indices}};
    return s;
}

static const sinew_vec4 *generate(test_bed *bed, const sheet *s)
{
    sinew_vec4 *tangents =
        SINEW_NEW(bed->arena, sinew_vec4, s->surface.index_count + s->surface.vertex_count);
    assert_ok(bed, sinew_tangents_generate(bed->context, &s->surface, tangents));
    return tangents;
}

static void assert_tangent(sinew_vec4 got, double x, double y, double z, double sign)
{
    double length = sqrt(x * x + y * y + z * z);
    assert_vec3_near(((sinew_vec3){got.x, got.y, got.z}), x / length, y / length, z / length, 2e-6);
    assert_near(got.w, sign, 0);
}

/* Two triangles that share the edge from the origin up Y. On the right u runs along +X, and on the
 * left it is mirrored. v runs down, as glTF's does. */
static const sinew_vec3 wing_positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}};
static const sinew_vec2 wing_uvs[] = {{0, 1}, {1, 1}, {0, 0}, {1, 1}};
static const uint32_t wing_indices[] = {0, 1, 2, 0, 2, 3};

static sheet *make_wings(test_bed *bed, flat_vertex vertices[4])
{
    for (int i = 0; i < 4; i++)
        vertices[i] = (flat_vertex){wing_positions[i], .uv = wing_uvs[i]};
    return make_sheet(bed, vertices, 4, wing_indices, 6);
}

TEST(mirrored_uvs_give_each_side_its_own_tangent_and_sign)
{
    flat_vertex vertices[4];
    sheet *s = make_wings(bed, vertices);
    const sinew_vec4 *tangents = generate(bed, s);
    for (int corner = 0; corner < 6; corner++)
        assert_tangent(tangents[corner], corner < 3 ? 1 : -1, 0, 0, corner < 3 ? 1 : -1);
    sinew_tangent_plan *plan = sinew_tangent_plan_create(bed->context, &s->surface);
    assert_int_equal(sinew_tangent_plan_describe(plan)->group_count, 6);
    assert_int_equal(sinew_tangent_plan_describe(plan)->unsplit_vertex_count, 2);
    sinew_tangent_plan_destroy(plan);
}

TEST(corners_are_welded_by_value_and_weighed_by_angle_not_area)
{
    /* At the origin, a right angle whose u runs along +X, and 45 degrees along (1, 1). */
    flat_vertex vertices[] = {{{0, 0, 0}, .uv = {0, 0}},  {{1, 0, 0}, .uv = {1, 0}},
                              {{0, 1, 0}, .uv = {0, -1}}, {{-0.0f, 0, 0}, .uv = {0, 0}},
                              {{0, 1, 0}, .uv = {0, -1}}, {{-9, 9, 0}, .uv = {-9, -18}}};
    const sinew_vec4 *tangents = generate(bed, make_sheet(bed, vertices, 6, NULL, 0));
    assert_tangent(tangents[0], 2 + sqrt(0.5), sqrt(0.5), 0, 1);
    assert_tangent(tangents[3], 2 + sqrt(0.5), sqrt(0.5), 0, 1);
    assert_tangent(tangents[1], 1, 0, 0, 1);
    assert_tangent(tangents[5], 1, 1, 0, 1);
}

TEST(degenerate_triangles_and_uvs_borrow_or_get_a_unit_tangent)
{
    /* The first has u along +Y, the second no area in UV space, and the third two equal corners. */
    flat_vertex vertices[] = {{{0, 0, 0}, .uv = {0, 0}},
                              {{1, 0, 0}, .uv = {0, 1}},
                              {{0, 1, 0}, .uv = {1, 0}},
                              {{-1, 0, 0}, .uv = {2, 0}},
                              {{5, 5, 0}, .uv = {3, 3}}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 1, 1, 4};
    const sinew_vec4 *tangents = generate(bed, make_sheet(bed, vertices, 5, indices, 9));
    for (int corner = 0; corner < 9; corner++) {
        bool alone = corner == 5 || corner == 8;
        assert_tangent(tangents[corner], alone, !alone, 0, 1);
    }
}

TEST(a_corner_leaves_out_a_triangle_that_runs_exactly_against_it)
{
    /* The middle triangle has no area in UV space, and only joins the other two. In those, u runs
     * along +X and along -X. */
    flat_vertex vertices[] = {{{0, 0, 0}, .uv = {0, 0}},
                              {{1, 0, 0}, .uv = {1, 0}},
                              {{0, 1, 0}, .uv = {0, -1}},
                              {{-1, -1, 0}, .uv = {0, -2}},
                              {{0, -1, 0}, .uv = {-1, -2}}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 0, 3, 4};
    const sinew_vec4 *tangents = generate(bed, make_sheet(bed, vertices, 5, indices, 9));
    assert_tangent(tangents[0], 1, 0, 0, 1);
    assert_tangent(tangents[6], -1, 0, 0, 1);
    assert_tangent(tangents[3], 1, 0, 0, 1); /* the wider angle wins the whole group's sum */
}

enum { SPOKES = 1000 };

/* A disc of separate triangles, turned about Y after planning and then squeezed to a point. */
static void check_recomputing(test_bed *bed, sinew_context *context, const void *data)
{
    flat_vertex *vertices = SINEW_NEW(bed->arena, flat_vertex, 3 * (size_t)SPOKES);
    for (int i = 0; i < 3 * SPOKES; i++) {
        int spoke = (i / 3 + i % 3) % SPOKES;
        double angle = 2 * SINEW_PI * spoke / SPOKES, radius = i % 3 > 0;
        vertices[i].position =
            (sinew_vec3){(float)(radius * cos(angle)), (float)(radius * sin(angle)), 0};
        vertices[i].uv = (sinew_vec2){vertices[i].position.x, -vertices[i].position.y};
    }
    sheet *s = make_sheet(bed, vertices, 3 * SPOKES, NULL, 0);
    sinew_tangent_plan *plan = sinew_tangent_plan_create(context, &s->surface);
    assert_int_equal(sinew_tangent_plan_describe(plan)->group_count, SPOKES + 1);
    assert_int_equal(sinew_tangent_plan_describe(plan)->groups[0].member_count, SPOKES);

    for (int i = 0; i < 3 * SPOKES; i++) {
        vertices[i].position = (sinew_vec3){0, vertices[i].position.y, -vertices[i].position.x};
        vertices[i].normal = (sinew_vec3){7, 0, 0};
    }
    long allocations = bed->allocations;
    assert_true(sinew_tangents_recompute(context, plan, s->streams, 4));
    assert_int_equal(bed->allocations, allocations);
    for (int i = 0; i < 3 * SPOKES; i++) {
        assert_near(vertices[i].tangent.z, -1, 1e-6);
        assert_near(vertices[i].tangent.w, 1, 0);
        vertices[i].position = (sinew_vec3){0};
        vertices[i].normal.x = i < 3 ? 7 : 0;
    }
    assert_true(sinew_tangents_recompute(context, plan, s->streams, 4));
    assert_tangent(vertices[1].tangent, 0, 1, 0, 1);
    assert_tangent(vertices[50].tangent, 1, 0, 0, 1);
    sinew_tangent_plan_destroy(plan);
    (void)data;
}

TEST(recomputing_follows_the_deformed_surface_at_any_valence)
{
    for_each_context(bed, NULL, check_recomputing);
}

TEST(a_bad_surface_or_stream_is_an_error)
{
    flat_vertex vertices[4];
    sheet *s = make_wings(bed, vertices);
    sinew_tangent_plan *plan = sinew_tangent_plan_create(bed->context, &s->surface);
    assert_false(sinew_tangents_recompute(bed->context, plan, s->streams, 3));
    assert_error(bed, "there are no tangents among the streams");
    s->streams[1].stride = 4;
    assert_false(sinew_tangents_recompute(bed->context, plan, s->streams, 4));
    assert_error(bed, "stream 1: a stride of 4 is less than the 12 bytes of a vertex's normals");
    sinew_tangent_plan_destroy(plan);

    s = make_wings(bed, vertices);
    vertices[2].uv.x = NAN;
    assert_null(sinew_tangent_plan_create(bed->context, &s->surface));
    assert_error(bed, "vertex 2 holds NaN or infinity");
    s->surface.vertex_count = 3;
    assert_null(sinew_tangent_plan_create(bed->context, &s->surface));
    assert_error(bed, "index 5 names vertex 3 of 3");
    s->surface.index_count = 4;
    assert_null(sinew_tangent_plan_create(bed->context, &s->surface));
    assert_error(bed, "4 corners do not make whole triangles");
}

/* The wings, with a normal map on their second UV set and a target that lifts the origin. */
static sinew_scene *mapped_wings(test_bed *bed, bool has_normals, bool has_map)
{
    static const sinew_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const sinew_vec2 no_uvs[4] = {{0}};
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_material material = sinew_material_defaults();
    sinew_image image = sinew_image_defaults();
    image.file = (sinew_bytes){(const uint8_t *)"\x89PNG\r\n\x1a\n", 8};
    material.maps[SINEW_MAP_NORMAL].uv_set = 1;
    if (has_map)
        material.maps[SINEW_MAP_NORMAL].image =
            assert_added(bed, sinew_scene_add_image(scene, &image));
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.material = assert_added(bed, sinew_scene_add_material(scene, &material));
    mesh.vertex_count = 4;
    mesh.positions = wing_positions;
    mesh.normals = has_normals ? normals : NULL;
    mesh.uvs[0] = no_uvs;
    mesh.uvs[1] = wing_uvs;
    mesh.indices = wing_indices;
    mesh.index_count = 6;
    mesh.morphs = &(sinew_morph){"lift", 1, NULL, normals};
    mesh.morph_count = 1;
    add_placed_mesh(bed, scene, &mesh, add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0}),
                    SINEW_NONE);
    return scene;
}

static void check_compiled_wings(test_bed *bed, const sinew_model *model)
{
    const sinew_mesh *mesh = sinew_model_mesh(model, 0);
    const sinew_mesh_info *info = sinew_mesh_describe(mesh);
    assert_true(info->has_tangents && info->generated_tangents && info->tangent_uv_set == 1);
    assert_int_equal(info->vertex_count, 6);
    const posed_vertex *rest = bed_deform(bed, model, SINEW_NONE, 0);
    posed_vertex lifted[SINEW_LANES];
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_TANGENT;
    sinew_mesh_deform(mesh, &AFFINE_IDENTITY, &(float){1}, &options, (float *)lifted);

    sinew_stream streams[SINEW_MAX_MESH_STREAMS];
    uint32_t count = sinew_mesh_streams(mesh, SINEW_LAYOUT_TANGENT, (float *)lifted, streams);
    sinew_tangent_plan *plan = sinew_mesh_plan_tangents(bed->context, mesh);
    assert_int_equal(sinew_tangent_plan_describe(plan)->unsplit_vertex_count, 0);
    assert_ok(bed, sinew_tangents_recompute(bed->context, plan, streams, count));
    for (int corner = 0; corner < 6; corner++) {
        uint32_t vertex = info->indices[corner];
        int side = corner < 3 ? 1 : -1;
        assert_int_equal(info->source_vertices[vertex], wing_indices[corner]);
        assert_tangent(rest[vertex].tangent, side, 0, 0, side);
        assert_near(lifted[vertex].position.z, wing_indices[corner] == 0, 0);
        /* Flat normals tilt with the faces, and let the tangents follow. */
        assert_tangent(lifted[vertex].tangent, side, 0, -info->flat_normals, side);
    }
    sinew_tangent_plan_destroy(plan);
}

TEST(compiling_fills_in_tangents_and_decompiling_takes_them_out)
{
    for (int has_normals = 0; has_normals < 2; has_normals++) {
        sinew_model *compiled = finish_scene(bed, mapped_wings(bed, has_normals, true));
        assert_ok(bed,
                  sinew_model_save(bed->context, compiled, bed_path(bed, "wings.sinew"), NULL));
        sinew_model *model = bed_load(bed, bed_path(bed, "wings.sinew"));
        check_compiled_wings(bed, model);

        sinew_scene *scene = sinew_model_to_scene(bed->context, model);
        const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
        assert_true(mesh->vertex_count == 4 && !mesh->tangents && !mesh->normals == !has_normals);
        assert_memory_equal(mesh->indices, wing_indices, sizeof wing_indices);
        assert_no_warning(bed);
        sinew_scene_destroy(scene);
        sinew_model_destroy(model);
        sinew_model_destroy(compiled);
    }
}

TEST(a_mesh_with_no_normal_map_gets_none_and_one_with_no_uvs_no_plan)
{
    sinew_model *wings = finish_scene(bed, mapped_wings(bed, true, false)), *arm = arm_model(bed);
    const sinew_mesh_info *info = sinew_mesh_describe(sinew_model_mesh(wings, 0));
    assert_true(!info->has_tangents && info->vertex_count == 4);
    assert_null(sinew_mesh_plan_tangents(bed->context, sinew_model_mesh(arm, 1)));
    assert_error(bed, "tangents need triangles with UVs");
    sinew_model_destroy(arm);
    sinew_model_destroy(wings);
}

TEST(planning_warns_of_vertices_that_compiling_did_not_split)
{
    static const sinew_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.vertex_count = 4;
    mesh.positions = wing_positions;
    mesh.normals = normals;
    mesh.uvs[0] = wing_uvs;
    mesh.indices = wing_indices;
    for (mesh.index_count = 3; mesh.index_count <= 6; mesh.index_count += 3) {
        sinew_scene *scene = sinew_scene_create(bed->context);
        add_placed_mesh(bed, scene, &mesh, add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0}),
                        SINEW_NONE);
        sinew_model *wings = finish_scene(bed, scene);
        assert_no_warning(bed);
        sinew_tangent_plan_destroy(
            sinew_mesh_plan_tangents(bed->context, sinew_model_mesh(wings, 0)));
        sinew_model_destroy(wings);
    }
    assert_warned(bed, "the corners of 2 of its vertices need different tangents");
}

TEST(running_out_of_memory_is_an_error_at_any_allocation)
{
    sinew_scene *scene = mapped_wings(bed, true, true);
    sinew_model *model = NULL;
    sinew_tangent_plan *plan = NULL;
    for (long nth = 1; !plan; nth++) {
        bed->failing_allocation = bed->allocations + nth;
        model = sinew_scene_compile(bed->context, scene);
        plan = model ? sinew_mesh_plan_tangents(bed->context, sinew_model_mesh(model, 0)) : NULL;
        assert_true(plan || sinew_context_status(bed->context) == SINEW_ERROR_MEMORY);
        sinew_model_destroy(model);
    }
    sinew_tangent_plan_destroy(plan);
    sinew_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(mirrored_uvs_give_each_side_its_own_tangent_and_sign),
        BED_TEST(corners_are_welded_by_value_and_weighed_by_angle_not_area),
        BED_TEST(degenerate_triangles_and_uvs_borrow_or_get_a_unit_tangent),
        BED_TEST(a_corner_leaves_out_a_triangle_that_runs_exactly_against_it),
        BED_TEST(recomputing_follows_the_deformed_surface_at_any_valence),
        BED_TEST(a_bad_surface_or_stream_is_an_error),
        BED_TEST(compiling_fills_in_tangents_and_decompiling_takes_them_out),
        BED_TEST(a_mesh_with_no_normal_map_gets_none_and_one_with_no_uvs_no_plan),
        BED_TEST(planning_warns_of_vertices_that_compiling_did_not_split),
        BED_TEST(running_out_of_memory_is_an_error_at_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
