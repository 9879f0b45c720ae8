/* The examples for Ogre and Irrlicht, under Xvfb. Their pictures are held against the faces of
 * `sinew pose`, projected here, and against colours found by arithmetic. */
#include "creature.h"
#include "io/png.h"
#include "support/arm.h"

#include <stdlib.h>
#include <unistd.h>

enum { WIDTH = 640, HEIGHT = 480 };

typedef struct engine {
    const char *program, *package;
} engine;

static const engine ogre = {SINEW_BUILD "/examples/engines/ogre_mesh", "libogre-1.12-dev"},
                    irrlicht = {SINEW_BUILD "/examples/engines/irrlicht_mesh", "libirrlicht-dev"};

static void require(const engine *e)
{
    if (access(e->program, X_OK) != 0) {
        print_message("Skipped: the example needs %s.\n", e->package);
        skip();
    }
}

/* Runs in the folder "run", where the picture must be all that it leaves. */
static sinew_pixels photograph(test_bed *bed, const engine *e, const char *file, const char *clip,
                               const char *seconds)
{
    assert_int_equal(bed_run_words(bed, (const char *[]){"mkdir", "run", NULL}), 0);
    const int status =
        bed_run_words(bed, (const char *[]){"env", "--chdir=run", "xvfb-run", "--auto-servernum",
                                            "--server-args=-screen 0 800x600x24", "timeout", "200",
                                            e->program, file, clip, seconds, "shot.png", NULL});
    if (status != 0)
        fail_msg("%s failed:\n%s%s", e->program, bed->err, bed->out);
    assert_int_equal(bed_run_words(bed, (const char *[]){"ls", "-A", "run", NULL}), 0);
    assert_string_equal(bed->out, "shot.png\n");
    const sinew_pixels picture = read_png(bed, "run/shot.png");
    assert_true(picture.width == WIDTH && picture.height == HEIGHT);
    return picture;
}

typedef struct camera {
    sinew_vec3 eye, right, up, ahead;
} camera;

/* That of examples/engines/show.cpp, which is right-handed. */
static camera camera_for(test_bed *bed, const char *file)
{
    sinew_model *model = bed_load(bed, file);
    const sinew_box box = sinew_model_describe(model)->bounds;
    sinew_model_destroy(model);
    const sinew_vec3 away = {0.6f, 0.3f, 1.3f};
    camera c = {.eye = vec3_add(vec3_scale(vec3_add(box.min, box.max), 0.5f),
                                vec3_scale(away, vec3_distance(box.min, box.max))),
                .ahead = vec3_normalize(vec3_scale(away, -1))};
    c.right = vec3_normalize(vec3_cross(c.ahead, (sinew_vec3){0, 1, 0}));
    c.up = vec3_cross(c.right, c.ahead);
    return c;
}

/* In pixels from the top left. */
static sinew_vec2 project(const camera *c, sinew_vec3 point)
{
    const sinew_vec3 ray = vec3_sub(point, c->eye);
    const float scale = HEIGHT / 2.0f / tanf(0.7f / 2) / vec3_dot(ray, c->ahead);
    return (sinew_vec2){WIDTH / 2.0f + scale * vec3_dot(ray, c->right),
                        HEIGHT / 2.0f - scale * vec3_dot(ray, c->up)};
}

static bool is_left_of(sinew_vec2 from, sinew_vec2 to, sinew_vec2 p)
{
    return (to.x - from.x) * (p.y - from.y) < (to.y - from.y) * (p.x - from.x);
}

static void fill(bool *covered, sinew_vec2 a, sinew_vec2 b, sinew_vec2 c)
{
    const int left = (int)fmaxf(0, fminf(a.x, fminf(b.x, c.x))),
              right = (int)fminf(WIDTH - 1, fmaxf(a.x, fmaxf(b.x, c.x))),
              top = (int)fmaxf(0, fminf(a.y, fminf(b.y, c.y))),
              bottom = (int)fminf(HEIGHT - 1, fmaxf(a.y, fmaxf(b.y, c.y)));
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            const sinew_vec2 p = {(float)x + 0.5f, (float)y + 0.5f};
            if (is_left_of(a, b, p) && is_left_of(b, c, p) && is_left_of(c, a, p))
                covered[y * WIDTH + x] = true;
        }
}

