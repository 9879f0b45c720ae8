/* Names that are meant for the terminal or the file system, and not for people. */
#include "base/utf8.h"
#include "support/arm.h"

/* C0, DEL, C1, and C1 as a stray byte, after a broken character and in an overlong form. */
#define CONTROLS "\033[2J\a\x7F\xC2\x9B\x9B\xE2\x9B\xE0\x82\x9B"
static const char odd[] = "odd" CONTROLS "\r\nforged";
#define RUN(status, ...) run(bed, status, (const char *[]){SINEW_COMMAND, __VA_ARGS__, NULL})

/* The odd name, with an ending. */
#define ODD(ending) sinew_arena_format(bed->arena, "%s%s", odd, ending)

static void assert_harmless(const char *text)
{
    assert_null(strstr(text, "\nforged"));
    for (const unsigned char *c = (const unsigned char *)text; *c; c += utf8_character_length(c))
        if ((*c < 0x20 && *c != '\n') || *c == 0x7F || utf8_character_length(c) == 0 ||
            (*c == 0xC2 && c[1] < 0xA0))
            fail_msg("byte %02X follows: %.*s", *c, (int)((const char *)c - text), text);
}

static void run(test_bed *bed, int status, const char *const *words)
{
    const int found = bed_run_words(bed, words);
    assert_harmless(bed->out);
    assert_harmless(bed->err);
    if (found != status)
        fail_msg("%s ended with %d: %s", words[1], found, bed->err);
    if (!strstr(bed->out, "odd") && !strstr(bed->err, "odd"))
        fail_msg("%s shows no name: %s", words[1], bed->out);
}

/* Everything that can have a name has the given one. */
static void save_model(test_bed *bed, const char *name, const char *file)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    const uint32_t root = add_bone(bed, scene, name, SINEW_NONE, (sinew_vec3){0, 1, 0});
    sinew_image image = sinew_image_defaults();
    image.name = name;
    image.file = (sinew_bytes){(const uint8_t *)"\x89PNG\r\n\x1A\nbroken", 14};
    sinew_material material = sinew_material_defaults();
    material.name = name;
    material.maps[SINEW_MAP_BASE_COLOR].image =
        assert_added(bed, sinew_scene_add_image(scene, &image));
    sinew_channel channel = sinew_channel_defaults();
    channel.name = name;
    assert_added(bed, sinew_scene_add_channel(scene, &channel));
    sinew_geometry mesh = one_triangle();
    mesh.name = name;
    mesh.material = assert_added(bed, sinew_scene_add_material(scene, &material));
    add_placed_mesh(bed, scene, &mesh, root, SINEW_NONE);
    const sinew_track track = keyed_track(SINEW_TRANSLATION, root, SINEW_LINEAR, 2,
                                          (const float[]){0, 1}, (const float[]){0, 1, 0, 1, 1, 0});
    add_named_clip(bed, scene, name, &track, 1);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, file), NULL));
    sinew_scene_destroy(scene);
}

/* This format hands its bytes over as they are. */
static void save_motion(test_bed *bed)
{
    bed_write_text(bed, ODD(".bvh"),
                   "HIERARCHY\nROOT odd" CONTROLS "\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n"
                   "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 1\n0\n1\n");
}

TEST(reports_show_no_control_character)
{
    save_model(bed, odd, ODD(".glb"));
    save_motion(bed);
    RUN(0, "convert", ODD(".glb"), ODD(".glb"), "--bake-step", "0.5", "-o", ODD(".sinew"));
    RUN(0, "convert", ODD(".glb"), "--max-influences", "1", "-o", ODD(".gltf"));
    static const char *const forms[] = {NULL, "--json"};
    for (size_t i = 0; i < SINEW_COUNT(forms); i++) {
        RUN(0, "info", ODD(".glb"), forms[i]);
        RUN(0, "info", ODD(".bvh"), forms[i]);
        RUN(0, "diff", ODD(".glb"), ODD(".gltf"), forms[i]);
        RUN(0, "diff", ODD(".bvh"), ODD(".bvh"), forms[i]);
        RUN(0, "retarget", ODD(".glb"), "--to", ODD(".glb"), "-o", ODD("2.glb"), forms[i]);
        RUN(0, "bake", ODD(".glb"), "--rate", "2", "--in-place", "-o", odd, forms[i]);
        RUN(0, "info", odd, forms[i]);
        RUN(0, "bench", ODD(".glb"), "--crowd", "1", forms[i]);
    }
    assert_contains(bed->out, "odd\\u001B[2J\\u0007\\u007F\\u009B?");
}

