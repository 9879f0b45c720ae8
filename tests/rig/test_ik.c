#include "rig/joints.h"
#include "support/arm.h"
#include "support/person.h"

enum { MOST = 12 };

/* A base, and below it bones along X. Joint i is named by its digit. */
typedef struct rod {
    sinew_model *model;
    sinew_pose *pose, *before;
    sinew_affine matrices[MOST];
} rod;

static rod rod_of(test_bed *bed, sinew_model *model)
{
    return (rod){model, sinew_pose_create(bed->context, sinew_model_skeleton(model)),
                 sinew_pose_create(bed->context, sinew_model_skeleton(model))};
}

static rod open_rod(test_bed *bed, const float *lengths, uint32_t count)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_bone(bed, scene, "0", SINEW_NONE, (sinew_vec3){0});
    add_bone(bed, scene, "1", 0, (sinew_vec3){0});
    for (uint32_t i = 0; i < count; i++)
        add_bone(bed, scene, sinew_arena_format(bed->arena, "%u", i + 2), i + 1,
                 (sinew_vec3){lengths[i], 0, 0});
    return rod_of(bed, finish_scene(bed, scene));
}

static void close_rod(rod *r)
{
    sinew_pose_destroy(r->pose);
    sinew_pose_destroy(r->before);
    sinew_model_destroy(r->model);
}

static const sinew_affine *matrices_of(rod *r)
{
    sinew_pose_to_model(r->pose, MOST, r->matrices);
    return r->matrices;
}

static sinew_vec3 at(rod *r, uint32_t joint)
{
    return affine_column(&matrices_of(r)[joint], 3);
}

static sinew_vec3 random_point(uint64_t *seed, float size)
{
    return (sinew_vec3){random_between(seed, -size, size), random_between(seed, -size, size),
                        random_between(seed, -size, size)};
}

static void set_scale(rod *r, uint32_t joint, sinew_vec3 scale)
{
    sinew_transform local = sinew_pose_joint(r->pose, joint);
    local.scale = scale;
    sinew_pose_set_joint(r->pose, joint, &local);
}

static void scramble(rod *r, uint64_t *seed, float share)
{
    sinew_pose_reset(r->pose);
    for (uint32_t i = 0; i < r->pose->skeleton->joint_count; i++)
        joint_set_rotation(r->pose, i,
                           sinew_quat_slerp(QUAT_IDENTITY, random_rotation(seed), share));
}

/* The most that any joint has turned since `before`, which then becomes the pose. */
static float change(rod *r)
{
    float most = 0;
    for (uint32_t i = 0; i < r->pose->skeleton->joint_count; i++) {
        const sinew_transform now = sinew_pose_joint(r->pose, i);
        assert_true(floats_are_finite(&now, 10));
        assert_near(quat_dot(now.rotation, now.rotation), 1, 1e-5);
        most = fmaxf(most, sinew_quat_angle(now.rotation, joint_rotation(r->before, i)));
    }
    sinew_pose_copy(r->pose, r->before);
    return most;
}

static void assert_untouched(const rod *r)
{
    assert_memory_equal(r->pose->groups, r->before->groups,
                        r->pose->skeleton->float_count * sizeof(float));
}

static sinew_two_bone arm_goal(sinew_vec3 target)
{
    sinew_two_bone goal = sinew_two_bone_defaults();
    goal.limb = (sinew_limb){1, 2, 3, {0, 0, 1}};
    goal.target = target;
    return goal;
}

TEST(two_bones_make_a_right_triangle_toward_the_pole_or_on_their_hinge)
{
    rod r = open_rod(bed, (const float[]){3, 4}, 2);
    sinew_two_bone goal = arm_goal((sinew_vec3){5, 0, 0});
    assert_near(sinew_ik_two_bone(r.pose, matrices_of(&r), &goal), 0, 1e-5);
    assert_vec3_near(at(&r, 2), 1.8, -2.4, 0, 1e-5);
    goal.has_pole = true;
    goal.pole = (sinew_vec3){9, 0, 2};
    sinew_ik_two_bone(r.pose, NULL, &goal);
    assert_vec3_near(at(&r, 2), 1.8, 0, 2.4, 1e-5);
    assert_vec3_near(at(&r, 3), 5, 0, 0, 1e-5);
    goal.pole = (sinew_vec3){9, 0, 0};
    sinew_ik_two_bone(r.pose, NULL, &goal);
    assert_vec3_near(at(&r, 2), 1.8, 0, 2.4, 1e-5);

    goal.target = (sinew_vec3){0, 10, 0};
    assert_near(sinew_ik_two_bone(r.pose, matrices_of(&r), &goal), 3, 1e-5);
    assert_vec3_near(at(&r, 3), 0, 7, 0, 1e-5);
    goal.target = (sinew_vec3){0, 0, 0.25f};
    assert_near(sinew_ik_two_bone(r.pose, matrices_of(&r), &goal), 0.75, 1e-5);
    assert_vec3_near(at(&r, 3), 0, 0, 1, 1e-5);
    close_rod(&r);
}

