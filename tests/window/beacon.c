#include "beacon.h"

#include "support/arm.h"

#include <stdlib.h>

static uint32_t add_material(test_bed *bed, sinew_scene *scene, bool is_ball)
{
    sinew_material material = sinew_material_defaults();
    material.metallic = material.specular = 0;
    material.double_sided = true;
    material.unlit = !is_ball;
    material.base_color = is_ball ? (sinew_vec4){1, 0.2f, 0, 1} : (sinew_vec4){0, 0, 0, 1};
    if (is_ball) {
        const char *path = bed_path(bed, ".texel.png");
        sinew_image image = sinew_image_defaults();
        assert_ok(bed, sinew_pixels_save(bed->context,
                                         &(sinew_pixels){1, 1, (uint8_t[]){255, 0, 255, 255}}, 1, 0,
                                         path));
        image.file = bed_read(bed, path);
        material.maps[SINEW_MAP_BASE_COLOR].image =
            assert_added(bed, sinew_scene_add_image(scene, &image));
    }
    return assert_added(bed, sinew_scene_add_material(scene, &material));
}

static void add_post(test_bed *bed, sinew_scene *scene, uint32_t joint)
{
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.material = add_material(bed, scene, false);
    mesh.positions =
        (const sinew_vec3[]){{-0.05f, 0, 0}, {0.05f, 0, 0}, {0.05f, 2, 0}, {-0.05f, 2, 0}};
    mesh.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    mesh.vertex_count = 4;
    mesh.index_count = 6;
    add_placed_mesh(bed, scene, &mesh, joint, SINEW_NONE);
}

static void add_ball(test_bed *bed, sinew_scene *scene, uint32_t joint)
{
    const sinew_vec3 normals[] = {{1, 0, 0},  {0, 1, 0}, {-1, 0, 0},
                                  {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    sinew_vec3 positions[6];
    sinew_vec4 tangents[6];
    for (int i = 0; i < 6; i++) {
        const sinew_vec3 along = normals[(i + 1) % 4];
        positions[i] = vec3_scale(normals[i], 0.15f);
        tangents[i] = (sinew_vec4){along.x, along.y, along.z, 1};
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.material = add_material(bed, scene, true);
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.tangents = tangents;
    mesh.uvs[0] = (const sinew_vec2[6]){{0}};
    mesh.indices =
        (const uint32_t[]){0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5};
    mesh.morphs = &(sinew_morph){"swell", 6, NULL, positions};
    mesh.vertex_count = 6;
    mesh.index_count = 24;
    mesh.morph_count = 1;
    add_placed_mesh(bed, scene, &mesh, joint, SINEW_NONE);
}

void write_beacon(test_bed *bed, const char *name, float slide_to, bool mesh)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    const uint32_t post = add_bone(bed, scene, "post", SINEW_NONE, (sinew_vec3){0}),
                   elbow = add_bone(bed, scene, "elbow", post, (sinew_vec3){1, 0, 0}),
                   ball = add_bone(bed, scene, "ball", elbow, (sinew_vec3){-0.5f, 1, 0});
    if (mesh) {
        add_post(bed, scene, post);
        add_ball(bed, scene, ball);
    }
    const sinew_track slide = keyed_track(SINEW_TRANSLATION, ball, SINEW_LINEAR, 2,
                                          (const float[]){0, 2},
                                          (const float[]){-0.5f, 1, 0, slide_to - 1, 1, 0}),
                      lift = keyed_track(SINEW_TRANSLATION, ball, SINEW_LINEAR, 2,
                                         (const float[]){0, 1},
                                         (const float[]){-0.5f, 1, 0, -0.5f, 2, 0});
    sinew_clip_info info = sinew_clip_defaults();
    info.name = mesh ? "slide" : "its slide";
    info.events = &(sinew_event){"halfway", 1};
    info.event_count = 1;
    assert_added(bed, sinew_scene_add_clip(scene, &info, &slide, 1));
    add_named_clip(bed, scene, mesh ? "lift" : "its lift", &lift, 1);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, name), NULL));
    sinew_scene_destroy(scene);
}

patch find_patch(sinew_pixels picture, color_test *is_wanted)
{
    patch found = {.box = {INT32_MAX, INT32_MAX}};
    double total[2] = {0};
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        const uint8_t *p = picture.rgba + 4 * (size_t)i;
        const int x = (int)(i % picture.width), y = (int)(i / picture.width);
        if (!is_wanted(p[0], p[1], p[2]))
            continue;
        found.count++;
        total[0] += x;
        total[1] += y;
        found.box = (area){SINEW_MIN(found.box.left, x), SINEW_MIN(found.box.top, y),
                           SINEW_MAX(found.box.right, x + 1), SINEW_MAX(found.box.bottom, y + 1)};
    }
    found.middle = (sinew_vec2){(float)(total[0] / found.count), (float)(total[1] / found.count)};
    return found;
}

bool is_red(int red, int green, int blue)
{
    return red > 100 && 3 * green < red && 3 * blue < red;
}

bool is_black(int red, int green, int blue)
{
    return red + green + blue < 12;
}

/* From 25 degrees to the left and 10 above, X is foreshortened, and rises a little as it recedes.
 * The tolerance leaves room for perspective. */
bool is_ball_at(sinew_pixels picture, double x, double y)
{
    const patch post = find_patch(picture, is_black), ball = find_patch(picture, is_red);
    const double unit = (post.box.bottom - post.box.top) / 2.0, shrink = 1 / (1 + 0.08 * x),
                 right = (ball.middle.x - post.middle.x) / unit,
                 up = ((double)post.box.bottom - ball.middle.y) / unit;
    return ball.count > 20 && fabs(right - 0.92 * x * shrink) < 0.07 &&
           fabs(up - (1 + (y - 1 + 0.07 * x) * shrink)) < 0.07;
}

double share_changed(sinew_pixels a, sinew_pixels b)
{
    const size_t count = (size_t)a.width * a.height;
    size_t changed = 0;
    if (a.width != b.width || a.height != b.height)
        return 1;
    for (size_t i = 0; i < 4 * count; i += 4)
        changed += abs(a.rgba[i] - b.rgba[i]) > 8 || abs(a.rgba[i + 1] - b.rgba[i + 1]) > 8 ||
                   abs(a.rgba[i + 2] - b.rgba[i + 2]) > 8;
    return (double)changed / (double)count;
}