/* The pixels that the demo's front faces cover, at a moment of its run. */
static const bool *silhouette(test_bed *bed, const camera *c, const char *seconds)
{
    assert_int_equal(
        bed_run(bed, "pose", SINEW_DEMO, "--clip", "run", "--time", seconds, "-o", "pose.obj"), 0);
    const sinew_bytes obj = bed_read(bed, bed_path(bed, "pose.obj"));
    sinew_vec2 *points = SINEW_NEW(bed->arena, sinew_vec2, obj.size / strlen("v 0 0 0\n"));
    bool *covered = SINEW_NEW(bed->arena, bool, (size_t)WIDTH *HEIGHT);
    size_t count = 0;
    for (char *at = (char *)obj.data; (at = strchr(at, '\n'));) {
        if (strncmp(++at, "v ", 2) == 0) {
            sinew_vec3 v;
            v.x = strtof(at + 2, &at);
            v.y = strtof(at, &at);
            v.z = strtof(at, &at);
            points[count++] = project(c, v);
        } else if (strncmp(at, "f ", 2) == 0) {
            sinew_vec2 corners[3];
            for (int i = 0; i < 3; i++)
                corners[i] = points[strtoul(strchr(at, ' '), &at, 10) - 1];
            fill(covered, corners[0], corners[1], corners[2]);
        }
    }
    return covered;
}

/* Of the pixels in either shape, the share that is not in both. */
static double mismatch(sinew_pixels picture, const bool *covered, bool mirrored)
{
    uint32_t either = 0, one = 0;
    for (size_t y = 0; y < HEIGHT; y++)
        for (size_t x = 0; x < WIDTH; x++) {
            const uint8_t *pixel = picture.rgba + 4 * (y * WIDTH + (mirrored ? WIDTH - 1 - x : x));
            const bool drawn = memcmp(pixel, picture.rgba, 3) != 0;
            either += drawn || covered[y * WIDTH + x];
            one += drawn != covered[y * WIDTH + x];
        }
    return (double)one / either;
}

static void assert_draws_the_pose(test_bed *bed, const engine *e)
{
    require(e);
    const camera c = camera_for(bed, SINEW_DEMO);
    const sinew_pixels picture = photograph(bed, e, SINEW_DEMO, "run", "0.2");
    const bool *then = silhouette(bed, &c, "0.2");
    const double same = mismatch(picture, then, false), mirrored = mismatch(picture, then, true),
                 later = mismatch(picture, silhouette(bed, &c, "0.2167"), false);
    print_message("The silhouette is off by %.2f%%; a frame later %.2f%%; mirrored %.2f%%\n",
                  100 * same, 100 * later, 100 * mirrored);
    const double allowed = 0.005;
    assert_true(same < allowed);
    assert_true(later > 4 * allowed);
    assert_true(mirrored > 4 * allowed);
}

/* A board of unit squares that face +Z, each of which tries one thing. */
typedef enum tile {
    BASE_COLOR,
    VERTEX_COLORS,
    TEXTURED,
    SHIFTED, /* by a half in its second UV set, repeating across and clamped down */
    MASKED,
    BLENDED,
    VEILED, /* blended, and textured */
    LIT,
    BACKWARD,
    DOUBLE_SIDED, /* and backward */
    MIRRORED,
    FINE, /* with more vertices than 16 bits can count */
    MORPHED,
    TILES
} tile;

/* In sRGB, 0.05 is 0x3f, 0.2 is 0x7c and 0.5 is 0xbc. The sun gives 0.4 + 0.6 * 0.8 of white. */
enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, WHITE = 0xffffff, SKY = 0x333366 };

/* The top left, top right, bottom left and bottom right. */
static const uint32_t quarters[TILES][4] = {
    [BASE_COLOR] = {0x7cbc3f, 0x7cbc3f, 0x7cbc3f, 0x7cbc3f},
    [VERTEX_COLORS] = {0x7c3fbc, 0x7c3fbc, 0x7c3fbc, 0x7c3fbc},
    [TEXTURED] = {0x7c0000, 0x00bc00, 0x00003f, 0x7cbc3f},
    [SHIFTED] = {WHITE, BLUE, WHITE, BLUE},
    [MASKED] = {RED, SKY, BLUE, WHITE},
    [BLENDED] = {0x9999b2, 0x9999b2, 0x9999b2, 0x9999b2},
    [VEILED] = {0x991933, SKY, 0x1919b2, 0x9999b2},
    [LIT] = {0xe0e0e0, 0xe0e0e0, 0xe0e0e0, 0xe0e0e0},
    [BACKWARD] = {SKY, SKY, SKY, SKY},
    [DOUBLE_SIDED] = {WHITE, WHITE, WHITE, WHITE},
    [MIRRORED] = {GREEN, RED, WHITE, BLUE},
    [FINE] = {RED, GREEN, BLUE, WHITE},
    [MORPHED] = {WHITE, SKY, WHITE, SKY},
};

