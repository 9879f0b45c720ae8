#include "formats/gltf/document.h"

#define POINTER(sampler, pointer)                                                                  \
    "{'sampler':" #sampler                                                                         \
    ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" pointer       \
    "'}}}}"
#define TWO_TARGETS                                                                                \
    ONE_MESH("", ",'targets':[{'POSITION':0},{'POSITION':0}],'extras':{'targetNames':['a','b']}")

static sinew_vec3 column_of_n(test_bed *bed, const sinew_model *model, float seconds, int column)
{
    sinew_affine matrix = bed_joint(bed, model, 0, seconds, "n");
    return affine_column(&matrix, column);
}

TEST(a_plain_node_is_animated_and_each_channel_holds_its_ends)
{
    document d = document_begin(bed);
    ADD_FLOATS(&d, "SCALAR", 2, 1, 2);
    ADD_FLOATS(&d, "VEC3", 2, 4, 0, 0, 8, 0, 0);
    ADD_FLOATS(&d, "SCALAR", 2, 0, 3);
    ADD(&d, "VEC4", I16, int16_t, 2, ",'normalized':true", 0, 0, 0, 32767, 0, 0, -32768, 0);
    sinew_model *model = document_model(
        &d,
        ONE_MESH(
            "",
            "") ",'animations':[{'name':'go',"
                "'samplers':[{'input':1,'output':2},{'input':3,'output':4,'interpolation':'STEP'}],"
                "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},{'sampler':1,'"
                "target':{'node':0,'path':'rotation'}},{'sampler':0,'target':{'path':'scale'}}]}]");
    assert_near(sinew_clip_describe(sinew_model_clip(model, 0))->end, 3, 0);
    assert_vec3_near(bed_vertex(bed, model, 0, 0, 0, 1).position, 5, 0, 0, 0);
    assert_vec3_near(bed_vertex(bed, model, 0, 1.25f, 0, 1).position, 6, 0, 0, 0);
    assert_vec3_near(bed_vertex(bed, model, 0, 3, 0, 1).position, 7, 0, 0, 1e-6);
    assert_warned(bed, "clip \"go\": 1 channel that drives nothing is left out");
    sinew_model_destroy(model);
}

TEST(cubic_weights_list_all_slopes_before_all_values)
{
    document d = document_begin(bed);
    ADD_FLOATS(&d, "SCALAR", 2, 0, 2);
    ADD_FLOATS(&d, "SCALAR", 12, 9, 9, 0, 1, 4, 0, 0, -2, 0, 1, 9, 9);
    sinew_model *model = document_model(
        &d, TWO_TARGETS
        ",'animations':[{'samplers':[{'input':1,'output':2,'interpolation':'CUBICSPLINE'}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}]");
    /* At the middle, Hermite gives the mean plus span * (out - in) / 8. */
    assert_near(bed_channel(bed, model, 0, 1, "a"), 0 + 2 * 4 / 8.0, 1e-6);
    assert_near(bed_channel(bed, model, 0, 1, "b"), 1 + 2 * 2 / 8.0, 1e-6);
    sinew_model_destroy(model);
}

TEST(pointers_drive_joints_and_morphs_and_the_rest_become_channels)
{
    document d = document_begin(bed);
    ADD_FLOATS(&d, "SCALAR", 2, 0, 1);
    ADD_FLOATS(&d, "VEC3", 2, 0, 0, 0, 2, 4, 6);
    sinew_model *model = document_model(
        &d, TWO_TARGETS
        ",'materials':[{'emissiveFactor':[0,0.75,0]}],"
        "'extensionsUsed':['KHR_animation_pointer'],'animations':[{'samplers':[{'input':1,'output':"
        "2},{'input':1,'output':1}],'channels':[" POINTER(0, "/nodes/0/translation") "," POINTER(
            1,
            "/nodes/0/weights/1") "," POINTER(0,
                                              "/materials/0/emissiveFactor") "," POINTER(1,
                                                                                         "/material"
                                                                                         "s/0/"
                                                                                         "alphaCuto"
                                                                                         "ff") "]}"
                                                                                               "]");
    assert_vec3_near(column_of_n(bed, model, 0.5f, 3), 1, 2, 3, 0);
    assert_near(bed_channel(bed, model, 0, 0.5f, "a"), 0, 0);
    assert_near(bed_channel(bed, model, 0, 0.5f, "b"), 0.5, 0);
    assert_near(bed_channel(bed, model, 0, 0.5f, "/materials/0/emissiveFactor/1"), 2, 0);
    assert_near(bed_channel(bed, model, SINEW_NONE, 0, "/materials/0/emissiveFactor/1"), 0.75, 0);
    assert_near(bed_channel(bed, model, 0, 0.25f, "/materials/0/alphaCutoff"), 0.25, 0);
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

TEST(one_key_makes_a_clip_of_no_length)
{
    document d = document_begin(bed);
    ADD_FLOATS(&d, "SCALAR", 1, 0);
    ADD_FLOATS(&d, "VEC3", 1, 2, 1, 1);
    sinew_model *model = document_model(
        &d, "'nodes':[{'name':'n'}],'animations':[{'samplers':[{'input':1,'output':2}],"
            "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}]");
    assert_vec3_near(column_of_n(bed, model, 5, 0), 2, 0, 0, 0);
    sinew_model_destroy(model);
}

TEST(vrm_0_and_1_give_the_same_humanoid_names)
{
    static const char *const forms[] = {
        "'VRM':{'humanoid':{'humanBones':[{'bone':'hips','node':1},{'bone':'leftThumbProximal','"
        "node':0},{'bone':'jaw','node':-1}]}}",
        "'VRMC_vrm':{'humanoid':{'humanBones':{'hips':{'node':1},'leftThumbMetacarpal':{'node':0}}}"
        "}"};
    document d = document_begin(bed);
    for (size_t i = 0; i < SINEW_COUNT(forms); i++) {
        sinew_scene *scene = document_scene(
            &d, sinew_arena_format(bed->arena, "'nodes':[{},{}],'extensions':{%s}", forms[i]));
        assert_string_equal(sinew_scene_joint(scene, 0)->humanoid, "leftThumbMetacarpal");
        assert_string_equal(sinew_scene_joint(scene, 1)->humanoid, "hips");
        sinew_scene_destroy(scene);
    }
}

TEST(keys_before_time_0_are_not_passed_over_in_silence)
{
    document d = document_begin(bed);
    ADD_FLOATS(&d, "SCALAR", 2, -1, 1);
    ADD_FLOATS(&d, "VEC3", 2, 0, 0, 0, 4, 0, 0);
    sinew_model *model = document_model(
        &d, "'nodes':[{'name':'n'}],'animations':[{'samplers':[{'input':1,'output':2}],"
            "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
    assert_vec3_near(column_of_n(bed, model, 0, 3), 2, 0, 0, 0);
    assert_warned(bed, "it has keys before time 0");
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_plain_node_is_animated_and_each_channel_holds_its_ends),
        BED_TEST(cubic_weights_list_all_slopes_before_all_values),
        BED_TEST(pointers_drive_joints_and_morphs_and_the_rest_become_channels),
        BED_TEST(one_key_makes_a_clip_of_no_length),
        BED_TEST(vrm_0_and_1_give_the_same_humanoid_names),
        BED_TEST(keys_before_time_0_are_not_passed_over_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
