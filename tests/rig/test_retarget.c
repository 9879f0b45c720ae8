#include "support/arm.h"
#include "support/person.h"

#define SQRT_HALF 0.70710678f

static const sinew_quat stages[] = {{0, 0, 0, 1},
                                    {0, 1, 0, 0} /* facing -Z */,
                                    {0, SQRT_HALF, 0, SQRT_HALF} /* +X */,
                                    {SQRT_HALF, 0, 0, SQRT_HALF} /* Z up */,
                                    {0, -SQRT_HALF, 0, SQRT_HALF}};

typedef struct couple {
    test_bed *bed;
    person *from, *to;
    sinew_retarget *retarget;
    sinew_pose *source, *target;
} couple;

static couple couple_open(test_bed *bed, person_build from, person_build to,
                          const sinew_rig_map *map)
{
    couple c = {bed, person_open(bed, from), person_open(bed, to)};
    sinew_retarget_options options = sinew_retarget_defaults();
    options.map = map;
    c.retarget = sinew_retarget_create(bed->context, c.from->model, c.to->model, &options);
    c.source = sinew_pose_create(bed->context, sinew_model_skeleton(c.from->model));
    c.target = sinew_pose_create(bed->context, sinew_model_skeleton(c.to->model));
    return c;
}

static void couple_close(couple *c)
{
    sinew_pose_destroy(c->source);
    sinew_pose_destroy(c->target);
    sinew_retarget_destroy(c->retarget);
    person_close(c->from);
    person_close(c->to);
}

static void play(const couple *c, uint32_t clip, float seconds)
{
    assert_ok(c->bed, c->retarget);
    assert_true(sinew_clip_sample(sinew_model_clip(c->from->model, clip), seconds, c->source));
    const long allocations = c->bed->allocations;
    assert_true(sinew_retarget_pose(c->retarget, c->source, c->target));
    assert_int_equal(c->bed->allocations, allocations);
}

static sinew_vec3 bone_of(const couple *c, bool target, person_part from, person_part to, int side)
{
    const person *p = target ? c->to : c->from;
    const sinew_pose *pose = target ? c->target : c->source;
    return vec3_sub(person_place(c->bed, p, pose, to, side),
                    person_place(c->bed, p, pose, from, side));
}

static sinew_vec3 mid_hip(test_bed *bed, const person *p, const sinew_pose *pose)
{
    return vec3_lerp(person_place(bed, p, pose, P_UPPER_LEG, 0),
                     person_place(bed, p, pose, P_UPPER_LEG, 1), 0.5f);
}

static void assert_frames_agree(const couple *c, person_part part, int side)
{
    if (c->from->joints[part][side] == SINEW_NONE || c->to->joints[part][side] == SINEW_NONE)
        return;
    for (int i = 0; i < 2; i++) {
        const sinew_vec3 axis = {(float)i, 0, (float)!i};
        const sinew_vec3 got = person_axis(c->bed, c->to, c->target, part, side, axis);
        const sinew_vec3 want = person_axis(c->bed, c->from, c->source, part, side, axis);
        if (!(vec3_distance(got, want) < 2e-3f))
            fail_msg("style %d to %d: part %d, side %d is off by %g", c->from->build.style,
                     c->to->build.style, part, side, vec3_distance(got, want));
    }
}