static sinew_vec3 centre_of(tile t)
{
    const uint32_t column = t % 4, row = t / 4;
    return (sinew_vec3){1.25f * (float)column, -1.25f * (float)row, 0};
}

/* Its quarters are red, a green that is clear, blue and white. */
static void add_image(test_bed *bed, sinew_scene *scene)
{
    static const uint8_t colors[2][2][4] = {{{255, 0, 0, 255}, {0, 255, 0, 0}},
                                            {{0, 0, 255, 255}, {255, 255, 255, 255}}};
    uint8_t rgba[16][16][4];
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++)
            memcpy(rgba[y][x], colors[y / 8][x / 8], 4);
    sinew_image image = sinew_image_defaults();
    assert_ok(bed,
              sinew_png_encode(bed->arena, &(sinew_pixels){16, 16, (uint8_t *)rgba}, &image.file));
    assert_added(bed, sinew_scene_add_image(scene, &image));
}

static sinew_material material_of(tile t)
{
    sinew_material material = sinew_material_defaults();
    sinew_texture *map = &material.maps[SINEW_MAP_BASE_COLOR];
    material.unlit = t != LIT;
    material.double_sided = t == DOUBLE_SIDED;
    if (t == TEXTURED || t == SHIFTED || t == MASKED || t == VEILED || t == MIRRORED || t == FINE)
        map->image = 0;
    if (t == BASE_COLOR || t == TEXTURED)
        material.base_color = (sinew_vec4){0.2f, 0.5f, 0.05f, 1};
    if (t == VERTEX_COLORS)
        material.base_color = (sinew_vec4){0.5f, 0.25f, 0.5f, 1};
    if (t == SHIFTED) {
        map->uv_set = 1;
        map->offset = (sinew_vec2){0.5f, 0.5f};
        map->wrap_v = SINEW_WRAP_CLAMP;
    }
    if (t == MASKED)
        material.alpha = SINEW_ALPHA_MASK;
    if (t == BLENDED || t == VEILED) {
        material.alpha = SINEW_ALPHA_BLEND;
        material.base_color.w = 0.5f;
    }
    return material;
}

/* Each has a morph target that squeezes it into its left half. */
static void add_tile(test_bed *bed, sinew_scene *scene, tile t)
{
    const uint32_t side = t == FINE ? 320 : 2, count = side * side;
    sinew_vec3 *positions = SINEW_NEW(bed->arena, sinew_vec3, count),
               *normals = SINEW_NEW(bed->arena, sinew_vec3, count),
               *squeeze = SINEW_NEW(bed->arena, sinew_vec3, count);
    sinew_vec2 *uvs = SINEW_NEW(bed->arena, sinew_vec2, count);
    sinew_vec4 *colors = SINEW_NEW(bed->arena, sinew_vec4, count);
    uint32_t *indices = SINEW_NEW(bed->arena, uint32_t, 6 * count);
    sinew_geometry mesh = sinew_geometry_defaults();
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t x = i % side, y = i / side;
        uvs[i] = (sinew_vec2){(float)x / (float)(side - 1), (float)y / (float)(side - 1)};
        positions[i] = (sinew_vec3){uvs[i].x - 0.5f, 0.5f - uvs[i].y, 0};
        normals[i].z = 1;
        squeeze[i].x = -uvs[i].x / 2;
        colors[i] = (sinew_vec4){0.4f, 0.2f, 1, 1};
        const uint32_t quad[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
        for (int k = 0; k < 6 && x + 1 < side && y + 1 < side; k++)
            indices[mesh.index_count++] = quad[t == BACKWARD || t == DOUBLE_SIDED ? 5 - k : k];
    }
    const sinew_material material = material_of(t);
    mesh.material = assert_added(bed, sinew_scene_add_material(scene, &material));
    mesh.vertex_count = count;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.uvs[0] = t == SHIFTED ? SINEW_NEW(bed->arena, sinew_vec2, count) : uvs;
    mesh.uvs[1] = t == SHIFTED ? uvs : NULL;
    mesh.colors = t == VERTEX_COLORS ? colors : NULL;
    mesh.indices = indices;
    mesh.morph_count = 1;
    mesh.morphs = &(sinew_morph){"squeeze", count, NULL, squeeze};

    sinew_joint joint = sinew_joint_defaults();
    joint.rest.translation = centre_of(t);
    joint.rest.scale.x = t == MIRRORED ? -1 : 1;
    add_placed_mesh(bed, scene, &mesh, assert_added(bed, sinew_scene_add_joint(scene, &joint)),
                    SINEW_NONE);
}

