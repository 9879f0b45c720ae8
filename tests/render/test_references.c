/* A normal-mapped, skinned and morphed sleeve, deformed by the CPU, OpenGL and Vulkan, against the
 * pictures in references/. When shading changes on purpose, SINEW_KEEP_REFERENCES=1 writes those
 * anew: look at them before you commit them. */
#include "sleeve.h"
#include "stage.h"

#include <stdlib.h>

#define SLEEVE "scene.glb", "--size", "128x128"
#define RENDER_SLEEVE SINEW_COMMAND, "render", "-o", "shot.png", SLEEVE

/* A wrong picture must miss by at least this many times the threshold. */
enum { MARGIN = 4 };
#define assert_pictures_differ(a, b) assert_true(differing_share(a, b) > MARGIN * MATCHING_SHARE)

static const char *reference_path(test_bed *bed, const char *name)
{
    return sinew_arena_format(bed->arena, "%s/tests/render/references/%s.png", SINEW_ROOT, name);
}

static sinew_pixels reference(test_bed *bed, const char *name)
{
    return read_picture(bed, reference_path(bed, name));
}

/* `flag` and `value` are for the command. */
static void check_every_way(test_bed *bed, const char *name, const char *flag, const char *value)
{
    sinew_pixels by_cpu = render_on_each(bed, SLEEVE, flag, value, "--deform", "cpu");
    sinew_pixels by_gpu = render_on_each(bed, SLEEVE, flag, value, "--deform", "gpu");
    if (getenv("SINEW_KEEP_REFERENCES"))
        assert_ok(bed, sinew_pixels_save(bed->context, &by_cpu, 1, 0, reference_path(bed, name)));
    assert_pictures_match(by_cpu, by_gpu);
    assert_pictures_match(by_cpu, reference(bed, name));
    assert_pictures_match(by_gpu, reference(bed, name));
}

static sinew_pixels render_still(test_bed *bed, finish f, const sleeve *s, bool with_tangents)
{
    write_still_sleeve(bed, f, s, with_tangents);
    return read_shot(bed, run_with(bed, RENDER_SLEEVE, "--deform", "cpu"));
}

TEST(linear_skinning_with_the_files_tangents)
{
    write_sleeve(bed, FINISH_METAL, true);
    check_every_way(bed, "linear", "--skinning", "lbs");
    assert_pictures_match(
        render_still(bed, FINISH_METAL, sleeve_posed(bed, SINEW_SKINNING_LINEAR), true),
        reference(bed, "linear"));
}

TEST(dual_quaternions)
{
    write_sleeve(bed, FINISH_METAL, true);
    check_every_way(bed, "dual", "--skinning", "dqs");
    assert_pictures_differ(reference(bed, "dual"), reference(bed, "linear"));
    const sleeve *posed = sleeve_posed(bed, SINEW_SKINNING_DUAL_QUATERNION);
    assert_pictures_match(render_still(bed, FINISH_METAL, posed, true), reference(bed, "dual"));
}

/* They are those that a file of the posed shape gets when it has none. */
TEST(tangents_recomputed_each_frame)
{
    write_sleeve(bed, FINISH_LAYERED, false);
    check_every_way(bed, "recomputed", "--tangents", "mikktspace");
    sinew_pixels skinned = read_shot(bed, run_with(bed, RENDER_SLEEVE, "--tangents", "skinned"));
    assert_pictures_differ(skinned, reference(bed, "recomputed"));
    assert_pictures_match(
        render_still(bed, FINISH_LAYERED, sleeve_posed(bed, SINEW_SKINNING_LINEAR), false),
        reference(bed, "recomputed"));
}