TEST(errors_and_warnings_show_no_control_character)
{
    save_model(bed, odd, ODD(".glb"));
    save_motion(bed);
    bed_write_text(
        bed, "lost.gltf",
        "{\"asset\": {\"version\": \"2.0\"}, \"images\": [{\"uri\": \"odd%1B%9B%0A\"}]}");
    bed_write_text(bed, "graph.json",
                   "{\"parameters\": {\"odd\\u001b\\u009b\": 0}, \"root\": null}");
    RUN(0, "info", "lost.gltf");
    RUN(2, odd);
    RUN(2, "info", sinew_arena_format(bed->arena, "--%s", odd));
    RUN(1, "info", odd);
    RUN(1, "pose", ODD(".glb"), "--clip", ODD("2"), "-o", "a.obj");
    RUN(1, "pose", ODD(".glb"), "--graph", "graph.json", "--set", ODD("=1"), "-o", "a.obj");
    RUN(1, "convert", ODD(".glb"), "-o", ODD("/a.glb"));
    RUN(1, "bake", ODD(".glb"), "--socket", ODD("2"), "-o", "out");
    RUN(1, "render", ODD(".glb"), "-o", ODD("/a.png"));
    RUN(1, "retarget", ODD(".bvh"), "--to", ODD(".glb"), "-o", "a.glb");
    RUN(1, "diff", ODD(".bvh"), ODD(".glb"));
}

TEST(the_library_masks_them_in_its_own_messages)
{
    assert_null(sinew_model_load(bed->context, ODD("\xC3\xA9"), NULL));
    assert_harmless(sinew_context_error(bed->context));
    assert_error(bed, "forged\xC3\xA9: cannot open it");
}

TEST(no_name_in_an_asset_becomes_a_files)
{
    save_model(bed, "../odd", "a.glb");
    for (uint32_t i = 0; sinew_bake_target_name(i); i++) {
        const char *target = sinew_bake_target_name(i);
        RUN(0, "bake", "a.glb", "--rate", "2", "--target", target, "-o", target);
    }
    assert_int_equal(bed_run(bed, "convert", "a.glb", "-o", "a.gltf"), 0);
    assert_int_equal(bed_run_words(bed, (const char *[]){"find", ".", "-name", "*odd*", NULL}), 0);
    assert_string_equal(bed->out, "");
}

TEST(a_depfile_replaces_nothing_but_a_depfile)
{
    save_model(bed, "odd", "odd.glb");
    const sinew_bytes model = bed_read(bed, bed_path(bed, "odd.glb"));
    RUN(1, "bake", "odd.glb", "--depfile", "odd.glb", "-o", "out");
    assert_contains(bed->err, "odd.glb: it is left alone");
    assert_memory_equal(bed_read(bed, bed_path(bed, "odd.glb")).data, model.data, model.size);
    RUN(1, "bake", "odd.glb", "--depfile", "odd/a.d", "-o", "out");
    assert_false(bed_exists(bed, "out"));
    for (int again = 0; again < 2; again++)
        RUN(0, "bake", "odd.glb", "--depfile", "out/a.d", "-o", "out");
    RUN(1, "bake", "odd.glb", "--depfile", "odd/bake.json", "-o", "odd");
    RUN(0, "info", "odd");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(reports_show_no_control_character),
        BED_TEST(errors_and_warnings_show_no_control_character),
        BED_TEST(the_library_masks_them_in_its_own_messages),
        BED_TEST(no_name_in_an_asset_becomes_a_files),
        BED_TEST(a_depfile_replaces_nothing_but_a_depfile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
