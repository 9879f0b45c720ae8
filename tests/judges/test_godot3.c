/* The Godot 3 target, in Godot under Xvfb. */
#include "creature.h"
#include "render/camera.h"

static const char script[] = SINEW_ROOT "/tests/judges/in_godot.gd";

static const char project[] =
    "config_version=4\n[display]\nwindow/size/width=400\nwindow/size/height=300\n"
    "[rendering]\nquality/directional_shadow/size=1024\nquality/shadow_atlas/size=256\n";

/* Godot exits with 0 whatever happens, and a script that fails never quits. */
static void run_godot(test_bed *bed, const char *folder, const char *scene_script)
{
    const char *data = sinew_arena_format(bed->arena, "HOME=%s", bed->folder);
    int status = bed_run_words(
        bed, (const char *[]){"env", data, "LANG=en_US.UTF-8", "xvfb-run", "--auto-servernum",
                              "timeout", "200", "godot3", "--path", folder, "--audio-driver",
                              "Dummy", "--resolution", "400x300", "--script", scene_script, NULL});
    if (status != 0 || strstr(bed->out, "ERROR") || strstr(bed->err, "ERROR"))
        fail_msg("Godot failed:\n%s%s", bed->err, bed->out);
}

/* Leaves the pure red and pure green of the flat creature, on black. */
static sinew_pixels flattened(sinew_pixels picture)
{
    for (uint8_t *p = picture.rgba; p < picture.rgba + (size_t)4 * picture.width * picture.height;
         p += 4) {
        const bool red = p[0] > p[1] + 100, green = p[1] > p[0] + 100;
        memcpy(p, (const uint8_t[]){red * 255, green * 255, 0}, 3);
    }
    return picture;
}

/* The camera of `sinew render --yaw 0 --pitch 0`, which only scales and moves what it fits. */
static view fitted_view(test_bed *bed, float seconds)
{
    sinew_model *model = bed_load(bed, bed_path(bed, "creature.glb"));
    const posed_vertex *vertices = bed_deform(bed, model, 0, seconds);
    framing f = framing_start(0, 4.0f / 3);
    for (uint32_t i = 0; i < sinew_model_describe(model)->padded_vertex_count; i++)
        framing_add(&f, vertices[i].position);
    sinew_model_destroy(model);
    return framing_finish(&f);
}

TEST(its_picture_is_ours_and_that_of_another_frame_is_not)
{
    static const char *const modes[] = {"vertex", "bone"};
    static const float times[] = {0.31f, 0.31f + 1.0f / 30};
    write_creature(bed, true);
    const view v = fitted_view(bed, times[0]);
    const char *views = "";
    for (int i = 0; i < 4; i++)
        views = sinew_arena_format(bed->arena,
                                   "%s%s{\"folder\": \"%s\", \"seconds\": %f, \"picture\": "
                                   "\"%d.png\", \"fov\": %f, \"eye\": [%f, %f, %f]}",
                                   views, i ? ", " : "[", modes[i / 2], times[i % 2], i,
                                   2 * atanf(v.up.y) * 57.29578f, v.eye.x, v.eye.y, v.eye.z);
    bed_write_text(bed, "views.json", sinew_arena_format(bed->arena, "%s]", views));
    bed_write_text(bed, "project.godot", project);
    for (int i = 0; i < 2; i++)
        assert_int_equal(bed_run(bed, "bake", "creature.glb", "--target", "godot3", "--mode",
                                 modes[i], "-o", modes[i]),
                         0);
    run_godot(bed, ".", script);

    assert_int_equal(bed_run(bed, "render", "creature.glb", "--clip", "sway", "--time", "0.31",
                             "--yaw", "0", "--pitch", "0", "--size", "400x300", "-o", "ours.png"),
                     0);
    const sinew_pixels ours = flattened(read_png(bed, "ours.png"));
    for (int i = 0; i < 4; i++) {
        const sinew_pixels theirs =
            flattened(read_png(bed, sinew_arena_format(bed->arena, "%d.png", i)));
        assert_int_equal(share_that_differs(ours, theirs, 0) < 0.03, i % 2 == 0);
    }
}

TEST(it_draws_every_kind_of_bake_as_it_draws_the_posed_meshes)
{
    bake_list *bakes = bake_every_way(bed, "godot3");
    bed_write_text(bed, "project.godot", project);
    run_godot(bed, ".", script);
    for (const baked *b = bakes->items; b < bakes->items + bakes->count; b++) {
        assert_answers(bed, b);
        assert_draws_as_still_life(bed, b);
    }
    destroy_bakes(bakes);
}

TEST(its_project_shows_a_crowd)
{
    write_creature(bed, false);
    assert_int_equal(bed_run(bed, "bake", "creature.glb", "--target", "godot3", "-o", "baked"), 0);
    run_godot(bed, "baked", SINEW_ROOT "/tests/judges/in_godot_demo.gd");
    assert_true(count_vivid(read_png(bed, "baked/demo.png")) > 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(its_picture_is_ours_and_that_of_another_frame_is_not),
        BED_TEST(it_draws_every_kind_of_bake_as_it_draws_the_posed_meshes),
        BED_TEST(its_project_shows_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