/* Every part faces as the source's does, limbs keep their lengths, and the hips travel to scale. */
static void assert_follows(const couple *c)
{
    static const person_part parts[] = {P_HIPS,      P_CHEST,     P_HEAD, P_COLLAR,
                                        P_UPPER_ARM, P_LOWER_ARM, P_HAND, P_UPPER_LEG,
                                        P_LOWER_LEG, P_FOOT,      P_TOES};
    static const person_part bones[][2] = {{P_UPPER_ARM, P_LOWER_ARM},
                                           {P_LOWER_ARM, P_HAND},
                                           {P_UPPER_LEG, P_LOWER_LEG},
                                           {P_LOWER_LEG, P_FOOT}};
    const float lengths[] = {0.28f, 0.26f, 0.43f + c->to->build.longer_thighs, 0.43f};
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < SINEW_COUNT(parts); i++)
            assert_frames_agree(c, parts[i], side);
        for (person_part part = P_FINGERS; part < PART_COUNT; part++)
            assert_frames_agree(c, part, side);
        for (size_t i = 0; i < SINEW_COUNT(bones); i++)
            assert_vec3_same(
                bone_of(c, true, bones[i][0], bones[i][1], side),
                vec3_scale(vec3_normalize(bone_of(c, false, bones[i][0], bones[i][1], side)),
                           lengths[i]),
                1e-3);
    }
    const sinew_vec3 ankles = {0, 0.08f, 0};
    const float scale =
        (0.86f + c->to->build.longer_thighs) / (0.86f + c->from->build.longer_thighs);
    /* Biped's legs swing with its spine, and a floor that only clips show is an estimate. */
    const double within = c->to->build.style == STYLE_BIPED ? 0.1
                          : c->from->build.has_still_clip   ? 0.02
                                                            : 1e-3;
    assert_vec3_same(
        mid_hip(c->bed, c->to, c->target),
        vec3_add(ankles, vec3_scale(vec3_sub(mid_hip(c->bed, c->from, c->source), ankles), scale)),
        within);
}

static person_build random_build(uint64_t *seed, rig_style style)
{
    static const float units[] = {1, 100, 39.37f, 0.01f};
    return (person_build){.style = style,
                          .axes = random_below(seed, 1000),
                          .unit = units[random_below(seed, 4)],
                          .stage = stages[random_below(seed, SINEW_COUNT(stages))],
                          .arm_drop = 0.7f * (float)random_below(seed, 3),
                          .wider_hips = random_between(seed, 0, 0.08f),
                          .longer_thighs = random_between(seed, -0.08f, 0.08f),
                          .flips_right = random_below(seed, 4) == 0,
                          .skinned = random_below(seed, 2)};
}

TEST(roles_are_found_in_every_style)
{
    for (int style = 0; style < STYLE_COUNT; style++) {
        person *p = person_open(bed, (person_build){(rig_style)style});
        const char **roles =
            SINEW_NEW(bed->arena, const char *, sinew_model_describe(p->model)->counts.joints);
        assert_ok(bed, sinew_model_find_roles(bed->context, p->model, roles));
        assert_string_equal(roles[p->joints[P_HAND][0]], "leftHand");
        assert_string_equal(roles[p->joints[P_FOOT][1]], "rightFoot");
        person_close(p);
    }
}

TEST(every_style_moves_every_other)
{
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 2 * STYLE_COUNT * STYLE_COUNT; i++) {
        const person_build from = random_build(&seed, (rig_style)(i % STYLE_COUNT));
        couple c = couple_open(
            bed, from, random_build(&seed, (rig_style)(i / STYLE_COUNT % STYLE_COUNT)), NULL);
        play(&c, CLIP_DANCE, 0.25f * (float)(i % 5));
        assert_int_equal(sinew_retarget_describe(c.retarget)->match, SINEW_MATCH_BODY);
        assert_follows(&c);
        couple_close(&c);
    }
}

TEST(a_rest_that_is_a_frame_gives_way_to_the_bind_pose)
{
    const person_build posed = {STYLE_UNREAL, 5, .arm_drop = 0.7f, .skinned = true,
                                .rests_in_dance = true};
    for (int as_target = 0; as_target < 2; as_target++) {
        const person_build plain = {STYLE_MIXAMO};
        couple c = couple_open(bed, as_target ? plain : posed, as_target ? posed : plain, NULL);
        play(&c, CLIP_DANCE, 0.5f);
        const sinew_retarget_info *info = sinew_retarget_describe(c.retarget);
        assert_string_equal(as_target ? info->target_reference : info->source_reference,
                            "the bind pose");
        assert_follows(&c);
        const sinew_transform prop = sinew_pose_joint(
            c.target, sinew_skeleton_find_joint(sinew_model_skeleton(c.to->model), "prop"));
        assert_memory_equal(&prop, &TRANSFORM_IDENTITY, sizeof prop);
        couple_close(&c);
    }
}