TEST(wrong_tangents_fail)
{
    enum { SIGN_FLIPPED, SIGN_IGNORED, NOT_SKINNED, TURNED_5_DEGREES, MISTAKES };
    const sleeve *unskinned = sleeve_shape(bed, 1);
    for (int mistake = 0; mistake < MISTAKES; mistake++) {
        sleeve *s = sleeve_posed(bed, SINEW_SKINNING_LINEAR);
        for (int i = 0; i < SLEEVE_VERTICES; i++) {
            sinew_vec4 *t = &s->tangents[i];
            sinew_vec3 along = {t->x, t->y, t->z};
            sinew_vec3 turned = vec3_add(vec3_scale(along, 0.9962f),
                                         vec3_scale(vec3_cross(s->normals[i], along), 0.0872f));
            const sinew_vec4 wrong[MISTAKES] = {
                [SIGN_FLIPPED] = {t->x, t->y, t->z, -t->w},
                [SIGN_IGNORED] = {t->x, t->y, t->z, 1},
                [NOT_SKINNED] = unskinned->tangents[i],
                [TURNED_5_DEGREES] = {turned.x, turned.y, turned.z, t->w},
            };
            *t = wrong[mistake];
        }
        assert_pictures_differ(render_still(bed, FINISH_METAL, s, true), reference(bed, "linear"));
    }
}

/* There the vertex stage deforms, and has no way to recompute tangents. */
TEST(strict_gl_matches_and_hands_mikktspace_to_the_cpu)
{
#ifndef SINEW_HAVE_GL
    print_message("this needs libepoxy-dev\n");
    skip();
#endif
#define RENDER_STRICTLY(...) run_with(bed, STRICT_GL, RENDER_SLEEVE, "--backend", "gl", __VA_ARGS__)
    write_sleeve(bed, FINISH_METAL, true);
    assert_pictures_match(read_shot(bed, RENDER_STRICTLY("--deform", "cpu")),
                          reference(bed, "linear"));
    assert_pictures_match(read_shot(bed, RENDER_STRICTLY("--deform", "gpu")),
                          reference(bed, "linear"));
    assert_pictures_match(read_shot(bed, RENDER_STRICTLY("--deform", "gpu", "--skinning", "dqs")),
                          reference(bed, "dual"));

    write_sleeve(bed, FINISH_LAYERED, false);
    assert_int_equal(RENDER_STRICTLY("--tangents", "mikktspace", "--deform", "gpu"), 1);
    assert_contains(bed->err, "OpenGL 4.3");
    assert_int_equal(RENDER_STRICTLY("--tangents", "mikktspace"), 0);
    assert_contains(bed->err, "warning: deforming on the CPU: ");
    assert_contains(bed->err, "OpenGL 4.3");
    assert_pictures_match(read_picture(bed, bed_path(bed, "shot.png")),
                          reference(bed, "recomputed"));
}

TEST(every_frame_of_a_clip_is_deformed_anew)
{
    write_sleeve(bed, FINISH_METAL, true);
    sinew_model *model = bed_load(bed, bed_path(bed, "scene.glb"));
    motion moving = {.clip = CLIP_MOVING, .period = 1};
    show s = {hire(bed, model, NULL), NULL, &moving, 1, .aspect = 1, .duration = 1,
              .frame_count = 3};
    assert_true(show_open(&s));
    sinew_deform_options deform = deform_as_the_command();
    sinew_gpu_options gpu = sinew_gpu_defaults();
    gpu.deform = &deform;
    gpu.cpu_fallback = false;
    const sinew_pixels *by_cpu = draw_on_each(bed, model, &s, (take){64});
    const sinew_pixels *by_gpu = draw_on_each(bed, model, &s, (take){64, .gpu = &gpu});
    for (uint32_t i = 0; i < s.frame_count; i++) {
        assert_pictures_match(by_gpu[i], by_cpu[i]);
        assert_pictures_differ(by_gpu[i], by_gpu[(i + 1) % s.frame_count]);
    }
    show_close(&s);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(linear_skinning_with_the_files_tangents),
        BED_TEST(dual_quaternions),
        BED_TEST(tangents_recomputed_each_frame),
        BED_TEST(wrong_tangents_fail),
        BED_TEST(strict_gl_matches_and_hands_mikktspace_to_the_cpu),
        BED_TEST(every_frame_of_a_clip_is_deformed_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
