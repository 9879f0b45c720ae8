/* A merged clip must put the character's bones where the motion has its own. */
#include "edit/inherit.h"
#include "support/arm.h"

static const char *const bones[] = {"hips", "spine", "neck", "head"};

typedef struct rig_form {
    float unit;        /* how many stored units make a metre */
    bool states_unit;  /* a helper above converts to metres */
    bool is_z_up;      /* under a node "armature" that stands it up */
    sinew_vec3 offset; /* of each bone from its parent, in metres */
} rig_form;

static const rig_form plain = {1, .offset = {0, 1, 0}};

static uint32_t add_node(test_bed *bed, sinew_scene *scene, const char *name, uint32_t parent,
                         sinew_quat rotation, float scale)
{
    sinew_joint joint = sinew_joint_defaults();
    joint.name = name;
    joint.parent = parent;
    joint.rest = (sinew_transform){{0}, rotation, {scale, scale, scale}};
    return assert_added(bed, sinew_scene_add_joint(scene, &joint));
}

static sinew_quat quarter_turn(float x, float y, float z)
{
    return sinew_quat_from_axis((sinew_vec3){x, y, z}, SINEW_PI / 2);
}

/* Joint 0 holds the unit, 1 is the armature, and the bones follow. The hips are at the origin. */
static sinew_scene *make_rig(test_bed *bed, rig_form form)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_node(bed, scene, "", SINEW_NONE, QUAT_IDENTITY, form.states_unit ? 1 / form.unit : 1);
    add_node(bed, scene, "armature", 0, form.is_z_up ? quarter_turn(-1, 0, 0) : QUAT_IDENTITY, 1);
    sinew_joint hips = sinew_joint_defaults();
    hips.name = bones[0];
    hips.parent = 1;
    hips.kind = SINEW_JOINT_BONE;
    hips.rest.rotation = form.is_z_up ? quarter_turn(1, 0, 0) : QUAT_IDENTITY;
    assert_added(bed, sinew_scene_add_joint(scene, &hips));
    for (uint32_t i = 1; i < SINEW_COUNT(bones); i++)
        add_bone(bed, scene, bones[i], i + 1, vec3_scale(form.offset, form.unit));
    return scene;
}

/* In one second `mover` goes 2 m along X, and the spine makes a quarter turn about Z. */
static sinew_scene *make_motion(test_bed *bed, rig_form form, uint32_t mover)
{
    sinew_scene *scene = make_rig(bed, form);
    const float times[] = {0, 1}, way[6] = {[3] = 2 * form.unit};
    const sinew_quat turn[] = {QUAT_IDENTITY, quarter_turn(0, 0, 1)};
    const sinew_track tracks[] = {
        keyed_track(SINEW_TRANSLATION, mover, SINEW_LINEAR, 2, times, way),
        keyed_track(SINEW_ROTATION, 3, SINEW_LINEAR, 2, times, (const float *)turn)};
    add_named_clip(bed, scene, "bow", tracks, 2);
    return scene;
}

static sinew_model *merge(test_bed *bed, sinew_scene *character, sinew_scene *motion)
{
    sinew_model *model =
        finish_scene(bed, sinew_scene_merge_clips(bed->context, character, motion, "move"));
    sinew_scene_destroy(character);
    sinew_scene_destroy(motion);
    return model;
}

static void check_bow(test_bed *bed, rig_form character, rig_form motion, uint32_t mover)
{
    sinew_model *model = merge(bed, make_rig(bed, character), make_motion(bed, motion, mover));
    sinew_affine half = bed_joint(bed, model, 0, 0.5f, "head"),
                 whole = bed_joint(bed, model, 0, 1, "head");
    assert_vec3_near(affine_column(&half, 3), 1 - sqrt(2), 1 + sqrt(2), 0, 1e-4);
    assert_vec3_near(affine_column(&whole, 3), 0, 1, 0, 1e-4);
    assert_vec3_near(affine_column(&whole, 0), 0, 1 / character.unit, 0, 1e-5);
    sinew_model_destroy(model);
}

TEST(stated_units_and_axes_make_no_difference)
{
    const rig_form forms[] = {plain,
                              {100, true, false, {0, 1, 0}},
                              {1, false, true, {0, 1, 0}},
                              {39.37f, true, true, {0, 1, 0}}};
    for (size_t i = 0; i < SINEW_COUNT(forms); i++)
        for (size_t k = 0; k < SINEW_COUNT(forms); k++)
            for (uint32_t mover = 1; mover <= 2; mover++)
                check_bow(bed, forms[i], forms[k], mover);
    assert_no_warning(bed);
}

TEST(an_unstated_unit_is_measured_from_the_bones)
{
    check_bow(bed, plain, (rig_form){100, .offset = {0, 1, 0}}, 2);
    assert_string_equal(bed->warnings,
                        "move: its lengths are multiplied by 0.01 to fit the character\n");
}

