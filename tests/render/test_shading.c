/* Pixels of each API against glTF's formulas. A board of tilted cards, one for each material and
 * angle, is drawn under the sun alone or an environment alone. */
#include "khronos.h"
#include "stage.h"

enum { ANGLES = 3, MAX_CARDS = 12 * ANGLES, ACROSS = 6, SIDE = 192 };

typedef struct board {
    sinew_scene *scene;
    uint32_t count;
    struct placed {
        sinew_material factors; /* with the maps multiplied in */
        sinew_vec3 centre;
        directions seen; /* the view and light are set once the show is open */
    } cards[MAX_CARDS];
} board;

typedef struct trial {
    environment *light;
    float sun; /* irradiance */
    sinew_vec3 (*predict)(const struct trial *t, const sinew_material *m, directions d);
    double levels; /* of 255, by which a pixel may miss */
} trial;

static sinew_material material_of(sinew_vec3 color, float metallic, float roughness)
{
    sinew_material m = sinew_material_defaults();
    m.base_color = (sinew_vec4){color.x, color.y, color.z, 1};
    m.metallic = metallic;
    m.roughness = roughness;
    return m;
}

/* The normals are in the card's own space. Each angle faces both the sun and the camera: near the
 * highlight, off it, and steeply. */
static void add_angles(test_bed *bed, board *b, card c, sinew_material factors, sinew_vec3 normal,
                       sinew_vec3 coat_normal)
{
    static const sinew_vec3 facings[ANGLES] = {
        {-0.3f, 0.25f, 1}, {0.1f, -0.1f, 1}, {-1.5f, 0.8f, 1}};
    for (int i = 0; i < ANGLES; i++, b->count++) {
        assert_true(b->count < MAX_CARDS);
        sinew_vec3 to = vec3_normalize(facings[i]);
        sinew_quat turn = quat_normalize((sinew_quat){-to.y, to.x, 0, 1 + to.z});
        uint32_t row = b->count / ACROSS;
        c.joint.rest.rotation = turn;
        c.joint.rest.translation = (sinew_vec3){4 * (float)(b->count % ACROSS), 4 * (float)row, 0};
        add_card(bed, b->scene, c);
        b->cards[b->count] =
            (struct placed){factors,
                            c.joint.rest.translation,
                            {quat_rotate(turn, normal), quat_rotate(turn, coat_normal)}};
    }
}

static void add_material(test_bed *bed, board *b, sinew_material m)
{
    card c = card_of(1, 1, 1);
    c.material = m;
    add_angles(bed, b, c, m, (sinew_vec3){0, 0, 1}, (sinew_vec3){0, 0, 1});
}

static double to_srgb(double x)
{
    return 255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1 / 2.4) - 0.055);
}