TEST(clips_show_how_a_rig_stands_where_its_rest_does_not)
{
    const person_build builds[] = {
        {STYLE_CMU, 3, 17, .rests_in_dance = true, .has_still_clip = true},
        {STYLE_MIXAMO, 4, 100, .rests_lying = true, .has_still_clip = true}};
    for (size_t i = 0; i < SINEW_COUNT(builds); i++) {
        couple c =
            couple_open(bed, builds[i], (person_build){STYLE_VRM, 7, .longer_thighs = 0.1f}, NULL);
        play(&c, CLIP_DANCE, 0.75f);
        assert_contains(sinew_retarget_describe(c.retarget)->source_reference, "a T-pose");
        assert_follows(&c);
        couple_close(&c);
    }
}

TEST(a_given_reference_is_where_the_head_looks_ahead)
{
    couple c = couple_open(bed, (person_build){STYLE_CMU}, (person_build){STYLE_MIXAMO, 3}, NULL);
    sinew_transform bowed = sinew_pose_joint(c.source, c.from->joints[P_HEAD][0]);
    bowed.rotation = sinew_quat_from_axis((sinew_vec3){1, 0, 0}, 0.5);
    sinew_pose_set_joint(c.source, c.from->joints[P_HEAD][0], &bowed);
    sinew_retarget_options options = sinew_retarget_defaults();
    options.source_reference = c.source;
    sinew_retarget *given =
        sinew_retarget_create(bed->context, c.from->model, c.to->model, &options);
    assert_ok(bed, given);
    const sinew_vec3 ahead = {0, 0, 1};
    assert_true(sinew_retarget_pose(given, c.source, c.target));
    assert_vec3_same(person_axis(bed, c.to, c.target, P_HEAD, 0, ahead), ahead, 1e-4);
    assert_true(sinew_retarget_pose(c.retarget, c.source, c.target));
    assert_vec3_near(person_axis(bed, c.to, c.target, P_HEAD, 0, ahead), 0, -sin(0.5), cos(0.5),
                     1e-4);
    sinew_retarget_destroy(given);

    options.source_reference = c.target;
    assert_null(sinew_retarget_create(bed->context, c.from->model, c.to->model, &options));
    assert_error(bed, "another skeleton");
    couple_close(&c);
}

TEST(one_bend_spreads_over_a_longer_spine)
{
    couple c =
        couple_open(bed, (person_build){STYLE_ELBOWS}, (person_build){STYLE_UNREAL, 9}, NULL);
    sinew_transform chest = sinew_pose_joint(c.source, c.from->joints[P_CHEST][0]);
    chest.rotation = sinew_quat_from_axis((sinew_vec3){1, 0, 0}, 0.8);
    sinew_pose_set_joint(c.source, c.from->joints[P_CHEST][0], &chest);
    assert_true(sinew_retarget_pose(c.retarget, c.source, c.target));
    for (person_part part = P_HIPS; part <= P_CHEST; part++) {
        const sinew_vec3 up = person_axis(bed, c.to, c.target, part, 0, (sinew_vec3){0, 1, 0});
        assert_near(atan2f(up.z, up.y), 0.2 * (part - P_HIPS), 0.005);
    }
    couple_close(&c);
}

TEST(a_pose_on_its_own_rig_is_copied)
{
    const person_build build = {STYLE_NAMELESS_TWISTS, 4, .flips_right = true};
    person_build skinned = build;
    skinned.skinned = true;
    couple c = couple_open(bed, build, skinned, NULL);
    play(&c, CLIP_DANCE, 0.6f);
    assert_int_equal(sinew_retarget_describe(c.retarget)->match, SINEW_MATCH_SAME);
    for (uint32_t i = 0; i < 2 * PART_COUNT; i++) {
        const sinew_transform got = sinew_pose_joint(c.target, c.to->joints[i / 2][i % 2]);
        const sinew_transform want = sinew_pose_joint(c.source, c.from->joints[i / 2][i % 2]);
        assert_memory_equal(&got, &want, sizeof got);
    }
    assert_false(sinew_retarget_pose(c.retarget, c.target, c.source));
    assert_false(sinew_retarget_pose(c.retarget, c.source, c.source));
    couple_close(&c);
}

static sinew_rig_map *read_map(test_bed *bed, const char *json)
{
    char *text = sinew_arena_string(bed->arena, json);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    return sinew_rig_map_read(bed->context, (sinew_bytes){(const uint8_t *)text, strlen(text)});
}