TEST(two_bones_reach_under_any_parent_and_then_do_not_drift)
{
    uint64_t seed = 1;
    rod r = open_rod(bed, (const float[]){0.2f, 0.3f, 0.1f, 0.3f}, 4);
    for (int i = 0; i < 4000; i++) {
        const bool twists = i & 1;
        sinew_two_bone goal = arm_goal((sinew_vec3){0});
        goal.limb = twists ? (sinew_limb){1, 3, 5, {0, 0, 1}} : goal.limb;
        scramble(&r, &seed, i & 2 ? 1 : 0.1f);
        set_scale(&r, 0, (sinew_vec3){random_between(&seed, 0.5f, 2), i & 4 ? -1 : 1, 1.5f});
        set_scale(&r, i % 3 ? 1 : 2, (sinew_vec3){i % 7 ? 1 : -1, 1, 1});
        /* A place that it can reach is one where it has been. */
        sinew_pose_copy(r.pose, r.before);
        joint_set_rotation(r.pose, 1, random_rotation(&seed));
        joint_set_rotation(r.pose, goal.limb.middle, random_rotation(&seed));
        goal.target = at(&r, goal.limb.end);
        goal.pole = at(&r, goal.limb.middle);
        goal.has_pole = i & 8;
        sinew_pose_copy(r.before, r.pose);
        assert_near(sinew_ik_two_bone(r.pose, i & 16 ? matrices_of(&r) : NULL, &goal), 0, 1e-4);
        assert_vec3_same(at(&r, goal.limb.end), goal.target, 1e-4);
        const sinew_vec3 middle = at(&r, goal.limb.middle), end = at(&r, goal.limb.end);
        const bool well_bent = sinf(sinew_vec3_angle(middle, vec3_sub(end, middle))) > 0.8f;
        if (goal.has_pole && well_bent)
            assert_vec3_same(middle, goal.pole, 1e-3);
        change(&r);
        sinew_ik_two_bone(r.pose, matrices_of(&r), &goal);
        if (well_bent || !goal.has_pole)
            assert_vec3_same(at(&r, goal.limb.middle), middle, well_bent ? 1e-4 : 0.1);
        if (well_bent)
            assert_near(change(&r), 0, 1e-3);
    }
    close_rod(&r);
}

TEST(a_limb_that_stretches_unevenly_still_reaches)
{
    uint64_t seed = 2;
    rod r = open_rod(bed, (const float[]){1, 1}, 2);
    for (int i = 0; i < 200; i++) {
        sinew_two_bone goal = arm_goal(vec3_scale(vec3_normalize(random_point(&seed, 1)), 1.5f));
        scramble(&r, &seed, 0.5f);
        set_scale(&r, 1, (sinew_vec3){1.3f, 0.9f, 0.9f});
        const float miss = sinew_ik_two_bone(r.pose, matrices_of(&r), &goal);
        assert_near(miss, vec3_distance(at(&r, 3), goal.target), 1e-5);
        assert_near(miss, 0, 1e-3);
    }
    close_rod(&r);
}

/* The target sweeps from the root to beyond reach, over limbs that are straight, bent a little
 * backward, and without length. */
