#include "fixture.h"

/* Where a lone model with these properties takes the point (1, 0, 0). */
static sinew_vec3 place(test_bed *bed, const char *settings, const char *properties)
{
    const char *model = sinew_arena_format(bed->arena, MODEL(1, "a", "%s"), properties);
    loaded file = fbx_load_bytes(bed, text_bytes(fbx_text(bed, settings, model, LINK(1, 0))));
    sinew_vec3 point = fbx_point(bed, file, AT_REST, "a", 1, 0, 0);
    fbx_unload(file);
    return point;
}

TEST(converts_axes_and_units)
{
    const char *moved = P("Lcl Translation", "0,2,3");
    const char *z_up = P("UpAxis", "2") P("FrontAxis", "1") P("FrontAxisSign", "-1");
    assert_vec3_near(place(bed, z_up, moved), 1, 3, -2, 1e-6);
    assert_vec3_near(place(bed, P("FrontAxisSign", "-1"), moved), 1, 2, -3, 1e-6);
    assert_vec3_near(place(bed, P("UnitScaleFactor", "2.54"), moved), 0.0254, 0.0508, 0.0762, 1e-7);
    assert_no_warning(bed);
    assert_vec3_near(place(bed, P("UpAxis", "0"), moved), 1, 2, 3, 1e-6);
    assert_warned(bed, "Y is taken as up");
}

TEST(orders_rotations)
{
#define TURNS P("Lcl Rotation", "90,0,90") P("RotationOrder", "5")
    assert_vec3_near(place(bed, "", TURNS P("RotationActive", "1")), 0, 0, 1, 1e-6);
    assert_vec3_near(place(bed, "", TURNS P("RotationActive", "0")), 0, 1, 0, 1e-6);
    /* The inverse post-rotation takes X to -Y, the rotation to -Z, the pre-rotation to -X. */
    const char *framed = P("PreRotation", "0,90,0") P("Lcl Rotation", "90,0,0")
        P("PostRotation", "0,0,90") P("RotationActive", "1");
    assert_vec3_near(place(bed, "", framed), -1, 0, 0, 1e-6);
}

TEST(folds_pivots)
{
    /* Scaled about 3 it is at -1, offset at (-1, 1), and turned about (1, 0) at (0, -2). */
    const char *pivots =
        P("ScalingPivot", "3,0,0") P("Lcl Scaling", "2,1,1") P("ScalingOffset", "0,1,0")
            P("RotationPivot", "1,0,0") P("Lcl Rotation", "0,0,90") P("RotationOffset", "0,0,5");
    assert_vec3_near(place(bed, "", pivots), 0, -2, 5, 1e-6);
}

TEST(takes_absent_properties_from_the_template)
{
    const char *text = sinew_arena_format(
        bed->arena, "%s%s", fbx_text(bed, "", MODEL(1, "a", ""), LINK(1, 0)),
        fbx_quote(bed, "Definitions: { ObjectType: 'Model' { PropertyTemplate: 'FbxNode' {\n"
                       "Properties70: {" P("Lcl Scaling", "7,7,7") "} } } }"));
    loaded file = fbx_load_bytes(bed, text_bytes(text));
    assert_vec3_near(fbx_point(bed, file, AT_REST, "a", 1, 0, 0), 7, 0, 0, 1e-6);
    fbx_unload(file);
}

/* The parent's X scale goes from 2 through 0 to -2, and the child slides from 1 to 3 along X. */
static loaded load_family(test_bed *bed, int inherit_type)
{
    /* clang-format off */
    const char *objects = sinew_arena_format(bed->arena,
        MODEL(2, "child", P("Lcl Translation", "1,0,0") P("Lcl Rotation", "0,0,90")
                          P("InheritType", "%d"))
        MODEL(1, "parent", P("Lcl Scaling", "2,3,1")) TRIANGLE(3, "") TRIANGLE(4, "")
        TAKE("0", S2) CURVE(10, 11, KEYS("0," S2, "2,-2")) CURVE(12, 13, KEYS("0," S2, "1,3")),
        inherit_type);
    return fbx_load(bed, objects,
        LINK(1, 0) LINK(2, 1) LINK(3, 2) LINK(4, 1) TAKE_LINKS
        CURVE_LINKS(10, 11, "d|X", 91, 1, "Lcl Scaling")
        CURVE_LINKS(12, 13, "d|X", 91, 2, "Lcl Translation"));
    /* clang-format on */
}

