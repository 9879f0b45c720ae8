#include "formats/gltf/document.h"

/* Children come first, so that joints are renumbered. All is under a scale of 2. */
#define NODES                                                                                      \
    "'nodes':[{'name':'tip','translation':[0,-0.125,0]},{'name':'mid','translation':[0,0,0.25],'"  \
    "children':[0]},{'name':'hair','translation':[0,1,0],'children':[1]},{'name':'head','scale':[" \
    "2,2,2],'children':[2]},{'name':'n','mesh':0}],'meshes':[{'primitives':[{'attributes':{'"      \
    "POSITION':0}}]}],"

static const char vrm1[] =
    NODES "'extensionsUsed':['VRMC_springBone'],'extensions':{'VRMC_springBone':{'specVersion':'1."
          "0','colliders':[{'node':4,'shape':{'sphere':{'offset':[1,2,3],'radius':0.5}}},{'node':3,"
          "'shape':{'capsule':{'offset':[0,1,0],'tail':[0,2,0],'radius':0.25}}}],'colliderGroups':["
          "{'colliders':[0]},{'colliders':[1,0]}],'springs':[{'center':3,'colliderGroups':[1],'"
          "joints':[{'node':2,'hitRadius':0.1,'stiffness':2,'gravityPower':3,'gravityDir':[1,0,0],'"
          "dragForce':0.25},{'node':1},{'node':0}]}]}}";

static const sinew_spring *spring_of(const sinew_model *model, const char *name)
{
    const sinew_spring_set *set = sinew_model_springs(model);
    for (uint32_t i = 0; i < set->spring_count; i++)
        if (set->springs[i].joint == sinew_skeleton_find_joint(sinew_model_skeleton(model), name))
            return &set->springs[i];
    fail_msg("%s has no spring", name);
    return set->springs;
}

/* Takes over the model. */
static void check_vrm1(sinew_model *model, float scale)
{
    const sinew_spring_set *set = sinew_model_springs(model);
    const sinew_spring *hair = spring_of(model, "hair"), *mid = spring_of(model, "mid");
    const uint32_t head = sinew_skeleton_find_joint(sinew_model_skeleton(model), "head");
    assert_int_equal(set->spring_count, 2);
    assert_vec3_near(hair->tail, 0, 0, 0.25 * scale, 1e-6);
    assert_vec3_near(hair->gravity, 3 / 0.5, 0, 0, 1e-6);
    assert_near(hair->stiffness, 2 / 0.5, 1e-6);
    assert_near(hair->radius, 0.05 * scale, 1e-6);
    assert_near(hair->drag, 0.25, 0);
    assert_int_equal(hair->center, head);
    assert_near(mid->stiffness, 1 / 0.25, 1e-6);
    assert_near(mid->drag, 0.5, 0);
    assert_int_equal(mid->contact_count, 2);
    const sinew_collider *capsule = &set->colliders[set->contacts[mid->first_contact]],
                         *sphere = &set->colliders[set->contacts[mid->first_contact + 1]];
    assert_int_equal(capsule->joint, head);
    assert_vec3_near(capsule->to, 0, 2 * scale, 0, 0);
    assert_vec3_near(sphere->to, scale, 2 * scale, 3 * scale, 0);
    assert_near(sphere->radius, 0.5 * scale, 0);
    sinew_model_destroy(model);
}

TEST(vrm_1_springs_are_read_and_survive_every_conversion)
{
    document d = document_begin(bed);
    const sinew_bytes file = document_glb(&d, vrm1);
    check_vrm1(bed_load(bed, bed_write(bed, "a.vrm", file.data, file.size)), 1);
    assert_int_equal(bed_run(bed, "convert", "a.vrm", "--scale", "4", "-o", "b.sinew"), 0);
    assert_string_equal(bed->err, "");
    check_vrm1(bed_load(bed, bed_path(bed, "b.sinew")), 4);
    assert_int_equal(bed_run(bed, "convert", "b.sinew", "-o", "c.glb"), 0);
    check_vrm1(bed_load(bed, bed_path(bed, "c.glb")), 4);
    bed_damage(bed, file, "a.vrm");
    bed_damage(bed, bed_read(bed, bed_path(bed, "b.sinew")), "b.sinew");
}

TEST(springs_stay_on_their_joints_when_an_edit_adds_helpers)
{
    document d = document_begin(bed);
    sinew_scene *scene = document_scene(&d, vrm1);
    const uint32_t hair = sinew_scene_springs(scene)->springs->joint;
    sinew_scene *edited = sinew_scene_decline_parent_scale(bed->context, scene, &hair, 1);
    assert_ok(bed, edited);
    assert_int_equal(sinew_scene_counts(edited)->joints, 6);
    assert_string_equal(
        sinew_scene_joint(edited, sinew_scene_springs(edited)->springs[1].joint)->name, "mid");
    assert_near(
        sinew_scene_joint(edited, sinew_scene_springs(edited)->colliders[1].joint)->rest.scale.x, 2,
        0);
    sinew_scene_destroy(edited);
    sinew_scene_destroy(scene);
}

TEST(vrm_0_springs_take_all_below_their_bones)
{
    document d = document_begin(bed);
    sinew_model *model = document_model(
        &d,
        NODES "'extensions':{'VRM':{'secondaryAnimation':{'colliderGroups':[{'node':3,'colliders':["
              "{'offset':{'x':1,'y':2,'z':3},'radius':0.5}]}],'boneGroups':[{'stiffiness':0.7,'"
              "gravityPower':1,'gravityDir':{'x':0,'y':-1,'z':0},'dragForce':1.5,'center':-1,'"
              "hitRadius':0.02,'bones':[2,-1],'colliderGroups':[0]},{'bones':[1]}]}}}");
    const sinew_spring *tip = spring_of(model, "tip");
    assert_int_equal(sinew_model_springs(model)->spring_count, 3);
    assert_vec3_near(spring_of(model, "mid")->tail, 0, -0.125, 0, 1e-6);
    assert_vec3_near(tip->tail, 0, -0.035, 0, 1e-6);
    assert_near(tip->stiffness, 10, 1e-5);
    assert_int_equal(tip->center, SINEW_NONE);
    assert_int_equal(tip->contact_count, 1);
    assert_vec3_near(sinew_model_springs(model)->colliders->from, 1, 2, -3, 0);
    assert_warned(bed, "1 joints are in more than one chain");
    assert_warned(bed, "1 settings were out of range");
    sinew_model_destroy(model);
}

TEST(a_fault_in_the_springs_is_refused_with_its_place)
{
    document d = document_begin(bed);
    assert_contains(
        document_error(
            &d, NODES
            "'extensions':{'VRMC_springBone':{'springs':[{'joints':[{'node':2},{'node':9}]}]}}"),
        "spring bones: springs[0]: joints[0]");
    assert_contains(
        document_error(&d, NODES
                       "'extensions':{'VRMC_springBone':{'colliders':[{'node':2,'shape':{}}]}}"),
        "colliders[0]: its shape is neither");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(vrm_1_springs_are_read_and_survive_every_conversion),
        BED_TEST(springs_stay_on_their_joints_when_an_edit_adds_helpers),
        BED_TEST(vrm_0_springs_take_all_below_their_bones),
        BED_TEST(a_fault_in_the_springs_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
