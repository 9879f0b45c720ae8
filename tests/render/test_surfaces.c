/* Materials and faces, on cards whose colours follow from glTF's rules. */
#include "studio.h"

/* In sRGB, a half is 188 and a quarter is 137. */
#define HALF 0xBC
#define QUARTER 0x89

static const uint32_t quarters[] = {RED, GREEN, BLUE, 0x804020};

static sinew_pixels shoot_card(test_bed *bed, sinew_scene *scene, card c)
{
    add_card(bed, scene, c);
    save_scene(bed, scene);
    return shoot(bed, NULL);
}

TEST(an_image_stands_upright_and_keeps_its_colours)
{
    sinew_scene *scene = start_scene(bed);
    card c = card_of(1, 1, 1);
    c.material.maps[SINEW_MAP_BASE_COLOR] = add_texture(bed, scene, quarters);
    sinew_pixels picture = shoot_card(bed, scene, c);
    assert_color(picture, 0.25, 0.25, RED);
    assert_color(picture, 0.75, 0.25, GREEN);
    assert_color(picture, 0.25, 0.75, BLUE);
    assert_color(picture, 0.75, 0.75, 0x804020);
}

TEST(a_map_follows_its_uv_set_and_transform)
{
    static const sinew_vec2 nowhere[4] = {{0}};
    sinew_scene *scene = start_scene(bed);
    card c = card_of(1, 1, 1);
    c.geometry.uvs[1] = c.geometry.uvs[0];
    c.geometry.uvs[0] = nowhere;
    sinew_texture *map = &c.material.maps[SINEW_MAP_BASE_COLOR];
    *map = add_texture(bed, scene, quarters);
    map->uv_set = 1;
    /* (u, v) becomes (v + 0.5, -u), and both wrap. */
    map->rotation = 1.5707963f;
    map->offset.x = 0.5f;
    sinew_pixels picture = shoot_card(bed, scene, c);
    assert_color(picture, 0.25, 0.25, 0x804020);
    assert_color(picture, 0.75, 0.25, GREEN);
    assert_color(picture, 0.25, 0.75, BLUE);
}

TEST(factors_and_vertex_colours_multiply_in_linear_light)
{
    static const sinew_vec4 colors[] = {
        {1, 0.5f, 0, 1}, {1, 0.5f, 0, 1}, {1, 0.5f, 0, 1}, {1, 0.5f, 0, 1}};
    card c = card_of(0.5f, 0.5f, 1);
    c.geometry.colors = colors;
    sinew_pixels picture = shoot_card(bed, start_scene(bed), c);
    assert_color(picture, 0.5, 0.5, HALF << 16 | QUARTER << 8);
}

TEST(only_fronts_show_even_when_mirrored)
{
    for (int kind = 0; kind < 3; kind++) {
        card c = card_of(1, 0, 0);
        c.joint.rest.scale.x = kind == 1 ? -1 : 1;
        c.material.double_sided = kind == 2;
        sinew_pixels front = shoot_card(bed, start_scene(bed), c);
        assert_color(front, 0.5, 0.5, RED);
        sinew_pixels back = render_on_each(bed, "scene.glb", "--size", "8x8", "--yaw", "180");
        assert_int_equal(count_color(back, RED) > 0, kind == 2);
    }
}

static void add_pane(test_bed *bed, sinew_scene *scene, card c, sinew_alpha mode, float alpha,
                     float z)
{
    c.material.alpha = mode;
    c.material.base_color.w = alpha;
    c.joint.rest.translation.z = z;
    add_card(bed, scene, c);
}

TEST(masks_cut_and_panes_blend_from_the_back)
{
    sinew_scene *scene = start_scene(bed);
    add_pane(bed, scene, card_of(1, 1, 1), SINEW_ALPHA_MASK, 0.4f, 0.4f);
    add_pane(bed, scene, card_of(1, 0, 0), SINEW_ALPHA_BLEND, 0.5f, 0.3f);
    add_pane(bed, scene, card_of(0, 1, 0), SINEW_ALPHA_BLEND, 0.5f, 0.2f);
    add_pane(bed, scene, card_of(0, 0, 1), SINEW_ALPHA_MASK, 0.6f, 0.1f);
    save_scene(bed, scene);
    sinew_pixels picture = shoot(bed, NULL);
    assert_color(picture, 0.5, 0.5, HALF << 16 | QUARTER << 8 | QUARTER);
}