static couple couple_by_map(test_bed *bed, const char *json)
{
    sinew_rig_map *map = read_map(bed, json);
    assert_ok(bed, map);
    couple c = couple_open(bed, (person_build){STYLE_MIXAMO}, (person_build){STYLE_UNREAL, 2}, map);
    sinew_rig_map_destroy(map);
    return c;
}

static uint32_t leader_of(const couple *c, person_part part, int side)
{
    assert_ok(c->bed, c->retarget);
    return sinew_retarget_joint(c->retarget, c->to->joints[part][side])->source;
}

TEST(a_map_overrides)
{
    couple c = couple_by_map(
        bed,
        "{'motion': {'head': 'Neck', 'leftToes': null}, 'character': {'chest': 'spine_03'},"
        " 'joints': {'LeftForeArm': 'lowerarm_l', 'RightHand': null, 'Hips': '#1', 'HeadTop_End': "
        "'thigh_twist_01_r'}}");
    assert_int_equal(leader_of(&c, P_HEAD, 0), c.from->joints[P_NECK][0]);
    assert_int_equal(leader_of(&c, P_TOES, 0), SINEW_NONE);
    assert_int_equal(leader_of(&c, P_TOES, 1), c.from->joints[P_TOES][1]);
    assert_int_equal(leader_of(&c, P_SPINE3, 0), c.from->joints[P_CHEST][0]);
    assert_int_equal(leader_of(&c, P_HAND, 1), SINEW_NONE);
    assert_int_equal(leader_of(&c, P_UPPER_LEG2, 1), c.from->joints[P_CROWN][0]);
    play(&c, CLIP_DANCE, 0.5f);
    assert_frames_agree(&c, P_LOWER_ARM, 0);
    couple_close(&c);
}

TEST(a_bad_map_is_an_error)
{
    static const char *const cases[][2] = {
        {"{'motion': {'head': 'Skull'}}", "\"Skull\", which is no joint of the motion"},
        {"{'joints': {'Hips': '#999'}}", "\"#999\", which is no joint of the character"},
        {"{'character': {'nose': 'head'}}", "\"nose\" is no role"},
        {"{'character': {'head': 'head', 'jaw': 'head'}}", "both the character's head and its jaw"},
        {"{'joints': {'Neck': 'head', 'Head': 'head'}}", "follow two joints"},
        {"{'character': {'leftLowerLeg': null}}", "the character has no leftLowerLeg"},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        couple c = couple_by_map(bed, cases[i][0]);
        assert_null(c.retarget);
        assert_error(bed, cases[i][1]);
        couple_close(&c);
    }
    static const char *const texts[][2] = {{"{'bones': {}}", "no \"bones\""},
                                           {"{'joints': []}", "joints: it must be an object"},
                                           {"{'motion': {'head': 3}}", "head"},
                                           {"{'motion': ", "line 1"}};
    for (size_t i = 0; i < SINEW_COUNT(texts); i++) {
        assert_null(read_map(bed, texts[i][0]));
        assert_error(bed, texts[i][1]);
    }
}

typedef struct named_place {
    const char *name;
    uint32_t parent;
    sinew_vec3 place;
} named_place;

static sinew_model *make_rig(test_bed *bed, const named_place *bones, size_t count, float scale)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    for (size_t i = 0; i < count; i++) {
        sinew_joint joint = sinew_joint_defaults();
        joint.name = bones[i].name;
        joint.kind = SINEW_JOINT_BONE;
        joint.parent = i ? bones[i].parent : SINEW_NONE;
        joint.rest.translation = vec3_scale(
            vec3_sub(bones[i].place, i ? bones[joint.parent].place : (sinew_vec3){0}), scale);
        assert_added(bed, sinew_scene_add_joint(scene, &joint));
    }
    sinew_model *model = bed_compile(bed, scene);
    sinew_scene_destroy(scene);
    return model;
}

