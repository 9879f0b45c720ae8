#include "scene/polygons.h"
#include "support/bed.h"

static sinew_scene *add(test_bed *bed, const polygon_mesh *polygons, uint32_t mesh_count)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_material material = sinew_material_defaults();
    assert_added(bed, sinew_scene_add_material(scene, &material));
    mesh_range added;
    assert_ok(bed, sinew_scene_add_polygons(scene, polygons, &added));
    assert_int_equal(added.count, mesh_count);
    return scene;
}

/* The triangles of one polygon must all face along `normal`, and add up to `area`. */
static void check_cover(test_bed *bed, const sinew_vec3 *points, uint32_t count, sinew_vec3 normal,
                        double area)
{
    uint32_t *corners = SINEW_NEW(bed->arena, uint32_t, count);
    for (uint32_t first = 0; first < SINEW_MIN(count, 10); first++) {
        for (uint32_t i = 0; i < count; i++)
            corners[i] = (first + i) % count;
        sinew_scene *scene =
            add(bed, &(polygon_mesh){"", count, points, 1, count, &count, corners}, 1);
        const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
        assert_int_equal(mesh->index_count, 3 * (count - 2));
        double sum = 0;
        for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
            float twice =
                vec3_dot(normal, triangle_normal(mesh->positions[at[0]], mesh->positions[at[1]],
                                                 mesh->positions[at[2]]));
            assert_true(twice > -1e-6f);
            sum += twice / 2;
        }
        assert_near(sum, area, 1e-4);
        sinew_scene_destroy(scene);
    }
}

TEST(covers_concave_polygons)
{
    const sinew_vec3 dart[] = {{0, 0, 0}, {2, 0, 1}, {4, 0, 0}, {2, 0, 3}};
    check_cover(bed, dart, 4, (sinew_vec3){0, -1, 0}, 4);
    const sinew_vec3 frame[] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0},
                                {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}};
    check_cover(bed, frame, 10, (sinew_vec3){0, 0, 1}, 8);

    enum { RAYS = 300 };
    sinew_vec3 star[RAYS];
    uint64_t seed = 1;
    for (int i = 0; i < RAYS; i++) {
        float angle = 2 * (float)SINEW_PI * (float)i / RAYS, reach = random_between(&seed, 0.2f, 1);
        star[i] = (sinew_vec3){0, reach * cosf(angle), reach * sinf(angle)};
    }
    double area = 0;
    for (int i = 0; i < RAYS; i++)
        area += vec3_cross(star[i], star[(i + 1) % RAYS]).x / 2;
    check_cover(bed, star, RAYS, (sinew_vec3){1, 0, 0}, area);
}

static const sinew_vec3 square[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
static const uint32_t sizes[] = {3, 3, 2}, corners[] = {0, 1, 2, 0, 2, 3, 1, 3};

TEST(welds_equal_corners_only)
{
    const sinew_vec2 uvs[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {5, 5}, {0, 1}};
    sinew_scene *scene =
        add(bed, &(polygon_mesh){"", 4, square, 2, 6, sizes, corners, .uvs = {{uvs, 6}}}, 1);
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    assert_int_equal(mesh->vertex_count, 5);
    for (int i = 0; i < 6; i++) {
        assert_vec3_same(mesh->positions[mesh->indices[i]], square[corners[i]], 0);
        assert_near(mesh->uvs[0][mesh->indices[i]].x, uvs[i].x, 0);
    }
    sinew_scene_destroy(scene);
}

TEST(welds_at_a_crowded_point)
{
    enum { COUNT = 100 };
    uint32_t ones[COUNT], zeros[COUNT] = {0};
    sinew_vec2 uvs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        ones[i] = 1;
        uvs[i] = (sinew_vec2){(float)(i % 40), 0};
    }
    sinew_scene *scene = add(
        bed, &(polygon_mesh){"", 1, square, COUNT, COUNT, ones, zeros, .uvs = {{uvs, COUNT}}}, 1);
    assert_int_equal(sinew_scene_mesh(scene, 0)->vertex_count, 40);
    sinew_scene_destroy(scene);
}

TEST(splits_by_material_and_topology)
{
    const uint32_t materials[] = {SINEW_NONE, 0, 0}, moved[] = {3, 2, 3};
    const sinew_vec3 offsets[] = {{1, 0, 0}, {0, 0, 7}, {0, 2, 0}};
    const sinew_morph morph = {"m", 3, moved, offsets};
    const point_influence influences[] = {{2, {4, 0.25f}}, {0, {1, 1}}, {2, {5, 0.75f}}};
    const float shares[] = {0, 0, 0.5f, 0};
    const polygon_mesh polygons = {"",
                                   4,
                                   square,
                                   3,
                                   8,
                                   sizes,
                                   corners,
                                   materials,
                                   .influence_count = 3,
                                   .influences = influences,
                                   .skinning = SINEW_SKINNING_MIXED,
                                   .dual_quaternion_shares = shares,
                                   .morph_count = 1,
                                   .morphs = &morph};
    sinew_scene *scene = add(bed, &polygons, 3);
    const sinew_geometry *second = sinew_scene_mesh(scene, 1); /* points 0, 2 and 3 */
    assert_int_equal(second->material, 0);
    assert_int_equal(second->influences_per_vertex, 2);
    assert_int_equal(second->influences[2].joint, 5);
    assert_near(second->dual_quaternion_shares[1], 0.5, 0);
    assert_int_equal(second->morphs[0].count, 2);
    assert_int_equal(second->morphs[0].vertices[1], 2);
    assert_vec3_near(second->morphs[0].positions[1], 1, 2, 0, 0);
    assert_int_equal(sinew_scene_mesh(scene, 2)->topology, SINEW_LINES);
    assert_no_warning(bed);
    sinew_scene_destroy(scene);
}

TEST(refuses_bad_indices)
{
    const sinew_vec2 uv = {0};
    const point_influence influence = {9, {0, 1}};
    const sinew_morph morph = {"", 5, NULL, square};
    const struct {
        polygon_mesh polygons;
        const char *reason;
    } cases[] = {
        {{"m", 3, square, 2, 6, sizes, corners}, "mesh \"m\": corner 5 names point 3 of 3"},
        {{"m", 4, square, 2, 5, sizes, corners}, "6 corners, but 5"},
        {{"m", 4, square, 2, 6, sizes, corners, .uvs = {{&uv, 1, corners}}}, "names UV 1 of 1"},
        {{"m", 4, square, 2, 6, sizes, corners, .influence_count = 1, .influences = &influence},
         "point 9"},
        {{"m", 4, square, 2, 6, sizes, corners, .morph_count = 1, .morphs = &morph},
         "morph target 0"},
    };
    sinew_scene *scene = sinew_scene_create(bed->context);
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        mesh_range added;
        assert_false(sinew_scene_add_polygons(scene, &cases[i].polygons, &added));
        assert_error(bed, cases[i].reason);
    }
    sinew_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(covers_concave_polygons),  BED_TEST(welds_equal_corners_only),
        BED_TEST(welds_at_a_crowded_point), BED_TEST(splits_by_material_and_topology),
        BED_TEST(refuses_bad_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