/* The sun is up and to the left. */
TEST(normal_maps_lean_the_right_way_with_and_without_tangents)
{
    static const uint32_t left_right_up_down[] = {0x2680DA, 0xDA80DA, 0x80DADA, 0x8026DA};
    static const sinew_vec2 mirrored_uvs[] = {{1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (int kind = 0; kind < 4; kind++) {
        bool mirrored = kind & 1, has_tangents = kind & 2;
        sinew_vec4 t = {mirrored ? -1 : 1, 0, 0, mirrored ? -1 : 1}, tangents[] = {t, t, t, t};
        sinew_scene *scene = start_scene(bed);
        card c = card_of(0.4f, 0.4f, 0.4f);
        c.material.unlit = false;
        c.material.maps[SINEW_MAP_NORMAL] = add_texture(bed, scene, left_right_up_down);
        c.geometry.tangents = has_tangents ? tangents : NULL;
        if (mirrored)
            c.geometry.uvs[0] = mirrored_uvs;
        sinew_pixels picture = shoot_card(bed, scene, c);
        /* Mirroring swaps the top texels, and also which way each leans. */
        double up = mirrored ? 0.75 : 0.25;
        assert_true(color_at(picture, 0.25, 0.25) >> 16 >
                    (color_at(picture, 0.75, 0.25) >> 16) + 20);
        assert_true(color_at(picture, up, 0.75) >> 16 >
                    (color_at(picture, 1 - up, 0.75) >> 16) + 20);
    }
}

TEST(occlusion_darkens_and_emission_adds)
{
    sinew_scene *scene = start_scene(bed);
    card c = card_of(0.2f, 0.2f, 0);
    c.material.unlit = false;
    c.material.emissive.z = 0.5f;
    c.material.maps[SINEW_MAP_OCCLUSION] = add_texture(bed, scene, (uint32_t[]){RED, 0, RED, 0});
    c.material.maps[SINEW_MAP_EMISSIVE] = add_texture(bed, scene, (uint32_t[]){0, 0, BLUE, BLUE});
    sinew_pixels picture = shoot_card(bed, scene, c);
    assert_true(color_at(picture, 0.25, 0.25) >> 16 > (color_at(picture, 0.75, 0.25) >> 16) + 15);
    assert_in_range(color_at(picture, 0.75, 0.25) & 255, 0, 40);
    assert_in_range(color_at(picture, 0.75, 0.75) & 255, HALF, HALF + 4);
}

/* The sun is to the left and in front, so a shadow falls to the right of what casts it. */
TEST(one_part_shadows_another)
{
    sinew_scene *scene = start_scene(bed);
    card wall = card_of(0.4f, 0.4f, 0.4f), post = card_of(1, 0, 0);
    wall.material.unlit = false;
    post.joint.rest.scale.x = 0.1f;
    post.joint.rest.translation.z = 0.4f;
    add_card(bed, scene, post);
    sinew_pixels picture = shoot_card(bed, scene, wall);
    assert_true(color_at(picture, 0.37, 0.6) >> 16 > (color_at(picture, 0.63, 0.6) >> 16) + 30);
}

TEST(lines_and_points_are_drawn)
{
    static const uint32_t diagonal[] = {0, 2}, other_corners[] = {1, 3};
    sinew_scene *scene = start_scene(bed);
    card line = card_of(1, 0, 0), points = card_of(0, 0, 1);
    line.geometry.topology = SINEW_LINES;
    line.geometry.indices = diagonal;
    points.geometry.topology = SINEW_POINTS;
    points.geometry.indices = other_corners;
    line.geometry.index_count = points.geometry.index_count = 2;
    add_card(bed, scene, line);
    sinew_pixels picture = shoot_card(bed, scene, points);
    assert_in_range(count_color(picture, BLUE), 2, 2 * 9);
    assert_in_range(color_at(picture, 0.25, 0.25) & 255, 0, 160);
    assert_in_range(color_at(picture, 0.75, 0.25) & 255, 200, 255);
}

TEST(a_bad_image_is_a_warning)
{
    static const uint8_t cut[] = "\x89PNG\r\n\x1A\n";
    sinew_scene *scene = start_scene(bed);
    sinew_image image = {sizeof image, "skin", {cut, sizeof cut}};
    card c = card_of(0, 1, 0);
    c.material.maps[0].image = assert_added(bed, sinew_scene_add_image(scene, &image));
    add_card(bed, scene, c);
    save_scene(bed, scene);
    int status = bed_run(bed, "render", "scene.glb", "-o", "shot.png", "--size", "16x16");
    assert_contains(bed->err, "warning: scene.glb: image 0 skin is left out: PNG: ");
    bed->err = "";
    sinew_pixels picture = read_shot(bed, status);
    assert_color(picture, 0.5, 0.5, GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(an_image_stands_upright_and_keeps_its_colours),
        BED_TEST(a_map_follows_its_uv_set_and_transform),
        BED_TEST(factors_and_vertex_colours_multiply_in_linear_light),
        BED_TEST(only_fronts_show_even_when_mirrored),
        BED_TEST(masks_cut_and_panes_blend_from_the_back),
        BED_TEST(normal_maps_lean_the_right_way_with_and_without_tangents),
        BED_TEST(occlusion_darkens_and_emission_adds),
        BED_TEST(one_part_shadows_another),
        BED_TEST(lines_and_points_are_drawn),
        BED_TEST(a_bad_image_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
