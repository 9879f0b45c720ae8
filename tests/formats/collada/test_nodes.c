#include "document.h"

static void assert_moves(test_bed *bed, const char *asset, const char *steps, sinew_vec3 want)
{
    sinew_model *model =
        load_document(bed, asset, sinew_arena_format(bed->arena, "<node id='n'>%s</node>", steps));
    assert_vec3_same(place(bed, model, SINEW_NONE, 0, "n", (sinew_vec3){1, 2, 3}), want, 2e-5);
    sinew_model_destroy(model);
}

TEST(transforms_multiply_in_order_and_keep_their_shear)
{
    assert_moves(bed, "",
                 "<translate>1 0 0</translate><rotate>0 0 2 90</rotate><scale>2 1 1</scale>",
                 (sinew_vec3){-1, 2, 3});
    assert_moves(bed, "",
                 "<scale>2 1 1</scale><rotate>0 0 1 90</rotate><translate>1 0 0</translate>",
                 (sinew_vec3){-4, 2, 3});
    assert_moves(bed, "", "<matrix>0 -1 0 5 -1 0 0 6 0 0 1 7 0 0 0 1</matrix>",
                 (sinew_vec3){3, 5, 10});
    assert_moves(bed, "", "<matrix>1 2 0 1 0 1 3 0 1 0 -1 0 0 0 0 1</matrix>",
                 (sinew_vec3){6, 11, -2});
    assert_moves(bed, "", "<skew>45 0 1 0 1 0 0</skew>", (sinew_vec3){3, 2, 3});
    assert_moves(bed, "", "<lookat>5 0 0 0 0 0 0 1 0</lookat>", (sinew_vec3){8, 2, -1});
    assert_no_warning(bed);
}

TEST(units_and_axes_are_converted)
{
    assert_moves(bed, "<asset><unit meter='0,5'/><up_axis>Z_UP</up_axis></asset>", "",
                 (sinew_vec3){0.5f, 1.5f, -1});
    assert_moves(bed, "<asset><up_axis> X_UP </up_axis></asset>", "", (sinew_vec3){-2, 1, 3});
    assert_no_warning(bed);
}

TEST(latin_1_is_read_whatever_is_declared)
{
    sinew_scene *scene = read_document(
        bed, sinew_arena_format(bed->arena, "\n<?xml version='1.0' encoding='utf-16'?>%s",
                                make_document(bed, "", "<node name='caf\xE9' type='JOINT'/>")));
    assert_ok(bed, scene);
    assert_string_equal(sinew_scene_joint(scene, 0)->name, "caf\xC3\xA9");
    assert_int_equal(sinew_scene_joint(scene, 0)->kind, SINEW_JOINT_BONE);
    sinew_scene_destroy(scene);
}

TEST(faults_give_their_line)
{
    const char *const cases[][2] = {
        {"<node><translate>1 2</translate></node>", "line 3: <translate>: it has 2 numbers, not 3"},
        {"<node><scale>1 two 3</scale></node>", "expected a number, but found \"two\""},
        {"<node>", "line 3: bad XML: mismatched tag"},
        {"<node id='a'><node><instance_node url='#a'/></node></node>",
         "\"a\" is instanced within itself"},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        assert_null(read_document(bed, make_document(bed, "", cases[i][0])));
        assert_error(bed, cases[i][1]);
    }
}

TEST(a_small_file_cannot_swell)
{
    const char *nodes = "<node id='n0'/>";
    for (int i = 0; i < 70; i++)
        nodes = sinew_arena_format(
            bed->arena,
            "%s<node id='n%d'><instance_node url='#n%d'/><instance_node url='#n%d'/></node>", nodes,
            i + 1, i, i);
    assert_null(read_document(bed, make_document(bed, "", nodes)));
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_LIMIT);
    assert_error(bed, "instanced nodes");

    assert_null(read_document(
        bed, "<!DOCTYPE COLLADA [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><COLLADA>&b;</COLLADA>"));
    assert_error(bed, "line 1: a DOCTYPE that defines entities");
}

TEST(cameras_lights_and_physics_are_a_warning)
{
    sinew_model_destroy(
        load_document(bed, "<library_physics_models><physics_model/></library_physics_models>",
                      "<node><instance_camera url='#c'/><instance_light url='#l'/></node>"));
    assert_warned(bed, "line 3: a camera or light is left out, and its node kept (2 times in all)");
    assert_warned(bed, "physics or kinematics is left out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(transforms_multiply_in_order_and_keep_their_shear),
        BED_TEST(units_and_axes_are_converted),
        BED_TEST(latin_1_is_read_whatever_is_declared),
        BED_TEST(faults_give_their_line),
        BED_TEST(a_small_file_cannot_swell),
        BED_TEST(cameras_lights_and_physics_are_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