TEST(two_bones_stay_finite_and_continuous)
{
    const float lengths[][2] = {{1, 1}, {1, 0.5f}, {0.5f, 1}, {1, 0}, {0, 1}, {0, 0}};
    for (size_t i = 0; i < 4 * SINEW_COUNT(lengths); i++) {
        rod r = open_rod(bed, lengths[i / 4], 2);
        for (int step = 0; step <= 10000; step++) {
            sinew_two_bone goal =
                arm_goal(vec3_scale((sinew_vec3){0.6f, 0.48f, 0.64f}, (float)step / 4000));
            goal.softness = 0.05f;
            goal.has_pole = i & 1;
            goal.pole = (sinew_vec3){0, -3, 0};
            sinew_pose_reset(r.pose);
            joint_set_rotation(r.pose, 2, sinew_quat_from_axis(goal.limb.hinge, i & 2 ? -0.08 : 0));
            const float miss = sinew_ik_two_bone(r.pose, matrices_of(&r), &goal);
            assert_near(miss, vec3_distance(at(&r, 3), goal.target), 1e-4);
            assert_near(change(&r), 0, step == 0 ? 4 : step < 100 ? 0.3 : 0.1);
        }
        close_rod(&r);
    }
}

TEST(a_soft_limb_eases_into_its_full_length)
{
    rod r = open_rod(bed, (const float[]){1, 1}, 2);
    const float cases[][2] = {{1.7f, 1.7f}, {1.8f, 1.8f}, {2, 1.9f}, {2.4f, 1.95f}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_two_bone goal = arm_goal((sinew_vec3){0, cases[i][0], 0});
        goal.softness = 0.1f;
        assert_near(sinew_ik_two_bone(r.pose, matrices_of(&r), &goal), cases[i][0] - cases[i][1],
                    1e-5);
        assert_vec3_near(at(&r, 3), 0, cases[i][1], 0, 1e-5);
    }
    close_rod(&r);
}

static float solve_by(int solver, rod *r, uint32_t root, uint32_t end, sinew_vec3 target,
                      float weight)
{
    sinew_two_bone limb = arm_goal(target);
    sinew_aim aim = sinew_aim_defaults();
    sinew_chain chain = sinew_chain_defaults();
    limb.limb.root = aim.root = chain.root = root;
    limb.limb.end = aim.joint = chain.end = end;
    aim.target = chain.target = target;
    limb.weight = aim.weight = chain.weight = weight;
    return solver == 0   ? sinew_ik_two_bone(r->pose, matrices_of(r), &limb)
           : solver == 1 ? sinew_ik_aim(r->pose, &aim)
                         : sinew_ik_chain(r->pose, &chain);
}

TEST(no_weight_and_bad_input_leave_the_bits_and_nothing_allocates)
{
    uint64_t seed = 3;
    rod r = open_rod(bed, (const float[]){1, 1}, 2);
    const long allocations = bed->allocations;
    const sinew_vec3 target = {0, 1, 0};
    for (int solver = 0; solver < 3; solver++) {
        scramble(&r, &seed, 1);
        change(&r);
        const float miss = solve_by(solver, &r, 1, 3, target, 0);
        if (solver != 1)
            assert_near(miss, vec3_distance(at(&r, 3), target), 1e-5);
        assert_true(isinf(solve_by(solver, &r, 1, 3, (sinew_vec3){NAN, 0, 0}, 1)));
        assert_true(isinf(solve_by(solver, &r, 1, 3, (sinew_vec3){3e38f, 0, 0}, 1)));
        assert_true(isinf(solve_by(solver, &r, 1, 3, target, NAN)));
        assert_true(isinf(solve_by(solver, &r, 3, 1, target, 1)));
        assert_true(isinf(solve_by(solver, &r, 1, 4, target, 1)));
        assert_true(isinf(solve_by(solver, &r, SINEW_NONE, 3, target, 1)));
        assert_untouched(&r);
        assert_true(isfinite(solve_by(solver, &r, 1, 3, (sinew_vec3){0}, 1)));
        set_scale(&r, 0, (sinew_vec3){0});
        change(&r);
        assert_true(isinf(solve_by(solver, &r, 1, 3, target, 1)));
        assert_untouched(&r);
    }
    sinew_pose_reset(r.pose);
    assert_near(solve_by(0, &r, 1, 3, (sinew_vec3){0, 2, 0}, 0.5f), 4 * sin(SINEW_PI / 8), 1e-5);
    assert_vec3_near(at(&r, 3), sqrt(2), sqrt(2), 0, 1e-5);
    assert_int_equal(bed->allocations, allocations);
    close_rod(&r);
}