static float from_srgb(uint8_t byte)
{
    double x = byte / 255.0;
    return (float)(x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
}

static sinew_vec3 xyz(sinew_vec4 v)
{
    return (sinew_vec3){v.x, v.y, v.z};
}

/* The pixel that shows a card's centre. Sets the view to that of the pixel's own centre. */
static size_t locate(const show *s, struct placed *p)
{
    sinew_vec3 forward = xyz(s->view.forward), right = xyz(s->view.right), up = xyz(s->view.up);
    sinew_vec3 ray = vec3_sub(affine_point(&s->instances->place, p->centre), xyz(s->view.eye));
    ray = vec3_scale(ray, 1 / vec3_dot(ray, forward));
    float column = floorf((vec3_dot(ray, right) / vec3_dot(right, right) + 1) * SIDE / 2);
    float row = floorf((1 - vec3_dot(ray, up) / vec3_dot(up, up)) * SIDE / 2);
    ray = vec3_add(forward, vec3_add(vec3_scale(right, (2 * column + 1) / SIDE - 1),
                                     vec3_scale(up, 1 - (2 * row + 1) / SIDE)));
    p->seen.view = vec3_scale(vec3_normalize(ray), -1);
    p->seen.light = xyz(s->view.to_sun);
    return (size_t)row * SIDE + (size_t)column;
}

static void check_pixel(const uint8_t *got, sinew_vec3 light, const trial *t, uint32_t index)
{
    const float channels[3] = {light.x, light.y, light.z};
    for (int c = 0; c < 3; c++) {
        assert_true(channels[c] < 0.75f); /* where highlights begin to be rolled off */
        if (!(fabs(got[c] - to_srgb(channels[c])) <= t->levels))
            fail_msg("channel %d of card %u is %d, not %.1f", c, index, got[c],
                     to_srgb(channels[c]));
    }
}

static void check_board(test_bed *bed, board *b, trial t)
{
    sinew_model *model = bed_compile(bed, b->scene);
    motion rest = {.clip = SINEW_NONE};
    show s = {hire(bed, model, NULL), NULL, &rest, 1, .aspect = 1, .frame_count = 1};
    assert_true(show_open(&s));
    s.view.sun = (sinew_vec4){t.sun, t.sun, t.sun, 0};
    s.view.haze_start = 1e6f;
    const sinew_pixels *pictures[GRAPHICS_COUNT] = {0};
    for (graphics api = FIRST_API; api <= LAST_API; api++)
        pictures[api] = draw_on(bed, api, model, &s, (take){SIDE, t.light});
    for (uint32_t i = 0; i < b->count; i++) {
        size_t pixel = locate(&s, &b->cards[i]);
        sinew_vec3 light = t.predict(&t, &b->cards[i].factors, b->cards[i].seen);
        for (graphics api = FIRST_API; api <= LAST_API; api++)
            check_pixel(pictures[api]->rgba + 4 * pixel, light, &t, i);
    }
    show_close(&s);
    sinew_model_destroy(model);
    sinew_scene_destroy(b->scene);
}

static sinew_vec3 night(sinew_vec3 direction)
{
    (void)direction;
    return (sinew_vec3){0};
}

static sinew_vec3 sunlit(const trial *t, const sinew_material *m, directions d)
{
    return vec3_add(vec3_scale(khronos_reflected(m, d), t->sun), khronos_emitted(m, d));
}

static const sinew_vec3 black = {0}, white = {1, 1, 1}, rust = {0.5f, 0.15f, 0.03f};

/* Head-on, D = 1 / (pi alpha^2), V = 1 / 4 and F = f0. */
TEST(the_formulas_give_values_worked_out_on_paper)
{
    sinew_vec3 up = {0, 1, 0};
    directions d = {up, up, up, up};
    sinew_material m = material_of(rust, 1, 0.5f);
    assert_near(khronos_reflected(&m, d).x, 0.5 * 4 / M_PI, 1e-6);
    m.metallic = 0;
    assert_near(khronos_reflected(&m, d).x, (0.04 * 4 + 0.96 * 0.5) / M_PI, 1e-6);
    m.ior = 3;
    assert_near(khronos_reflected(&m, d).x, (0.25 * 4 + 0.75 * 0.5) / M_PI, 1e-6);
    m.clearcoat = m.clearcoat_roughness = 1;
    assert_near(khronos_reflected(&m, d).x, (0.96 * 1.375 + 0.04 / 4) / M_PI, 1e-6);
}

TEST(metals_and_dielectrics_reflect_the_sun)
{
    board b = {start_scene(bed)};
    static const float finishes[][2] = {{1, 0.6f}, {1, 1}, {0.4f, 0.5f}, {0, 0.3f}, {0, 0.9f}};
    for (size_t i = 0; i < SINEW_COUNT(finishes); i++)
        add_material(bed, &b, material_of(rust, finishes[i][0], finishes[i][1]));
    /* An index of 0 is glTF's way to say a reflectance of 1. */
    static const float indices[] = {1, 1.33f, 2.42f, 0};
    for (size_t i = 0; i < SINEW_COUNT(indices); i++) {
        sinew_material m = material_of(vec3_scale(rust, 0.2f), 0, 0.65f);
        m.ior = indices[i];
        add_material(bed, &b, m);
    }
    sinew_material m = material_of(rust, 0, 0.6f);
    m.specular = 0.5f;
    m.specular_color = (sinew_vec3){0.1f, 40, 6};
    add_material(bed, &b, m);
    check_board(bed, &b, (trial){night, 1.2f, sunlit, 1});
}

TEST(sheen_and_clearcoat_lie_over_the_base_in_turn)
{
    board b = {start_scene(bed)};
    static const float roughnesses[] = {0.35f, 0.6f, 1};
    for (size_t i = 0; i < SINEW_COUNT(roughnesses); i++) {
        sinew_material m = material_of(rust, 0, 0.7f), coated = m;
        m.sheen_color = (sinew_vec3){0, 0.4f, 0.9f};
        m.sheen_roughness = roughnesses[i];
        add_material(bed, &b, m);
        coated.clearcoat = m.clearcoat = 0.9f;
        coated.clearcoat_roughness = m.clearcoat_roughness = roughnesses[i];
        add_material(bed, &b, coated);
        m.emissive = (sinew_vec3){0, 0.2f, 0};
        m.emissive_strength = 2;
        add_material(bed, &b, m);
    }
    check_board(bed, &b, (trial){night, 2, sunlit, 1});
}

static sinew_vec3 decoded_color(const uint8_t *texel)
{
    return (sinew_vec3){from_srgb(texel[0]), from_srgb(texel[1]), from_srgb(texel[2])};
}

static sinew_vec3 decoded_normal(const uint8_t *texel, float scale)
{
    return vec3_normalize((sinew_vec3){((float)texel[0] / 127.5f - 1) * scale,
                                       ((float)texel[1] / 127.5f - 1) * scale,
                                       (float)texel[2] / 127.5f - 1});
}

/* An image has its texel only where the UVs of one set point. */
static sinew_texture add_lone_texel(test_bed *bed, sinew_scene *scene, const uint8_t *texel,
                                    uint32_t uv_set)
{
    uint8_t row[SINEW_MAX_UV_SETS][4] = {{0}};
    memcpy(row[uv_set], texel, 4);
    sinew_texture map = add_image(bed, scene, (sinew_pixels){SINEW_MAX_UV_SETS, 1, row[0]});
    map.uv_set = uv_set;
    return map;
}

TEST(every_map_scales_its_factor_by_its_own_channel_and_uv_set)
{
    static const uint8_t texels[SINEW_MAP_SPECULAR_COLOR + 1][4] = {
        [SINEW_MAP_BASE_COLOR] = {200, 120, 60, 255},
        [SINEW_MAP_METALLIC_ROUGHNESS] = {250, 153, 51, 10},
        [SINEW_MAP_NORMAL] = {100, 140, 240, 255},
        [SINEW_MAP_OCCLUSION] = {0, 0, 0, 0}, /* which leaves the sun alone */
        [SINEW_MAP_EMISSIVE] = {10, 20, 70, 255},
        [SINEW_MAP_CLEARCOAT] = {204, 10, 60, 100},
        [SINEW_MAP_CLEARCOAT_ROUGHNESS] = {250, 102, 200, 20},
        [SINEW_MAP_CLEARCOAT_NORMAL] = {150, 120, 250, 255},
        [SINEW_MAP_SHEEN_COLOR] = {60, 180, 120, 20},
        [SINEW_MAP_SHEEN_ROUGHNESS] = {20, 60, 250, 204},
        [SINEW_MAP_TRANSMISSION] = {255, 255, 255, 255}, /* which is only kept */
        [SINEW_MAP_SPECULAR] = {250, 20, 60, 153},
        [SINEW_MAP_SPECULAR_COLOR] = {80, 130, 220, 10},
    };
    static const sinew_vec4 tangents[] = {{1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}};
    board b = {start_scene(bed)};
    card c = card_of(1, 1, 1);
    sinew_vec2 uvs[SINEW_MAX_UV_SETS][4];
    for (int set = 0; set < SINEW_MAX_UV_SETS; set++) {
        for (int v = 0; v < 4; v++)
            uvs[set][v] = (sinew_vec2){((float)set + 0.5f) / SINEW_MAX_UV_SETS, 0.5f};
        c.geometry.uvs[set] = uvs[set];
    }
    c.geometry.tangents = tangents;
    sinew_material m = material_of(white, 1, 1);
    m.emissive = m.sheen_color = white;
    m.specular_color = (sinew_vec3){8, 8, 8};
    m.clearcoat = m.clearcoat_roughness = m.sheen_roughness = 1;
    m.normal_scale = 0.5f;
    m.clearcoat_normal_scale = -1.5f;
    c.material = m;
    for (uint32_t map = 0; map < SINEW_COUNT(texels); map++)
        c.material.maps[map] = add_lone_texel(bed, b.scene, texels[map], map % SINEW_MAX_UV_SETS);

    sinew_vec3 base = decoded_color(texels[SINEW_MAP_BASE_COLOR]);
    m.base_color = (sinew_vec4){base.x, base.y, base.z, 1};
    m.emissive = decoded_color(texels[SINEW_MAP_EMISSIVE]);
    m.sheen_color = decoded_color(texels[SINEW_MAP_SHEEN_COLOR]);
    m.specular_color = vec3_scale(decoded_color(texels[SINEW_MAP_SPECULAR_COLOR]), 8);
    m.metallic = 0.2f;
    m.roughness = m.specular = 0.6f;
    m.clearcoat = m.sheen_roughness = 0.8f;
    m.clearcoat_roughness = 0.4f;
    for (int repeat = 0; repeat < 2; repeat++)
        add_angles(bed, &b, c, m, decoded_normal(texels[SINEW_MAP_NORMAL], 0.5f),
                   decoded_normal(texels[SINEW_MAP_CLEARCOAT_NORMAL], -1.5f));
    check_board(bed, &b, (trial){night, 2, sunlit, 1});
}

static sinew_vec3 furnace(sinew_vec3 direction)
{
    (void)direction;
    return (sinew_vec3){0.7f, 0.5f, 0.2f};
}

static sinew_vec3 unchanged(const trial *t, const sinew_material *m, directions d)
{
    (void)m;
    return t->light(d.view);
}

TEST(whatever_is_white_vanishes_in_even_light)
{
    board b = {start_scene(bed)};
    for (int i = 0; i < 3; i++) {
        sinew_material m = material_of(white, 1, (float)i / 2);
        add_material(bed, &b, m);
        m.metallic = 0;
        add_material(bed, &b, m);
        m.sheen_color = white;
        m.clearcoat = 1;
        m.sheen_roughness = m.clearcoat_roughness = m.roughness;
        add_material(bed, &b, m);
    }
    check_board(bed, &b, (trial){furnace, 0, unchanged, 1});
}

/* Red rises towards +X, green towards +Y, and blue towards +Z. */
static sinew_vec3 compass(sinew_vec3 direction)
{
    return vec3_scale(vec3_add(direction, white), 0.35f);
}

static sinew_vec3 mirrored(const trial *t, const sinew_material *m, directions d)
{
    (void)m;
    return t->light(vec3_sub(vec3_scale(d.normal, 2 * vec3_dot(d.normal, d.view)), d.view));
}

TEST(a_mirror_shows_the_environment)
{
    board b = {start_scene(bed)};
    for (int i = 0; i < 12; i++)
        add_material(bed, &b, material_of(white, 1, 0));
    check_board(bed, &b, (trial){compass, 0, mirrored, 1});
}

static sinew_vec3 gathered(const trial *t, const sinew_material *m, directions d)
{
    return khronos_gathered(m, d, t->light);
}

/* The split sum takes a lobe to be round, which at a steep angle it is not, and adds the further
 * bounces that the formulas leave out. */
TEST(daylight_is_reflected_nearly_as_the_integral_says)
{
    board b = {start_scene(bed)};
    add_material(bed, &b, material_of(rust, 1, 0.25f));
    add_material(bed, &b, material_of(rust, 1, 0.5f));
    add_material(bed, &b, material_of(rust, 0, 0.9f));
    add_material(bed, &b, material_of(black, 0, 0.4f));
    sinew_material m = material_of(rust, 0, 0.8f);
    m.clearcoat = 1;
    m.clearcoat_roughness = 0.3f;
    add_material(bed, &b, m);
    m.clearcoat = 0;
    m.sheen_color = (sinew_vec3){0, 0.4f, 0.9f};
    m.sheen_roughness = 0.6f;
    add_material(bed, &b, m);
    check_board(bed, &b, (trial){open_air, 0, gathered, 10});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_formulas_give_values_worked_out_on_paper),
        BED_TEST(metals_and_dielectrics_reflect_the_sun),
        BED_TEST(sheen_and_clearcoat_lie_over_the_base_in_turn),
        BED_TEST(every_map_scales_its_factor_by_its_own_channel_and_uv_set),
        BED_TEST(whatever_is_white_vanishes_in_even_light),
        BED_TEST(a_mirror_shows_the_environment),
        BED_TEST(daylight_is_reflected_nearly_as_the_integral_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