TEST(a_node_that_the_character_lacks_moves_the_bones_below_it)
{
    sinew_scene *motion = make_motion(bed, plain, 0);
    sinew_model *model = merge(bed, make_rig(bed, plain), motion);
    sinew_affine hips = bed_joint(bed, model, 0, 0.25f, "hips");
    assert_vec3_near(affine_column(&hips, 3), 0.5, 0, 0, 1e-5);
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

TEST(bones_with_other_axes_are_a_warning)
{
    sinew_model_destroy(
        merge(bed, make_rig(bed, plain), make_motion(bed, (rig_form){1, .offset = {1, 0, 0}}, 2)));
    assert_warned(bed, "will pose wrongly, since its bones have other axes");
}

/* The hips stretch to three times their height, and the spine bends by 45 degrees. */
static sinew_scene *make_stretch(test_bed *bed)
{
    sinew_scene *scene = make_rig(bed, plain);
    const float times[] = {0, 1}, scales[] = {1, 1, 1, 1, 3, 1};
    const sinew_quat bend = sinew_quat_from_axis((sinew_vec3){0, 0, 1}, SINEW_PI / 4);
    const sinew_track tracks[] = {
        keyed_track(SINEW_SCALE, 2, SINEW_LINEAR, 2, times, scales),
        keyed_track(SINEW_ROTATION, 3, SINEW_LINEAR, 1, times, (const float *)&bend)};
    add_named_clip(bed, scene, "stretch", tracks, 2);
    return scene;
}

TEST(the_character_gains_the_motions_scale_helpers)
{
    sinew_scene *character = make_rig(bed, plain), *motion = make_stretch(bed);
    sinew_geometry triangle = one_triangle();
    sinew_part part = sinew_part_defaults();
    part.joint = 2;
    part.mesh = assert_added(bed, sinew_scene_add_mesh(character, &triangle));
    assert_added(bed, sinew_scene_add_part(character, &part));
    const inherit_mode modes[6] = {[3] = INHERIT_NO_PARENT_SCALE};
    assert_ok(bed, sinew_apply_inheritance(motion, modes, 1e-5f));

    sinew_model *model = merge(bed, character, motion);
    sinew_affine head = bed_joint(bed, model, 0, 1, "head");
    assert_vec3_near(affine_column(&head, 3), -sqrt(2), 3 + sqrt(2), 0, 1e-5);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, 0, 2).position, 0, 3, 0, 1e-5);
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

TEST(shear_that_no_joint_can_hold_is_a_warning)
{
    sinew_scene *character = sinew_scene_create(bed->context);
    add_bone(bed, character, "spine", SINEW_NONE, (sinew_vec3){0, 1, 0});
    sinew_model_destroy(merge(bed, character, make_stretch(bed)));
    assert_warned(bed, "move: \"spine\" will pose wrongly: it shears");
}

TEST(two_bones_that_agree_give_the_unit)
{
    sinew_scene *character = sinew_scene_create(bed->context);
    for (uint32_t i = 0; i < 3; i++)
        add_bone(bed, character, bones[i], i - 1, (sinew_vec3){0, i ? 4 : 0, 0});
    sinew_model *model = merge(bed, character, make_motion(bed, plain, 2));
    sinew_affine neck = bed_joint(bed, model, 0, 1, "neck");
    assert_vec3_near(affine_column(&neck, 3), 4, 4, 0, 1e-4);
    sinew_model_destroy(model);
}

TEST(a_clip_that_moves_nothing_is_a_warning)
{
    sinew_scene *motion = make_rig(bed, plain);
    sinew_clip_info take = sinew_clip_defaults();
    take.name = "Take 001";
    assert_added(bed, sinew_scene_add_clip(motion, &take, NULL, 0));
    sinew_model_destroy(merge(bed, make_rig(bed, plain), motion));
    assert_warned(bed, "clip \"Take 001\" moves nothing");
}

TEST(a_merge_that_runs_out_of_memory_fails_cleanly)
{
    sinew_scene *character = make_rig(bed, (rig_form){100, true, true, {0, 1, 0}}),
                *motion = make_motion(bed, plain, 1), *merged = NULL;
    for (long i = 1; !merged; i++) {
        bed->failing_allocation = bed->allocations + i;
        merged = sinew_scene_merge_clips(bed->context, character, motion, "move");
        assert_true(merged || sinew_context_status(bed->context) == SINEW_ERROR_MEMORY);
    }
    sinew_scene_destroy(merged);
    sinew_scene_destroy(motion);
    sinew_scene_destroy(character);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(stated_units_and_axes_make_no_difference),
        BED_TEST(an_unstated_unit_is_measured_from_the_bones),
        BED_TEST(a_node_that_the_character_lacks_moves_the_bones_below_it),
        BED_TEST(bones_with_other_axes_are_a_warning),
        BED_TEST(the_character_gains_the_motions_scale_helpers),
        BED_TEST(shear_that_no_joint_can_hold_is_a_warning),
        BED_TEST(two_bones_that_agree_give_the_unit),
        BED_TEST(a_clip_that_moves_nothing_is_a_warning),
        BED_TEST(a_merge_that_runs_out_of_memory_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
