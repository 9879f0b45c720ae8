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
static void check_cover_from(test_bed *bed, const sinew_vec3 *points, uint32_t count,
                             uint32_t first, sinew_vec3 normal, double area)
{
    uint32_t *corners = SINEW_NEW(bed->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = (first + i) % count;
    sinew_scene *scene = add(bed, &(polygon_mesh){"", count, points, 1, count, &count, corners}, 1);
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

static void check_cover(test_bed *bed, const sinew_vec3 *points, uint32_t count, sinew_vec3 normal,
                        double area)
{
    for (uint32_t first = 0; first < SINEW_MIN(count, 10); first++)
        check_cover_from(bed, points, count, first, normal, area);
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

/* Giving up is a warning, so having none shows that the work was in step with the corners. */
TEST(covers_a_long_comb_at_any_angle)
{
    enum { TEETH = 10000, COUNT = 4 * TEETH + 2, HEIGHT = 50 };
    sinew_vec3 *comb = SINEW_NEW(bed->arena, sinew_vec3, COUNT);
    for (int i = 0; i < 4 * TEETH; i++) {
        const int x = 2 * TEETH - (i + 1) / 2;
        comb[i] = (sinew_vec3){(float)x, i % 4 < 2 ? 0 : HEIGHT};
    }
    comb[COUNT - 2] = (sinew_vec3){0, -1};
    comb[COUNT - 1] = (sinew_vec3){2 * TEETH, -1};
    for (int doublings = 0; doublings < 3; doublings++) {
        check_cover_from(bed, comb, COUNT, 0, (sinew_vec3){0, 0, 1},
                         TEETH * (HEIGHT + 2) << doublings);
        for (int i = 0; i < COUNT; i++) /* turns by 45 degrees, and doubles the area */
            comb[i] = (sinew_vec3){comb[i].x - comb[i].y, comb[i].x + comb[i].y};
    }
    assert_no_warning(bed);
}

/* A band 1 wide, whose middle runs 2, 4, 6 and so on between left turns. */
TEST(covers_a_long_spiral)
{
    enum { LEGS = 2000, COUNT = 2 * (LEGS + 1) };
    sinew_vec3 *band = SINEW_NEW(bed->arena, sinew_vec3, COUNT), middle = {0}, ahead = {1, 0};
    for (int i = 0; i <= LEGS; i++) {
        const sinew_vec3 right = {ahead.y, -ahead.x};
        const sinew_vec3 out = i == 0      ? right
                               : i == LEGS ? vec3_scale(ahead, -1)
                                           : vec3_sub(right, ahead);
        band[i] = vec3_add(middle, vec3_scale(out, 0.5f));
        band[COUNT - 1 - i] = vec3_sub(middle, vec3_scale(out, 0.5f));
        middle = vec3_add(middle, vec3_scale(ahead, 2 * (float)(i + 1)));
        ahead = vec3_scale(right, -1);
    }
    check_cover_from(bed, band, COUNT, 0, (sinew_vec3){0, 0, 1}, LEGS * (LEGS + 1));
    assert_no_warning(bed);
}

/* A saw that lies across both axes, whose teeth are millions of times as long as they are wide. */
TEST(warns_of_a_polygon_that_would_take_too_long)
{
    enum { COUNT = 40000, LENGTH = 8000000 };
    sinew_vec3 *points = SINEW_NEW(bed->arena, sinew_vec3, COUNT);
    uint32_t *order = SINEW_NEW(bed->arena, uint32_t, COUNT), count = COUNT;
    uint64_t seed = 1;
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t along = i == 0 || i == COUNT - 1 ? 0
                               : i % 2                  ? LENGTH
                                                        : 1 + random_below(&seed, LENGTH - 1);
        points[i] = (sinew_vec3){(float)along - (float)i, (float)along + (float)i};
        order[i] = i;
    }
    sinew_scene *scene = add(bed, &(polygon_mesh){"", count, points, 1, count, &count, order}, 1);
    assert_warned(bed, "a polygon of 40000 corners is too intricate");
    assert_int_equal(sinew_scene_mesh(scene, 0)->index_count, 3 * (COUNT - 2));
    sinew_scene_destroy(scene);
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
        BED_TEST(refuses_bad_indices),      BED_TEST(covers_a_long_comb_at_any_angle),
        BED_TEST(covers_a_long_spiral),     BED_TEST(warns_of_a_polygon_that_would_take_too_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