static const named_place dog[] = {{"Hip", 0, {0, 5, -3}},
                                  {"Spine", 0, {0, 5.2f, 2}},
                                  {"Head", 1, {0, 6, 4}},
                                  {"LeftUpperArm", 1, {1, 5, 2}},
                                  {"LeftForeArm", 3, {1, 2.6f, 2}},
                                  {"LeftHand", 4, {1, 0.4f, 2}},
                                  {"RightUpperArm", 1, {-1, 5, 2}},
                                  {"RightForeArm", 6, {-1, 2.6f, 2}},
                                  {"RightHand", 7, {-1, 0.4f, 2}},
                                  {"LeftThigh", 0, {1, 5, -3}},
                                  {"LeftShin", 9, {1, 2.6f, -2.6f}},
                                  {"LeftFoot", 10, {1, 0.4f, -3}},
                                  {"RightThigh", 0, {-1, 5, -3}},
                                  {"RightShin", 12, {-1, 2.6f, -2.6f}},
                                  {"RightFoot", 13, {-1, 0.4f, -3}}};
static const named_place snake[] = {{"a", 0, {0, 0, 0}}, {"b", 0, {0, 0, 1}}, {"c", 1, {0, 0, 2}}};

TEST(rigs_that_cannot_match_say_what_is_missing)
{
    person *p = person_open(bed, (person_build){STYLE_MIXAMO});
    sinew_model *four_legs = make_rig(bed, dog, SINEW_COUNT(dog), 1),
                *no_legs = make_rig(bed, snake, 3, 1);
    sinew_model *no_length = make_rig(bed, dog, SINEW_COUNT(dog), 0),
                *nothing = make_rig(bed, dog, 0, 1);
    assert_null(sinew_retarget_create(bed->context, four_legs, p->model, NULL));
    assert_error(bed, "the motion stands on four legs");
    assert_error(bed, "{\"joints\": ");
    assert_null(sinew_retarget_create(bed->context, p->model, no_legs, NULL));
    assert_error(bed, "the character has no hips, leftUpperArm");
    assert_null(sinew_retarget_create(bed->context, p->model, no_length, NULL));
    assert_null(sinew_retarget_create(bed->context, p->model, nothing, NULL));

    sinew_rig_map map = sinew_rig_map_defaults();
    map.joints = (sinew_name_pairs){&(sinew_name_pair){"Hip", "Hips"}, 1};
    sinew_retarget_options options = sinew_retarget_defaults();
    options.map = &map;
    sinew_retarget *forced = sinew_retarget_create(bed->context, four_legs, p->model, &options);
    assert_ok(bed, forced);
    sinew_retarget_destroy(forced);
    sinew_model_destroy(four_legs);
    sinew_model_destroy(no_legs);
    sinew_model_destroy(no_length);
    sinew_model_destroy(nothing);
    person_close(p);
}

TEST(four_like_chains_from_one_place_are_no_body)
{
    named_place star[13] = {{"", 0, {0, 1, 0}}};
    for (uint32_t i = 1; i < 13; i++) {
        const uint32_t step = (i + 3) / 4;
        const float far = (float)step * (i % 2 ? 1.0f : -1.0f);
        star[i] = (named_place){
            "", i > 4 ? i - 4 : 0, {(i - 1) % 4 < 2 ? far : 0, 1, (i - 1) % 4 < 2 ? 0 : far}};
    }
    person *p = person_open(bed, (person_build){STYLE_MIXAMO});
    sinew_model *starfish = make_rig(bed, star, 13, 1);
    assert_null(sinew_retarget_create(bed->context, starfish, p->model, NULL));
    assert_error(bed, "cannot be matched");
    sinew_model_destroy(starfish);
    person_close(p);
}

/* Nameless, with a pair of limbs for each row, from the hips or from the chest. */
typedef struct limb_row {
    uint32_t parent;
    sinew_vec3 top, step;
    const char *second_name;
} limb_row;

static sinew_model *make_creature(test_bed *bed, sinew_vec3 chest, const limb_row *rows)
{
    named_place bones[32] = {{"", 0, {0, 2, 0}}, {"", 0, chest}};
    uint32_t count = 2;
    for (; rows->top.x > 0; rows++) {
        for (uint32_t i = 0; i < 6; i++, count++) {
            const uint32_t along = i % 3;
            sinew_vec3 place = vec3_add(rows->top, vec3_scale(rows->step, (float)along));
            place.x *= i < 3 ? 1 : -1;
            bones[count] = (named_place){along == 1 && rows->second_name ? rows->second_name : "",
                                         along ? count - 1 : rows->parent, place};
        }
    }
    return make_rig(bed, bones, count, 1);
}

