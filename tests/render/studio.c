#include "studio.h"

#include "io/png.h"

#include <stdlib.h>

const char *const api_words[GRAPHICS_COUNT] = {"gl", "vulkan"};

card card_of(float red, float green, float blue)
{
    static const sinew_vec3 corners[] = {{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}};
    static const sinew_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const sinew_vec2 uvs[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    card c = {sinew_joint_defaults(), sinew_material_defaults(), sinew_geometry_defaults()};
    c.material.base_color = (sinew_vec4){red, green, blue, 1};
    c.material.metallic = 0;
    c.material.unlit = true;
    c.geometry.vertex_count = 4;
    c.geometry.positions = corners;
    c.geometry.normals = normals;
    c.geometry.uvs[0] = uvs;
    c.geometry.index_count = 6;
    c.geometry.indices = indices;
    return c;
}

uint32_t add_card(test_bed *bed, sinew_scene *scene, card c)
{
    sinew_part part = sinew_part_defaults();
    c.geometry.material = assert_added(bed, sinew_scene_add_material(scene, &c.material));
    part.joint = assert_added(bed, sinew_scene_add_joint(scene, &c.joint));
    part.mesh = assert_added(bed, sinew_scene_add_mesh(scene, &c.geometry));
    assert_added(bed, sinew_scene_add_part(scene, &part));
    return part.joint;
}

sinew_texture add_image(test_bed *bed, sinew_scene *scene, sinew_pixels pixels)
{
    sinew_image image = sinew_image_defaults();
    assert_ok(bed, sinew_png_encode(bed->arena, &pixels, &image.file));
    sinew_texture map = sinew_material_defaults().maps[0];
    map.image = assert_added(bed, sinew_scene_add_image(scene, &image));
    return map;
}

sinew_texture add_texture(test_bed *bed, sinew_scene *scene, const uint32_t colors[4])
{
    uint8_t rgba[16];
    for (int i = 0; i < 16; i++)
        rgba[i] = (uint8_t)(i % 4 == 3 ? 255 : colors[i / 4] >> (16 - 8 * (i % 4)));
    sinew_texture map = add_image(bed, scene, (sinew_pixels){2, 2, rgba});
    map.magnify = map.minify = SINEW_FILTER_NEAREST;
    return map;
}

void add_slide(test_bed *bed, sinew_scene *scene, uint32_t joint, sinew_vec3 to)
{
    const float times[] = {0, 1}, values[] = {0, 0, 0, to.x, to.y, to.z};
    sinew_track track = sinew_track_defaults();
    track.target = joint;
    track.key_count = 2;
    track.times = times;
    track.values = values;
    sinew_clip_info clip = sinew_clip_defaults();
    clip.name = "slide";
    assert_added(bed, sinew_scene_add_clip(scene, &clip, &track, 1));
}

void need_graphics(void)
{
    setenv("SINEW_VALIDATE", "1", 1);
    if (FIRST_API > LAST_API) {
        print_message("this needs libepoxy-dev, or libvulkan-dev and glslc\n");
        skip();
    }
}

void need_both_apis(void)
{
    need_graphics();
    if (FIRST_API == LAST_API) {
        print_message("this needs libepoxy-dev, libvulkan-dev and glslc\n");
        skip();
    }
}

sinew_scene *start_scene(test_bed *bed)
{
    need_graphics();
    sinew_scene *scene = sinew_scene_create(bed->context);
    assert_ok(bed, scene);
    return scene;
}

void save_scene(test_bed *bed, sinew_scene *scene)
{
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "scene.glb"), NULL));
    sinew_scene_destroy(scene);
}

sinew_pixels render_words_on_each(test_bed *bed, const char *const *arguments)
{
    enum { BACKEND = 5, MAX_WORDS = 32 };
    const char *words[MAX_WORDS] = {SINEW_COMMAND, "render", "-o", "shot.png", "--backend"};
    for (size_t i = 0; arguments[i]; i++) {
        assert_true(BACKEND + 2 + i < MAX_WORDS);
        words[BACKEND + 1 + i] = arguments[i];
    }
    sinew_pixels pictures[GRAPHICS_COUNT] = {{0}};
    for (graphics api = FIRST_API; api <= LAST_API; api++) {
        words[BACKEND] = api_words[api];
        pictures[api] = read_shot(bed, bed_run_words(bed, words));
        assert_pictures_match(pictures[api], pictures[FIRST_API]);
    }
    return pictures[FIRST_API];
}

sinew_pixels read_shot(test_bed *bed, int status)
{
    assert_string_equal(bed->err, "");
    assert_int_equal(status, 0);
    return read_picture(bed, bed_path(bed, "shot.png"));
}

sinew_pixels read_picture(test_bed *bed, const char *path)
{
    sinew_pixels *decoded = sinew_pixels_decode(bed->context, bed_read(bed, path));
    assert_ok(bed, decoded);
    sinew_pixels kept = *decoded;
    kept.rgba = SINEW_COPY(bed->arena, kept.rgba, (size_t)kept.width * kept.height * 4);
    sinew_pixels_destroy(decoded);
    return kept;
}

double differing_share(sinew_pixels a, sinew_pixels b)
{
    assert_true(a.width == b.width && a.height == b.height);
    size_t count = (size_t)a.width * a.height, differing = 0;
    for (size_t i = 0; i < count; i++) {
        bool differs = false;
        for (size_t c = 4 * i; c < 4 * i + 4; c++)
            differs |= abs(a.rgba[c] - b.rgba[c]) > 4;
        differing += differs;
    }
    return (double)differing / (double)count;
}

static uint32_t color_of(const uint8_t *pixel)
{
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

uint32_t color_at(sinew_pixels picture, double x, double y)
{
    size_t row = (size_t)(y * picture.height), column = (size_t)(x * picture.width);
    return color_of(picture.rgba + 4 * (row * picture.width + column));
}

bool colors_match(uint32_t a, uint32_t b)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 2)
            return false;
    return true;
}

uint32_t count_color(sinew_pixels picture, uint32_t color)
{
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
        count += colors_match(color_of(picture.rgba + 4 * i), color);
    return count;
}
