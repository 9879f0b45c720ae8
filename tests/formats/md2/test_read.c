#include "io/buffer.h"
#include "support/bed.h"

#include <stdio.h>

enum { VERSION = 1, SKIN_WIDTH = 2, FRAME_BYTES = 4, FRAME_COUNT = 10, HEADER_BYTES = 68 };
enum { TRIANGLES_AT = HEADER_BYTES + 64 + 20, FRAMES_AT = TRIANGLES_AT + 24 };

/* A square of two clockwise triangles with a seam at point 0. Frame k is 10 k units up. */
static sinew_bytes make_md2(test_bed *bed, const char *skin, const char *const *names)
{
    uint32_t count = 0;
    while (names[count])
        count++;
    const uint32_t header[] = {
        0x32504449,   8,         8, 4, 60, 1, 4, 5, 2, 0, count, HEADER_BYTES, HEADER_BYTES + 64,
        TRIANGLES_AT, FRAMES_AT, 0, 0};
    const int16_t uvs[] = {0, 0, 4, 0, 4, 2, 0, 2, -8, 4};
    const uint16_t triangles[] = {0, 2, 1, 0, 2, 1, 0, 3, 2, 4, 3, 2};
    char skin_field[64] = {0};
    snprintf(skin_field, sizeof skin_field, "%s", skin);
    sinew_buffer file = {.arena = bed->arena};
    sinew_buffer_append(&file, header, sizeof header);
    sinew_buffer_append(&file, skin_field, sizeof skin_field);
    sinew_buffer_append(&file, uvs, sizeof uvs);
    sinew_buffer_append(&file, triangles, sizeof triangles);
    for (uint32_t k = 0; k < count; k++) {
        const float placement[] = {0.5f, 2, 1, 1, 0, 10 * (float)k};
        uint8_t normal = k == 0 ? 5 : 52; /* +Z, then +X */
        const uint8_t points[20] = {0, 0, 0, normal, 2, 0, 0, normal,
                                    2, 1, 0, normal, 0, 1, 0, normal};
        char name[17] = {0};
        snprintf(name, sizeof name, "%s", names[k]);
        sinew_buffer_append(&file, placement, sizeof placement);
        sinew_buffer_append(&file, name, 16);
        sinew_buffer_append(&file, points, sizeof points);
    }
    return sinew_buffer_bytes(&file);
}

#define MD2(skin, ...) make_md2(bed, skin, (const char *[]){__VA_ARGS__, NULL})

static sinew_bytes with_word(sinew_bytes file, size_t word, uint32_t value)
{
    memcpy((uint8_t *)file.data + 4 * word, &value, sizeof value);
    return file;
}

static sinew_scene *read_md2(test_bed *bed, sinew_bytes file, const sinew_load_options *options)
{
    return sinew_scene_read(bed->context, file, bed_path(bed, "ogre.md2"), options);
}

TEST(the_mesh_is_turned_upright_and_split_at_seams)
{
    sinew_scene *scene = read_md2(bed, MD2("", "a1"), NULL);
    assert_ok(bed, scene);
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    const sinew_vec3 *p = mesh->positions;
    assert_int_equal(mesh->vertex_count, 5);
    assert_true(mesh->morphs_are_frames);
    assert_vec3_near(p[1], 2, 0, -2, 0);
    assert_vec3_near(mesh->normals[1], 0, 1, 0, 1e-6);
    assert_vec3_near(triangle_normal(p[mesh->indices[0]], p[mesh->indices[1]], p[mesh->indices[2]]),
                     0, 2, 0, 0);
    assert_near(mesh->uvs[0][3].x, -1, 0);
    assert_near(mesh->uvs[0][1].y, 0.5, 0);
    assert_near(sinew_scene_material(scene, mesh->material)->metallic, 0, 0);
    assert_no_warning(bed);
    sinew_scene_destroy(scene);
}

TEST(frames_fade_and_each_clip_loops_within_itself)
{
    sinew_bytes file = MD2("", "idle", "run1", "run2", "run3", "hop1", "hop2");
    sinew_model *model = bed_load(bed, bed_write(bed, "ogre.md2", file.data, file.size));
    const sinew_clip_info *run = sinew_clip_describe(sinew_model_clip(model, 1));
    assert_near(run->end, 0.2, 1e-7);
    assert_near(run->period, 0.3, 1e-7);
    assert_int_equal(sinew_clip_track_count(sinew_model_clip(model, 1)), 3);
    const float heights[][3] = {
        {0, 0.05f, 0}, {1, 0, 10}, {1, 0.125f, 22.5f}, {1, 0.275f, 15}, {2, 0.15f, 45}};
    for (size_t i = 0; i < SINEW_COUNT(heights); i++)
        assert_vec3_near(
            bed_vertex(bed, model, (uint32_t)heights[i][0], heights[i][1], 0, 0).position, 1,
            heights[i][2], 0, 1e-4);
    assert_vec3_near(bed_vertex(bed, model, 1, 0.1f, 0, 0).normal, 1, 0, 0, 1e-3);
    sinew_model_destroy(model);
}