TEST(aiming_shares_the_turn_and_keeps_within_its_angle)
{
    rod r = open_rod(bed, (const float[]){0, 0}, 2);
    sinew_aim goal = sinew_aim_defaults();
    goal.root = 1;
    goal.joint = 3;
    goal.target = (sinew_vec3){5, 0, 0};
    for (int limited = 0; limited < 2; limited++) {
        sinew_pose_reset(r.pose);
        goal.max_angle = limited ? 0.6f : goal.max_angle;
        assert_near(sinew_ik_aim(r.pose, &goal), limited ? SINEW_PI / 2 - 0.6 : 0, 1e-5);
        for (uint32_t i = 1; i <= 3; i++)
            assert_near(sinew_quat_angle(joint_rotation(r.pose, i),
                                         sinew_quat_from_axis((sinew_vec3){0, 1, 0},
                                                              limited ? 0.2 : SINEW_PI / 6)),
                        0, 1e-5);
    }
    close_rod(&r);
}

TEST(an_eye_off_its_joint_looks_at_the_target_and_stays_level)
{
    uint64_t seed = 4;
    rod r = open_rod(bed, (const float[]){0.3f, 0.2f}, 2);
    for (int i = 0; i < 500; i++) {
        sinew_aim goal = sinew_aim_defaults();
        goal.root = i % 3 + 1;
        goal.joint = 3;
        goal.eye = i & 1 ? random_point(&seed, 0.2f) : goal.eye;
        goal.up = (sinew_vec3){0, 1, 0};
        goal.target = vec3_add(random_point(&seed, 2), (sinew_vec3){i & 2 ? 6 : -6, 0, 0});
        scramble(&r, &seed, 1);
        set_scale(&r, 0, (sinew_vec3){i & 4 ? -1.5f : 1.5f, 1.5f, i & 1 ? 1 : 1.5f});
        assert_near(sinew_ik_aim(r.pose, &goal), 0, 1e-4);
        const sinew_affine *eyes = &matrices_of(&r)[3];
        assert_vec3_same(vec3_normalize(vec3_sub(goal.target, affine_point(eyes, goal.eye))),
                         vec3_normalize(affine_column(eyes, 2)), 1e-4);
        if (!(i & 1)) {
            assert_near(eyes->m[1][0], 0, 1e-4);
            assert_true(eyes->m[1][1] > 0);
        }
    }
    close_rod(&r);
}

/* Each way leads through its point: right behind the ray, the joints, the eye, and overhead. */
TEST(aiming_is_continuous_behind_the_ray_and_through_the_joints)
{
    const sinew_vec3 points[] = {{0.5f, 0, -2}, {0.5f, 0, 0},       {0.3f, 0, 0},
                                 {0, 0, 0},     {0.5f, 0.1f, 0.1f}, {0.5f, 2, -0.2f}};
    const sinew_vec3 ways[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.6f, 0, 0.8f}};
    rod r = open_rod(bed, (const float[]){0.3f, 0.2f}, 2);
    for (size_t i = 0; i < 32 * SINEW_COUNT(points); i++) {
        sinew_aim goal = sinew_aim_defaults();
        goal.joint = 3;
        goal.root = i & 4 ? 1 : 3;
        goal.max_angle = i & 8 ? 1.2f : goal.max_angle;
        goal.up.y = i & 8 ? 0 : 1;
        goal.eye = i & 16 ? (sinew_vec3){0, 0.1f, 0.1f} : goal.eye;
        for (int step = -200; step <= 200; step++) {
            goal.target = vec3_add(points[i / 32], vec3_scale(ways[i % 4], 1e-5f * (float)step));
            sinew_pose_reset(r.pose);
            assert_true(isfinite(sinew_ik_aim(r.pose, &goal)));
            assert_near(change(&r), 0, step == -200 ? 4 : 0.1);
        }
    }
    close_rod(&r);
}

TEST(a_target_right_behind_is_hit_unless_the_turn_stops_short)
{
    rod r = open_rod(bed, (const float[]){0, 0}, 2);
    for (int i = 0; i < 6; i++) {
        sinew_aim goal = sinew_aim_defaults();
        goal.joint = 3;
        goal.root = i & 1 ? 1 : 3;
        goal.max_angle = i / 2 == 1 ? 1 : goal.max_angle;
        goal.weight = i / 2 == 2 ? 0.5f : 1;
        goal.target.z = -3;
        sinew_pose_reset(r.pose);
        assert_near(sinew_ik_aim(r.pose, &goal), i < 2 ? 0 : SINEW_PI, 1e-5);
    }
    close_rod(&r);
}