TEST(inherits_scale_in_three_ways)
{
    for (int type = 0; type < 3; type++) {
        loaded file = load_family(bed, type);
        assert_int_equal(sinew_scene_counts(file.scene)->joints, type == 1 ? 3 : 4);
        assert_vec3_near(fbx_vertex(bed, file, AT_REST, 0, 0), 2,
                         type == 0   ? 2
                         : type == 1 ? 3
                                     : 1,
                         0, 1e-6);
        for (int step = 0; step <= 6; step++) {
            float time = (float)step / 3, scale = 2 - 2 * time;
            float length = type == 0 ? scale : type == 1 ? 3 : 1;
            assert_vec3_near(fbx_vertex(bed, file, time, 0, 0), scale * (1 + time), length, 0,
                             1e-4);
            assert_vec3_near(fbx_vertex(bed, file, time, 1, 0), scale, 0, 0, 1e-5);
        }
        fbx_unload(file);
    }
    assert_no_warning(bed);
}

TEST(hands_on_what_a_parent_was_handed)
{
    loaded file =
        fbx_load(bed,
                 MODEL(1, "a", P("Lcl Scaling", "2,1,1"))
                     MODEL(2, "b", P("Lcl Scaling", "3,1,1") P("InheritType", "0"))
                         MODEL(3, "c", P("Lcl Translation", "1,0,0") P("InheritType", "2")),
                 LINK(1, 0) LINK(2, 1) LINK(3, 2));
    assert_vec3_near(fbx_point(bed, file, AT_REST, "c", 1, 0, 0), 6 + 2, 0, 0, 1e-6);
    fbx_unload(file);
}

TEST(adds_no_helper_that_changes_nothing)
{
    loaded file =
        fbx_load(bed,
                 MODEL(1, "a", P("Lcl Scaling", "2,2,2")) MODEL(2, "b", P("InheritType", "0"))
                     MODEL(3, "c", P("InheritType", "2")),
                 LINK(1, 0) LINK(2, 1) LINK(3, 2));
    assert_int_equal(sinew_scene_counts(file.scene)->joints, 4);
    assert_int_equal(sinew_scene_joint(file.scene, 0)->kind, SINEW_JOINT_HELPER);
    assert_int_equal(sinew_scene_joint(file.scene, 3)->kind, SINEW_JOINT_BONE);
    assert_vec3_near(fbx_point(bed, file, AT_REST, "c", 1, 0, 0), 2, 0, 0, 1e-6);
    fbx_unload(file);
}

TEST(leaves_out_cameras_and_lights_with_one_warning)
{
    loaded file =
        fbx_load(bed,
                 OBJECT("Model", 1, "eye", "Camera", "") OBJECT("Model", 2, "sun", "Light", "")
                     OBJECT("Model", 3, "Producer Top", "Camera", ""),
                 LINK(1, 0) LINK(2, 0));
    assert_warned(bed, "left out: 1 camera, 1 light\n");
    assert_int_equal(sinew_scene_counts(file.scene)->joints, 3);
    fbx_unload(file);
}

TEST(refuses_a_cycle)
{
    const char *text =
        fbx_text(bed, "", MODEL(1, "a", "") MODEL(2, "b", ""), LINK(1, 2) LINK(2, 1));
    fbx_refuse(bed, text_bytes(text), "is its own ancestor");
}

TEST(says_what_will_look_otherwise_than_in_the_editor)
{
    fbx_unload(fbx_load(
        bed,
        OBJECT("Model", 1, "ghost", "Mesh", PROPERTIES(P("Visibility", "0")))
            OBJECT("Model", 2, "levels", "LodGroup", "")
                TRIANGLE(3, "Smoothness: 2\nLayerElementSmoothing: 0 {\n}\n"
                            "LayerElementColor: 0 {\n}\nLayerElementColor: 1 {\n}\n")
                    OBJECT("Deformer", 4, "", "Cluster", "Mode: 'Additive'\n")
                        OBJECT("AnimationLayer", 5, "", "", PROPERTIES(P("Solo", "1")))
                            OBJECT("LayeredTexture", 6, "", "", "") OBJECT("Texture", 7, "", "", "")
                                OBJECT("Texture", 8, "", "", ""),
        LINK(1, 2) LINK(2, 0) LINK(3, 1) LINK(7, 6) LINK(8, 6)));
    const char *const parts[] = {
        "1 hidden mesh is shown",
        "1 LOD group shows",
        "1 mesh has smoothing groups",
        "1 subdivision surface is",
        "1 additive skin cluster is",
        "1 solo animation layer plays",
        "left out: 1 further set of vertex colours, 1 further layer of a texture\n"};
    for (size_t i = 0; i < SINEW_COUNT(parts); i++)
        assert_warned(bed, parts[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(converts_axes_and_units),
        BED_TEST(orders_rotations),
        BED_TEST(folds_pivots),
        BED_TEST(takes_absent_properties_from_the_template),
        BED_TEST(inherits_scale_in_three_ways),
        BED_TEST(hands_on_what_a_parent_was_handed),
        BED_TEST(adds_no_helper_that_changes_nothing),
        BED_TEST(leaves_out_cameras_and_lights_with_one_warning),
        BED_TEST(refuses_a_cycle),
        BED_TEST(says_what_will_look_otherwise_than_in_the_editor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