static const char *write_board(test_bed *bed)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    assert_ok(bed, scene);
    add_image(bed, scene);
    for (tile t = 0; t < TILES; t++)
        add_tile(bed, scene, t);
    const float times[] = {0, 1, 2}, weights[] = {0, 1, 0};
    const sinew_track track = keyed_track(SINEW_CHANNEL, MORPHED, SINEW_LINEAR, 3, times, weights);
    add_named_clip(bed, scene, "squeeze", &track, 1);
    const char *path = bed_path(bed, "board.glb");
    assert_ok(bed, sinew_scene_save(bed->context, scene, path, NULL));
    sinew_scene_destroy(scene);
    return path;
}

static void assert_draws_the_board(test_bed *bed, const engine *e)
{
    require(e);
    const char *board = write_board(bed);
    const camera c = camera_for(bed, board);
    const sinew_pixels picture = photograph(bed, e, board, "0", "3"); /* in its second lap */
    for (tile t = 0; t < TILES; t++)
        for (int q = 0; q < 4; q++) {
            const sinew_vec3 offset = {q % 2 ? 0.25f : -0.25f, q / 2 ? -0.25f : 0.25f, 0};
            const sinew_vec2 at = project(&c, vec3_add(centre_of(t), offset));
            const uint8_t *got = picture.rgba + 4 * ((size_t)at.y * WIDTH + (size_t)at.x);
            for (int i = 0; i < 3; i++)
                if (abs(got[i] - (uint8_t)(quarters[t][q] >> (16 - 8 * i))) > 2)
                    fail_msg("quarter %d of tile %d is %02x%02x%02x, not %06x", q, t, got[0],
                             got[1], got[2], quarters[t][q]);
        }
}

static void assert_refuses(test_bed *bed, int status, const char *reason, const char *const *words)
{
    assert_int_equal(bed_run_words(bed, words), status);
    assert_contains(bed->err, reason);
}

static void assert_says_what_is_wrong(test_bed *bed, const engine *e)
{
    require(e);
    assert_refuses(bed, 1, "absent.glb", (const char *[]){e->program, "absent.glb", NULL});
    assert_refuses(bed, 1, "no clip \"fly\"",
                   (const char *[]){e->program, SINEW_DEMO, "fly", NULL});
    assert_refuses(bed, 2, "usage",
                   (const char *[]){e->program, SINEW_DEMO, "run", "soon", "shot.png", NULL});
    assert_refuses(bed, 1, "display",
                   (const char *[]){"env", "--unset=DISPLAY", e->program, SINEW_DEMO, NULL});
}

TEST(ogre_draws_the_pose_and_neither_the_next_nor_its_mirror)
{
    assert_draws_the_pose(bed, &ogre);
}

TEST(irrlicht_draws_the_pose_and_neither_the_next_nor_its_mirror)
{
    assert_draws_the_pose(bed, &irrlicht);
}

TEST(ogre_draws_each_kind_of_surface)
{
    assert_draws_the_board(bed, &ogre);
}

TEST(irrlicht_draws_each_kind_of_surface)
{
    assert_draws_the_board(bed, &irrlicht);
}

TEST(ogre_says_what_is_wrong)
{
    assert_says_what_is_wrong(bed, &ogre);
}

TEST(irrlicht_says_what_is_wrong)
{
    assert_says_what_is_wrong(bed, &irrlicht);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(ogre_draws_the_pose_and_neither_the_next_nor_its_mirror),
        BED_TEST(irrlicht_draws_the_pose_and_neither_the_next_nor_its_mirror),
        BED_TEST(ogre_draws_each_kind_of_surface),
        BED_TEST(irrlicht_draws_each_kind_of_surface),
        BED_TEST(ogre_says_what_is_wrong),
        BED_TEST(irrlicht_says_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