static const float eight_bones[] = {1, 1, 1, 1, 1, 1, 1, 1};

static sinew_chain chain_goal(sinew_vec3 target)
{
    sinew_chain goal = sinew_chain_defaults();
    goal.root = 1;
    goal.end = 9;
    goal.target = target;
    return goal;
}

TEST(a_free_chain_reaches_or_stretches_toward_its_target)
{
    uint64_t seed = 5;
    rod r = open_rod(bed, eight_bones, 8);
    for (int i = 0; i < 600; i++) {
        sinew_chain goal =
            chain_goal(i < 20 ? (sinew_vec3){(float)i - 10, 0, 0} : random_point(&seed, 7));
        scramble(&r, &seed, i < 20 ? 0 : i & 1 ? 0.3f : 1);
        set_scale(&r, 3, (sinew_vec3){1, i & 2 ? -1 : 1, 1});
        const float beyond = vec3_length(goal.target) - 8, miss = sinew_ik_chain(r.pose, &goal);
        assert_near(miss, vec3_distance(at(&r, 9), goal.target), 1e-4);
        assert_near(miss, fmax(beyond, 0), beyond < -0.2f ? 1e-3 : 0.05);
        change(&r);
        sinew_ik_chain(r.pose, &goal);
        if (beyond < -0.2f)
            assert_near(change(&r), 0, 1e-3);
    }
    close_rod(&r);
}

TEST(a_straight_chain_follows_a_moving_target_smoothly)
{
    rod r = open_rod(bed, eight_bones, 8);
    for (int step = 0; step <= 1000; step++) {
        const sinew_chain goal = chain_goal((sinew_vec3){9 - 0.009f * (float)step, 0, 0});
        sinew_pose_reset(r.pose);
        sinew_ik_chain(r.pose, &goal);
        assert_near(change(&r), 0, 0.1);
    }
    close_rod(&r);
}

TEST(a_straight_chain_curls_to_one_side_however_its_root_is_turned)
{
    rod r = open_rod(bed, eight_bones, 8);
    for (int step = 0; step <= 300; step++) {
        const sinew_quat turn = sinew_quat_from_axis((sinew_vec3){0, 1, 0}, 0.01 * step);
        const sinew_chain goal = chain_goal(quat_rotate(turn, (sinew_vec3){6, 0, 0}));
        sinew_pose_reset(r.pose);
        joint_set_rotation(r.pose, 1, turn);
        sinew_ik_chain(r.pose, &goal);
        assert_near(change(&r), 0, step == 0 ? 4 : 0.02);
    }
    close_rod(&r);
}

TEST(a_chain_keeps_its_limits_and_reaches_what_they_allow)
{
    uint64_t seed = 6;
    rod r = open_rod(bed, eight_bones, 8);
    sinew_joint_limit limits[8];
    int reached = 0;
    for (uint32_t i = 0; i < 8; i++)
        limits[i] = i % 2 ? (sinew_joint_limit){i + 1, {0, 0, 2}, 0, 0.8f, 0}
                          : (sinew_joint_limit){i + 1, {1, 0, 0}, -0.1f, 0.1f, 0.5f};
    for (int i = 0; i < 300; i++) {
        sinew_pose_reset(r.pose);
        for (uint32_t k = 0; k < 8; k++)
            joint_set_rotation(
                r.pose, k + 1,
                sinew_quat_from_axis(
                    k % 2 || random_below(&seed, 2) ? (sinew_vec3){0, 0, 1} : (sinew_vec3){0, 1, 0},
                    k % 2 ? random_between(&seed, 0, 0.8f) : random_between(&seed, -0.5f, 0.5f)));
        sinew_chain goal = chain_goal(i < 200 ? at(&r, 9) : random_point(&seed, 9));
        goal.limits = limits;
        goal.limit_count = 8;
        scramble(&r, &seed, i < 200 ? 0 : 1);
        const float miss = sinew_ik_chain(r.pose, &goal);
        reached += i < 200 && miss < 0.008f;
        for (uint32_t k = 0; k < 8; k++) {
            const sinew_quat q = joint_rotation(r.pose, k + 1);
            const sinew_vec3 bone = quat_rotate(q, (sinew_vec3){1, 0, 0});
            assert_near(k % 2 ? atan2f(bone.y, bone.x) : acosf(fminf(bone.x, 1)), k % 2 ? 0.4 : 0,
                        k % 2 ? 0.4001 : 0.5001);
            assert_near(k % 2 ? hypotf(q.x, q.y) : 2 * atanf(q.x / q.w), 0, k % 2 ? 1e-5 : 0.1001);
        }
        limits[3].joint = 9;
        assert_true(isinf(sinew_ik_chain(r.pose, &goal)));
        limits[3].joint = 4;
    }
    assert_int_equal(reached, 200);
    close_rod(&r);
}