TEST(shape_finds_a_body_only_where_there_is_no_doubt)
{
    const limb_row legs = {0, {0.2f, 2, 0}, {0, -0.95f, 0}}, arms = {1, {0.4f, 3, 0}, {0.6f, 0, 0}};
    const sinew_vec3 upright = {0, 3, 0}, level = {0, 2, 2};
    const struct {
        const char *refusal;
        sinew_vec3 chest;
        limb_row rows[4];
    } cases[] = {
        {NULL, upright, {legs, arms}},
        {NULL, upright, {legs, {0, arms.top, arms.step}}},
        {NULL, upright, {legs, arms, {1, {0.1f, 3, -0.2f}, {1.5f, 0, 0}, "wing"}}},
        {"has no hips", upright, {legs, arms, {1, {0.1f, 3, -0.2f}, {0.7f, 0, 0}}}},
        {"has no hips", upright, {legs, {0, {0.2f, 3, 0}, {0, 0.95f, 0}}}},
        {"on four legs", level, {legs, {1, {0.2f, 1.2f, 2}, {0, -0.45f, 0.85f}}}},
    };
    person *p = person_open(bed, (person_build){STYLE_MIXAMO});
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_model *creature = make_creature(bed, cases[i].chest, cases[i].rows);
        sinew_retarget *r = sinew_retarget_create(bed->context, p->model, creature, NULL);
        if (cases[i].refusal) {
            assert_null(r);
            assert_error(bed, cases[i].refusal);
        } else {
            assert_ok(bed, r);
            assert_near(sinew_retarget_describe(r)->scale, 1.9 / 0.86, 1e-4);
        }
        sinew_retarget_destroy(r);
        sinew_model_destroy(creature);
    }
    person_close(p);
}

TEST(other_creatures_match_their_own_kind)
{
    for (int is_dog = 0; is_dog < 2; is_dog++) {
        sinew_model *small = make_rig(bed, is_dog ? dog : snake, is_dog ? SINEW_COUNT(dog) : 3, 1);
        sinew_model *large = make_rig(bed, is_dog ? dog : snake, is_dog ? SINEW_COUNT(dog) : 3, 3);
        sinew_retarget *r = sinew_retarget_create(bed->context, small, large, NULL);
        assert_ok(bed, r);
        assert_int_equal(sinew_retarget_describe(r)->match,
                         is_dog ? SINEW_MATCH_BODY : SINEW_MATCH_NAMES);
        sinew_pose *source = sinew_pose_create(bed->context, sinew_model_skeleton(small));
        sinew_pose *target = sinew_pose_create(bed->context, sinew_model_skeleton(large));
        const uint32_t count = sinew_model_describe(small)->counts.joints;
        uint64_t seed = 3;
        for (uint32_t i = 0; i < count; i++) {
            sinew_transform local = sinew_pose_joint(source, i);
            local.rotation = random_rotation(&seed);
            local.translation.x += i == 0 ? 2.0f : 0;
            sinew_pose_set_joint(source, i, &local);
        }
        assert_true(sinew_retarget_pose(r, source, target));
        sinew_affine from[SINEW_COUNT(dog)], to[SINEW_COUNT(dog)];
        sinew_pose_to_model(source, count, from);
        sinew_pose_to_model(target, count, to);
        for (uint32_t i = 0; i < count; i++)
            assert_vec3_same(affine_column(&to[i], 3), vec3_scale(affine_column(&from[i], 3), 3),
                             1e-3);
        sinew_pose_destroy(source);
        sinew_pose_destroy(target);
        sinew_retarget_destroy(r);
        sinew_model_destroy(small);
        sinew_model_destroy(large);
    }
}

