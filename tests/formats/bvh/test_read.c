#include "io/buffer.h"
#include "support/bed.h"

#define HIERARCHY                                                                                  \
    "HIERARCHY\nROOT Bip01 Hips \n{\n OFFSET 0 5 0\n"                                              \
    " CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"                    \
    " JOINT arm {\n  OFFSET 0 1 0\n  CHANNELS 3 Xrotation Zrotation Yrotation\n"                   \
    "  End Site\n  {\n   OFFSET 0 2 0\n  }\n }\n}\n"
#define HEADING(frames) "MOTION\nFrames: " #frames "\nFrame Time: 0.5\n"
#define FRAMES "1 2 3 90 90 0 0 0 0\n3 0 0 0 0 0 90 90 0\n"

static sinew_model *load(test_bed *bed, const char *text)
{
    return bed_load(bed, bed_write_text(bed, "dance.bvh", text));
}

static sinew_vec3 place(test_bed *bed, const sinew_model *model, float time, const char *name)
{
    sinew_affine matrix = bed_joint(bed, model, 0, time, name);
    return affine_column(&matrix, 3);
}

/* Rz Rx takes Y to Z, and Rx Rz takes it to -X. */
static void assert_dances(test_bed *bed, const char *text)
{
    sinew_model *model = load(bed, text);
    assert_vec3_near(place(bed, model, 0, "arm_end"), 1, 2, 6, 1e-5);
    assert_vec3_near(place(bed, model, 0.5f, "arm_end"), 1, 1, 0, 1e-5);
    assert_vec3_near(place(bed, model, 0.25f, "Bip01 Hips"), 2, 1, 1.5, 1e-5);
    assert_near(sinew_clip_describe(sinew_model_clip(model, 0))->end, 0.5, 0);
    assert_int_equal(sinew_skeleton_joint(sinew_model_skeleton(model), 2)->kind, SINEW_JOINT_BONE);
    sinew_model_destroy(model);
}

TEST(each_joint_turns_in_its_own_order)
{
    assert_dances(bed, HIERARCHY HEADING(2) FRAMES);
    assert_no_warning(bed);
}

TEST(spelling_does_not_matter)
{
    assert_dances(bed, "\xEF\xBB\xBF\rhierarchy\rroot\tBip01 Hips\r{offset 0 5 0 channels 6 "
                       "XPOSITION yposition zposition\r"
                       "zrotation xrotation yrotation joint arm{offset 0 1,0 0 channels 3 "
                       "xrotation zrotation yrotation\r"
                       "end site{offset 0 .2e1 0}}}\rmotion\rframes :2\rframe  time:0,5\r\r"
                       "1,0\t2 +3 9E1 90 0 0 0 0 \r\r3 0 0 0 0 0 90 90 0\r\x1A");
    assert_dances(bed, HIERARCHY HEADING(2) "1 2 3 90 90 0\r\n0 0 0\r\n3 0 0 0 0 0\r\n90 90 0");
    assert_no_warning(bed);
}

TEST(offsets_can_be_added)
{
    const char *path = bed_write_text(bed, "dance.bvh", HIERARCHY HEADING(2) FRAMES);
    assert_int_equal(bed_run(bed, "pose", path, "--clip", "dance", "--joints", "--bvh-add-offsets",
                             "-o", "a.obj"),
                     0);
    assert_contains((const char *)bed_read(bed, bed_path(bed, "a.obj")).data, "v 1 7 3\n");
}

TEST(several_roots_and_odd_channels)
{
    sinew_model *model = load(
        bed,
        "HIERARCHY\nROOT a { OFFSET 1 2 3 CHANNELS 1 Yposition }\n"
        "ROOT b { CHANNELS 2 Xscale Zrotation\nJOINT c { OFFSET 1 0 0 CHANNELS 0 } }\n" HEADING(
            2) "7 3 170\n7 3 -170\n");
    assert_vec3_near(place(bed, model, 0, "a"), 1, 7, 3, 0);
    assert_vec3_near(place(bed, model, 0.25f, "c"), -3, 0, 0, 1e-5);
    sinew_model_destroy(model);
}

TEST(a_wrong_count_or_a_cut_line_is_a_warning)
{
    assert_dances(bed, HIERARCHY HEADING(4000000000) FRAMES);
    assert_warned(bed, "claims 4000000000 frames, but holds 2");
    assert_dances(bed, HIERARCHY HEADING(1) FRAMES);
    assert_warned(bed, "claims 1 frame, but holds 2");
    assert_dances(bed, HIERARCHY HEADING(3) FRAMES "1 2");
    assert_warned(bed, "line 20: the last frame is cut short");
    assert_dances(bed, HIERARCHY HEADING(3) FRAMES "1 2 3 4 5 6 7 8 -");
}

TEST(long_motion_keeps_every_frame_in_its_place)
{
    sinew_buffer text = {.arena = bed->arena};
    sinew_buffer_string(&text, HIERARCHY HEADING(1000));
    for (int i = 0; i < 1000; i++)
        sinew_buffer_string(&text, sinew_arena_format(bed->arena, "%d 0 0 0 0 0 0 0 0\n", i * i));
    sinew_buffer_append(&text, "", 1);
    sinew_model *model = load(bed, (const char *)text.bytes.items);
    for (int i = 0; i < 1000; i += 37)
        assert_near(place(bed, model, (float)i / 2, "arm").x, i * i, 0);
    sinew_model_destroy(model);
}

TEST(faults_give_their_line)
{
    const char *const cases[][2] = {
        {"HIERARCHY\nROOT a\n{\nOFFSET 0 x 0", "line 4: expected a number, but found \"x\""},
        {"HIERARCHY\nROOT a {\nCHANNELS 1 Wrotation", "line 3: expected a channel"},
        {"HIERARCHY\nROOT a {", "but the file ends"},
        {HIERARCHY HEADING(3) "1 2 3\n" FRAMES,
         "line 18: the frame has 3 numbers, but the joints have 9"},
        {HIERARCHY HEADING(3) FRAMES "1 2 3 4 5 6 7 8 9 10\n", "line 20: the frame has 10 numbers"},
        {HIERARCHY HEADING(3) FRAMES "1 2 3 4 nan 6 7 8 9\n",
         "line 20: expected a number, but found \"nan\""},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        assert_null(
            sinew_scene_load(bed->context, bed_write_text(bed, "bad.bvh", cases[i][0]), NULL));
        assert_error(bed, cases[i][1]);
    }
}

TEST(damage_is_survived)
{
    static const char text[] = HIERARCHY HEADING(2) FRAMES;
    bed_damage(bed, (sinew_bytes){(const uint8_t *)text, sizeof text - 1}, "dance.bvh");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(each_joint_turns_in_its_own_order),
        BED_TEST(spelling_does_not_matter),
        BED_TEST(offsets_can_be_added),
        BED_TEST(several_roots_and_odd_channels),
        BED_TEST(a_wrong_count_or_a_cut_line_is_a_warning),
        BED_TEST(long_motion_keeps_every_frame_in_its_place),
        BED_TEST(faults_give_their_line),
        BED_TEST(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