static uint32_t joint_named(const rod *r, const char *name)
{
    return sinew_skeleton_find_joint(r->pose->skeleton, name);
}

/* Straight legs with a twist joint in each shin, and an arm in a T. */
static rod open_stander(test_bed *bed, sinew_limb legs[2])
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_bone(bed, scene, "hips", SINEW_NONE, (sinew_vec3){0, 1.1f, 0});
    for (int i = 0; i < 2; i++) {
        uint32_t joint = add_bone(bed, scene, "thigh", 0, (sinew_vec3){i ? -0.2f : 0.2f, 0, 0});
        joint =
            add_bone(bed, scene, i ? "right knee" : "left knee", joint, (sinew_vec3){0, -0.5f, 0});
        joint = add_bone(bed, scene, "shinTwist", joint, (sinew_vec3){0, -0.25f, 0});
        add_bone(bed, scene, i ? "right" : "left", joint, (sinew_vec3){0, -0.25f, 0});
    }
    uint32_t joint = add_bone(bed, scene, "arm", 0, (sinew_vec3){0.2f, 0.5f, 0});
    add_bone(bed, scene, "hand", add_bone(bed, scene, "elbow", joint, (sinew_vec3){0.3f, 0, 0}),
             (sinew_vec3){0.3f, 0, 0});
    rod r = rod_of(bed, finish_scene(bed, scene));
    for (int i = 0; i < 2; i++) {
        legs[i] = (sinew_limb){SINEW_NONE, SINEW_NONE, joint_named(&r, i ? "right" : "left")};
        assert_ok(bed, sinew_limb_complete(bed->context, r.model, &legs[i]));
    }
    return r;
}

TEST(a_limb_is_found_from_its_end_and_its_hinge_from_its_clips_or_its_place)
{
    sinew_limb legs[2];
    rod r = open_stander(bed, legs);
    sinew_limb arm = {SINEW_NONE, SINEW_NONE, joint_named(&r, "hand")},
               none = {SINEW_NONE, SINEW_NONE, joint_named(&r, "arm")};
    assert_int_equal(legs[1].middle, joint_named(&r, "right knee"));
    assert_vec3_near(legs[1].hinge, 1, 0, 0, 1e-6);
    assert_ok(bed, sinew_limb_complete(bed->context, r.model, &arm));
    assert_vec3_near(arm.hinge, 0, -1, 0, 1e-6);
    assert_false(sinew_limb_complete(bed->context, r.model, &none));
    assert_error(bed, "\"arm\" ends no limb");
    close_rod(&r);

    sinew_scene *scene = arm_scene(bed);
    add_bone(bed, scene, "wrist", 1, (sinew_vec3){1, 0, 0});
    r = rod_of(bed, finish_scene(bed, scene));
    arm = (sinew_limb){SINEW_NONE, SINEW_NONE, joint_named(&r, "wrist")};
    assert_ok(bed, sinew_limb_complete(bed->context, r.model, &arm));
    assert_vec3_near(arm.hinge, 0, 0, 1, 1e-6);
    close_rod(&r);
}

/* It rises by `*user` for each unit of X. */
static void find_slope(void *user, uint32_t foot, sinew_vec3 ankle, sinew_ground *ground)
{
    const float rise = *(const float *)user;
    assert_true(foot == 0 ? ankle.x > 0 : ankle.x < 0);
    *ground = (sinew_ground){rise * ankle.x, {-rise, 1, 0}};
}