TEST(a_foot_on_the_root_goes_with_its_leg)
{
    named_place bones[SINEW_COUNT(dog)];
    memcpy(bones, dog, sizeof bones);
    bones[11].parent = bones[14].parent = 0;
    sinew_model *whole = make_rig(bed, dog, SINEW_COUNT(dog), 1),
                *loose = make_rig(bed, bones, SINEW_COUNT(dog), 1);
    sinew_retarget *r = sinew_retarget_create(bed->context, whole, loose, NULL);
    assert_ok(bed, r);
    sinew_pose *source = sinew_pose_create(bed->context, sinew_model_skeleton(whole));
    sinew_pose *target = sinew_pose_create(bed->context, sinew_model_skeleton(loose));
    const uint32_t thigh = sinew_skeleton_find_joint(sinew_model_skeleton(whole), "LeftThigh");
    sinew_transform local = sinew_pose_joint(source, thigh);
    local.rotation = (sinew_quat){SQRT_HALF, 0, 0, SQRT_HALF};
    sinew_pose_set_joint(source, thigh, &local);
    assert_true(sinew_retarget_pose(r, source, target));
    sinew_affine matrices[SINEW_COUNT(dog)];
    sinew_pose_to_model(target, SINEW_COUNT(dog), matrices);
    assert_vec3_near(
        affine_column(&matrices[sinew_skeleton_find_joint(sinew_model_skeleton(loose), "LeftFoot")],
                      3),
        1, 5, -7.6, 1e-4);

    /* While the source's foot stands, this one holds, though its hips are put elsewhere. */
    sinew_footing footing = {{0}};
    sinew_pose_reset(source);
    for (int frame = 0; frame < 2; frame++) {
        assert_true(sinew_retarget_pose(r, source, target));
        local = sinew_pose_joint(target, 0);
        local.translation.z += 0.2f * (float)frame;
        sinew_pose_set_joint(target, 0, &local);
        assert_true(sinew_retarget_plant(r, source, 0.1f, &footing, target));
    }
    sinew_pose_to_model(target, SINEW_COUNT(dog), matrices);
    const sinew_skeleton *skeleton = sinew_model_skeleton(loose);
    assert_vec3_near(affine_column(&matrices[sinew_skeleton_find_joint(skeleton, "LeftFoot")], 3),
                     1, 0.4, -3, 1e-4);
    assert_vec3_near(affine_point(&matrices[sinew_skeleton_find_joint(skeleton, "LeftShin")],
                                  vec3_sub(dog[11].place, dog[10].place)),
                     1, 0.4, -3, 1e-4);
    sinew_pose_destroy(source);
    sinew_pose_destroy(target);
    sinew_retarget_destroy(r);
    sinew_model_destroy(whole);
    sinew_model_destroy(loose);
}

TEST(bones_of_no_length_and_of_no_size_stay_finite)
{
    enum { COUNT = SINEW_COUNT(dog) };
    sinew_model *whole = make_rig(bed, dog, COUNT, 2);
    for (uint32_t i = 0; i < 2 * (COUNT - 1); i++) {
        named_place bones[COUNT];
        memcpy(bones, dog, sizeof bones);
        bones[1 + i / 2].place = bones[bones[1 + i / 2].parent].place;
        sinew_model *shrunk = make_rig(bed, bones, COUNT, 1), *from = i % 2 ? whole : shrunk,
                    *to = i % 2 ? shrunk : whole;
        sinew_rig_map map = sinew_rig_map_defaults();
        map.joints = (sinew_name_pairs){&(sinew_name_pair){"Hip", "Hip"}, 1};
        sinew_retarget *r =
            sinew_retarget_create(bed->context, from, to,
                                  &(sinew_retarget_options){sizeof(sinew_retarget_options), &map});
        assert_ok(bed, r);
        sinew_pose *source = sinew_pose_create(bed->context, sinew_model_skeleton(from)),
                   *target = sinew_pose_create(bed->context, sinew_model_skeleton(to));
        sinew_footing footing = {{0}};
        uint64_t seed = i;
        for (uint32_t joint = COUNT; joint-- > 0;) {
            sinew_transform local = sinew_pose_joint(source, joint);
            local.rotation = random_rotation(&seed);
            local.scale = joint % 5 ? local.scale : (sinew_vec3){0};
            sinew_pose_set_joint(source, joint, &local);
            assert_true(sinew_retarget_pose(r, source, target) &&
                        sinew_retarget_plant(r, source, 0.1f, &footing, target));
            sinew_affine matrices[COUNT];
            sinew_pose_to_model(target, COUNT, matrices);
            assert_true(floats_are_finite(matrices, 12 * COUNT));
        }
        sinew_pose_destroy(source);
        sinew_pose_destroy(target);
        sinew_retarget_destroy(r);
        sinew_model_destroy(shrunk);
    }
    sinew_model_destroy(whole);
}