TEST(clips_come_from_names)
{
    sinew_scene *scene =
        read_md2(bed,
                 MD2("", "run001", "run002", "pain101", "pain102", "pain201", "f099", "f100",
                     "f101", "die9", "die10", "7", "sixteen_letters1"),
                 NULL);
    const char *const names[] = {"run", "pain1", "pain2", "f", "die", "frames", "sixteen_letters"};
    assert_ok(bed, scene);
    assert_int_equal(sinew_scene_counts(scene)->clips, SINEW_COUNT(names));
    for (uint32_t i = 0; i < SINEW_COUNT(names); i++)
        assert_string_equal(sinew_clip_describe(sinew_scene_clip(scene, i))->name, names[i]);
    sinew_scene_destroy(scene);
}

static void assert_wears(test_bed *bed, const char *skin, const sinew_load_options *options,
                         const char *contents)
{
    sinew_scene *scene = read_md2(bed, MD2(skin, "a"), options);
    assert_ok(bed, scene);
    const sinew_material *material =
        sinew_scene_material(scene, sinew_scene_mesh(scene, 0)->material);
    sinew_bytes file = sinew_scene_image(scene, material->maps[SINEW_MAP_BASE_COLOR].image)->file;
    assert_int_equal(file.size, strlen(contents));
    assert_memory_equal(file.data, contents, file.size);
    sinew_scene_destroy(scene);
}

TEST(skins_are_given_named_or_found_beside)
{
    sinew_load_options options = sinew_load_defaults();
    options.md2_skin = bed_write_text(bed, "given.bmp", "given");
    bed_write_text(bed, "Red.PCX", "red");
    bed_write_text(bed, "blue.tga", "blue");
    bed_write_text(bed, "ogre.bmp", "beside");
    assert_wears(bed, "red.pcx", &options, "given");
    assert_wears(bed, "players/ogre/red.pcx", NULL, "red");
    assert_wears(bed, "blue.pcx", NULL, "blue");
    assert_wears(bed, "", NULL, "beside");
    assert_no_warning(bed);
    assert_wears(bed, "lost.pcx", NULL, "beside");
    assert_warned(bed, "\"lost.pcx\" was not found");

    sinew_bytes file = MD2("", "a");
    assert_int_equal(bed_run(bed, "info", bed_write(bed, "ogre.md2", file.data, file.size),
                             "--skin", "none.png"),
                     1);
    assert_contains(bed->err, "skin \"none.png\": cannot open it");
}

TEST(faults_are_named)
{
    const struct {
        uint32_t word, value;
        const char *message;
    } cases[] = {
        {VERSION, 9, "MD2 version 9"},
        {FRAME_BYTES, 44, "a frame of 44 bytes cannot hold 4 vertices"},
        {FRAME_COUNT, 0x7FFFFFFF, "the frames (2147483647) do not fit"},
        {TRIANGLES_AT / 4, 4, "triangle 0: it names vertex 4 of 4"},
        {FRAMES_AT / 4, 0x7FC00000, "frame 0: its scale"},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        assert_null(read_md2(bed, with_word(MD2("", "a"), cases[i].word, cases[i].value), NULL));
        assert_error(bed, cases[i].message);
    }
    sinew_scene_destroy(read_md2(
        bed, with_word(with_word(MD2("", "a"), SKIN_WIDTH, 0), FRAMES_AT / 4 + 10, 0xFF000000),
        NULL));
    assert_warned(bed, "the skin has no size");
    assert_warned(bed, "normals are not among");
}

TEST(damage_is_survived)
{
    bed_damage(bed, MD2("red.pcx", "run1", "run2", "hop1"), "ogre.md2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_mesh_is_turned_upright_and_split_at_seams),
        BED_TEST(frames_fade_and_each_clip_loops_within_itself),
        BED_TEST(clips_come_from_names),
        BED_TEST(skins_are_given_named_or_found_beside),
        BED_TEST(faults_are_named),
        BED_TEST(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