TEST(feet_stand_on_a_slope_and_the_pelvis_goes_down_with_the_lower)
{
    sinew_limb legs[2];
    rod r = open_stander(bed, legs);
    float rise = 0.75f;
    sinew_feet goal = sinew_feet_defaults();
    goal.legs = legs;
    goal.leg_count = 2;
    goal.find_ground = find_slope;
    goal.user = &rise;
    const long allocations = bed->allocations;
    assert_near(sinew_ik_feet(r.pose, &goal), 0, 1e-5);
    /* An ankle 0.1 from a slope of 3 in 4 is 0.125 above it. */
    assert_vec3_near(at(&r, legs[0].end), 0.2, 0.15 + 0.125, 0, 1e-5);
    assert_vec3_near(at(&r, legs[1].end), -0.2, -0.15 + 0.125, 0, 1e-5);
    assert_vec3_near(at(&r, 0), 0, 1.1 - 0.125, 0, 1e-5);
    assert_near(at(&r, legs[0].middle).z, sqrt(0.25 - 0.35 * 0.35), 1e-4);
    for (int i = 0; i < 2; i++)
        assert_vec3_near(affine_column(&matrices_of(&r)[legs[i].end], 1), -0.6, 0.8, 0, 1e-5);

    /* A lifted foot keeps its lift and is not tilted, and a step that is too high is missed. */
    sinew_pose_reset(r.pose);
    sinew_joint_move(r.pose, 0, (sinew_vec3){0, 1.5f, 0}, 1);
    goal.max_step = 0.1f;
    assert_near(sinew_ik_feet(r.pose, &goal), 0.05, 1e-5);
    assert_vec3_near(at(&r, legs[0].end), 0.2, 0.6, 0, 1e-5);
    assert_vec3_near(affine_column(&matrices_of(&r)[legs[0].end], 1), 0, 1, 0, 1e-5);

    change(&r);
    goal.weight = 0;
    assert_near(sinew_ik_feet(r.pose, &goal), 0.15, 1e-5);
    goal.weight = 1;
    rise = NAN;
    assert_true(isinf(sinew_ik_feet(r.pose, &goal)));
    assert_untouched(&r);
    assert_int_equal(bed->allocations, allocations);
    close_rod(&r);
}

TEST(a_persons_limbs_are_found_past_nameless_twist_joints)
{
    person *p = person_open(bed, (person_build){STYLE_NAMELESS_TWISTS});
    sinew_limb arm = {SINEW_NONE, SINEW_NONE, p->joints[P_HAND][1]};
    assert_ok(bed, sinew_limb_complete(bed->context, p->model, &arm));
    assert_int_equal(arm.middle, p->joints[P_LOWER_ARM][1]);
    assert_int_equal(arm.root, p->joints[P_UPPER_ARM][1]);
    person_close(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(two_bones_make_a_right_triangle_toward_the_pole_or_on_their_hinge),
        BED_TEST(two_bones_reach_under_any_parent_and_then_do_not_drift),
        BED_TEST(a_limb_that_stretches_unevenly_still_reaches),
        BED_TEST(two_bones_stay_finite_and_continuous),
        BED_TEST(a_soft_limb_eases_into_its_full_length),
        BED_TEST(no_weight_and_bad_input_leave_the_bits_and_nothing_allocates),
        BED_TEST(aiming_shares_the_turn_and_keeps_within_its_angle),
        BED_TEST(an_eye_off_its_joint_looks_at_the_target_and_stays_level),
        BED_TEST(aiming_is_continuous_behind_the_ray_and_through_the_joints),
        BED_TEST(a_target_right_behind_is_hit_unless_the_turn_stops_short),
        BED_TEST(a_free_chain_reaches_or_stretches_toward_its_target),
        BED_TEST(a_straight_chain_follows_a_moving_target_smoothly),
        BED_TEST(a_straight_chain_curls_to_one_side_however_its_root_is_turned),
        BED_TEST(a_chain_keeps_its_limits_and_reaches_what_they_allow),
        BED_TEST(a_limb_is_found_from_its_end_and_its_hinge_from_its_clips_or_its_place),
        BED_TEST(feet_stand_on_a_slope_and_the_pelvis_goes_down_with_the_lower),
        BED_TEST(a_persons_limbs_are_found_past_nameless_twist_joints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