TEST(a_bone_that_weighs_is_no_control)
{
    person *from = person_open(bed, (person_build){STYLE_CMU}),
           *to = person_open(bed, (person_build){STYLE_UNREAL, .skinned = true});
    for (uint32_t i = 0; i < sinew_scene_counts(to->scene)->joints; i++) {
        sinew_joint *joint = (sinew_joint *)sinew_scene_joint(to->scene, i);
        joint->name = sinew_arena_format(bed->arena, "FK_%s", joint->name);
    }
    sinew_model *renamed = bed_compile(bed, to->scene);
    sinew_retarget *r = sinew_retarget_create(bed->context, from->model, renamed, NULL);
    assert_ok(bed, r);
    assert_int_equal(sinew_retarget_joint(r, to->joints[P_HAND][1])->source,
                     from->joints[P_HAND][1]);
    sinew_retarget_destroy(r);
    sinew_model_destroy(renamed);
    person_close(from);
    person_close(to);
}

TEST(running_out_of_memory_leaks_nothing)
{
    couple c = couple_open(bed, (person_build){STYLE_CMU},
                           (person_build){STYLE_RIGIFY, .skinned = true}, NULL);
    sinew_retarget *r = NULL;
    for (long i = 1; !r; i++) {
        bed->failing_allocation = bed->allocations + i;
        r = sinew_retarget_create(bed->context, c.from->model, c.to->model, NULL);
        assert_true(r || sinew_context_status(bed->context) == SINEW_ERROR_MEMORY);
    }
    sinew_retarget_destroy(r);
    couple_close(&c);
}

static sinew_model *arm_with_channels(test_bed *bed, const char *first, const char *second)
{
    sinew_scene *scene = arm_scene(bed);
    for (int i = 0; i < 2; i++)
        assert_added(
            bed, sinew_scene_add_channel(scene, &(sinew_channel){sizeof(sinew_channel),
                                                                 i ? second : first, SINEW_NONE}));
    return finish_scene(bed, scene);
}

TEST(a_channel_follows_the_one_of_its_name)
{
    sinew_model *source = arm_with_channels(bed, "heat", "glow"),
                *target = arm_with_channels(bed, "glow", "rust");
    sinew_retarget *retarget = sinew_retarget_create(bed->context, source, target, NULL);
    assert_ok(bed, retarget);
    const uint32_t follows[] = {0, 2, SINEW_NONE, SINEW_NONE}; /* "bulge" comes first in both */
    for (uint32_t i = 0; i < SINEW_COUNT(follows); i++)
        assert_int_equal(sinew_retarget_channel(retarget, i), follows[i]);
    sinew_retarget_destroy(retarget);
    sinew_model_destroy(target);
    sinew_model_destroy(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(roles_are_found_in_every_style),
        BED_TEST(every_style_moves_every_other),
        BED_TEST(a_rest_that_is_a_frame_gives_way_to_the_bind_pose),
        BED_TEST(clips_show_how_a_rig_stands_where_its_rest_does_not),
        BED_TEST(a_given_reference_is_where_the_head_looks_ahead),
        BED_TEST(one_bend_spreads_over_a_longer_spine),
        BED_TEST(a_pose_on_its_own_rig_is_copied),
        BED_TEST(a_map_overrides),
        BED_TEST(a_bad_map_is_an_error),
        BED_TEST(rigs_that_cannot_match_say_what_is_missing),
        BED_TEST(four_like_chains_from_one_place_are_no_body),
        BED_TEST(shape_finds_a_body_only_where_there_is_no_doubt),
        BED_TEST(other_creatures_match_their_own_kind),
        BED_TEST(a_foot_on_the_root_goes_with_its_leg),
        BED_TEST(bones_of_no_length_and_of_no_size_stay_finite),
        BED_TEST(a_bone_that_weighs_is_no_control),
        BED_TEST(running_out_of_memory_leaks_nothing),
        BED_TEST(a_channel_follows_the_one_of_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
