#include "rig/joints.h"
#include "support/arm.h"

enum { BONES = 3, JOINTS = BONES + 2 };

/* A base, and from it a tail of bones along X, each `length` long. */
typedef struct tail {
    sinew_model *model;
    sinew_pose *pose;
    sinew_spring settings[BONES];
    sinew_springs *springs;
    void *state;
    sinew_affine place;
} tail;

static tail open_tail(test_bed *bed, float length)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    for (uint32_t i = 0; i < JOINTS; i++)
        add_bone(bed, scene, "", i ? i - 1 : SINEW_NONE, (sinew_vec3){i > 1 ? length : 0, 0, 0});
    tail t = {finish_scene(bed, scene), .place = AFFINE_IDENTITY};
    t.pose = sinew_pose_create(bed->context, sinew_model_skeleton(t.model));
    for (uint32_t i = 0; i < BONES; i++)
        t.settings[BONES - 1 - i] = sinew_spring_for(t.pose->skeleton, i + 1);
    return t;
}

static void start_tail(test_bed *bed, tail *t, const sinew_collider *collider)
{
    for (int i = 0; i < BONES; i++)
        t->settings[i].contact_count = collider != NULL;
    t->springs =
        sinew_springs_create(bed->context, t->model,
                             &(sinew_spring_set){t->settings, collider, &(uint32_t){0}, BONES,
                                                 collider != NULL, collider != NULL});
    assert_ok(bed, t->springs);
    t->state = sinew_arena_take(bed->arena, sinew_springs_state_bytes(t->springs), 1);
    sinew_springs_reset(t->springs, t->state);
}

static void close_tail(tail *t)
{
    sinew_springs_destroy(t->springs);
    sinew_pose_destroy(t->pose);
    sinew_model_destroy(t->model);
}

/* With the base at `base`. Returns where the tip is from there. */
static sinew_vec3 play(tail *t, sinew_transform base, double seconds)
{
    sinew_affine matrices[JOINTS];
    sinew_pose_reset(t->pose);
    sinew_pose_set_joint(t->pose, 0, &base);
    sinew_pose_to_model(t->pose, JOINTS, matrices);
    sinew_springs_update(t->springs, t->state, matrices, &t->place, seconds);
    assert_true(sinew_springs_apply(t->springs, t->state, 1, t->pose));
    return vec3_sub(sinew_joint_position(t->pose, JOINTS - 1), base.translation);
}

static sinew_transform shaken(double time, float size)
{
    return (sinew_transform){{0, size * (float)sin(7 * time), 0},
                             sinew_quat_from_axis((sinew_vec3){0, 1, 0}, sin(5 * time)),
                             {1, 1, 1}};
}

/* The specification's own steps, in the plane of X and Y. A frame shows the step before its own. */
TEST(at_sixty_frames_a_second_a_chain_moves_as_vrm_says)
{
    tail t = open_tail(bed, 0.5f);
    double tails[BONES][2] = {{0.5, 0}, {1, 0}, {1.5, 0}},
           before[BONES][2] = {{0.5, 0}, {1, 0}, {1.5, 0}}, tip[2] = {1.5, 0};
    for (int i = 0; i < BONES; i++) {
        t.settings[i].stiffness = 2 / 0.5f;
        t.settings[i].gravity.y = -1 / 0.5f;
        t.settings[i].drag = 0.1f;
    }
    start_tail(bed, &t, NULL);
    play(&t, TRANSFORM_IDENTITY, 0);
    for (int frame = 1; frame < 200; frame++) {
        double head[2] = {0, 0.3 * sin(frame * 0.1)}, axis[2] = {1, 0};
        t.place.m[1][3] = (float)head[1];
        assert_vec3_near(play(&t, TRANSFORM_IDENTITY, 1.0 / 60), tip[0], tip[1], 0, 1e-4);
        for (int i = 0; i < BONES; i++) {
            double next[2];
            for (int k = 0; k < 2; k++)
                next[k] = tails[i][k] + (tails[i][k] - before[i][k]) * 0.9 +
                          (2 * axis[k] - k) / 60 - head[k];
            for (int k = 0; k < 2; k++) {
                axis[k] = next[k] / hypot(next[0], next[1]);
                before[i][k] = tails[i][k];
                head[k] = tails[i][k] = head[k] + 0.5 * axis[k];
            }
        }
        tip[0] = head[0];
        tip[1] = head[1] - t.place.m[1][3];
    }
    close_tail(&t);
}

TEST(they_are_alike_at_any_frame_rate_scale_and_place)
{
    const struct {
        int rate;
        float length, scale, far;
        double within;
    } cases[] = {{60, 1, 1, 0, 0},      {30, 1, 1, 0, 0.03},     {144, 1, 1, 0, 0.003},
                 {60, 100, 1, 0, 1e-4}, {60, 1, 0.01f, 0, 1e-4}, {60, 1, -1, 1e6f, 1e-4}};
    sinew_vec3 tips[12];
    float furthest = 0;
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        tail t = open_tail(bed, cases[i].length);
        for (int k = 0; k < BONES; k++)
            t.settings[k].gravity.y = -3;
        start_tail(bed, &t, NULL);
        t.place = sinew_affine_from_transform(
            &(sinew_transform){{cases[i].far, 0, 0},
                               QUAT_IDENTITY,
                               {cases[i].scale, fabsf(cases[i].scale), fabsf(cases[i].scale)}});
        for (int frame = 0; frame < 2 * cases[i].rate; frame++) {
            const sinew_transform base = shaken((double)frame / cases[i].rate, cases[i].length);
            const sinew_vec3 tip =
                vec3_scale(play(&t, base, frame ? 1.0 / cases[i].rate : 0), 1 / cases[i].length);
            if (6 * frame % cases[i].rate != 0)
                continue;
            sinew_vec3 *kept = &tips[6 * frame / cases[i].rate];
            *kept = i == 0 ? tip : *kept;
            assert_vec3_same(tip, *kept, cases[i].within);
            furthest =
                fmaxf(furthest,
                      vec3_distance(tip, quat_rotate(base.rotation, (sinew_vec3){BONES, 0, 0})));
        }
        close_tail(&t);
    }
    assert_true(furthest > 1);
}

TEST(a_tail_lies_on_a_sphere_or_a_capsule_and_never_enters_it)
{
    for (int capsule = 0; capsule < 2; capsule++) {
        const sinew_collider ball = {
            0, {1, -1, capsule ? -5.0f : 0}, {1, -1, capsule ? 3.0f : 0}, 0.5f};
        tail t = open_tail(bed, 1);
        for (int i = 0; i < BONES; i++) {
            t.settings[i].gravity.y = -20;
            t.settings[i].stiffness = 0;
            t.settings[i].radius = 0.25f;
        }
        start_tail(bed, &t, &ball);
        for (int frame = 0; frame < 300; frame++) {
            play(&t, TRANSFORM_IDENTITY, 0.011);
            for (uint32_t joint = 2; joint < JOINTS; joint++)
                assert_true(vec3_distance(sinew_joint_position(t.pose, joint),
                                          (sinew_vec3){1, -1, 0}) > 0.7499f);
        }
        assert_near(vec3_distance(sinew_joint_position(t.pose, 2), (sinew_vec3){1, -1, 0}), 0.75,
                    1e-3);
        close_tail(&t);
    }
}

TEST(neither_a_teleport_nor_their_centers_motion_swings_them)
{
    for (int centered = 0; centered < 2; centered++) {
        tail t = open_tail(bed, 1);
        for (int i = 0; i < BONES; i++)
            t.settings[i].center = centered ? 0 : SINEW_NONE;
        start_tail(bed, &t, NULL);
        for (int frame = 0; frame < 100; frame++) {
            const sinew_transform base = centered ? shaken(frame * 0.013, 1) : TRANSFORM_IDENTITY;
            t.place.m[2][3] = centered ? 0.1f * (float)frame : frame < 50 ? 0 : 20;
            assert_vec3_same(play(&t, base, 0.013),
                             quat_rotate(base.rotation, (sinew_vec3){BONES, 0, 0}), 1e-3);
        }
        close_tail(&t);
    }
}

TEST(a_copied_state_replays_and_any_step_ends_finite_without_allocating)
{
    tail t = open_tail(bed, 1);
    t.settings[1].tail = (sinew_vec3){0};
    start_tail(bed, &t, &(sinew_collider){1, .radius = 2});
    const size_t bytes = sinew_springs_state_bytes(t.springs);
    const double steps[] = {0.02, 1e300, NAN, -1, 1e-12, 0.3, 0.02};
    void *saved = sinew_arena_take(bed->arena, bytes, 1);
    const long allocations = bed->allocations;
    for (size_t i = 0; i < 4 * SINEW_COUNT(steps); i++) {
        sinew_transform base = shaken((double)i, 0.5f);
        base.scale.x = i % 9 == 5 ? 0.0f : 1.0f;
        t.place.m[0][3] = i % 11 == 10 ? NAN : 0;
        memcpy(saved, t.state, bytes);
        const sinew_vec3 first = play(&t, base, steps[i % SINEW_COUNT(steps)]);
        memcpy(t.state, saved, bytes);
        assert_vec3_same(play(&t, base, steps[i % SINEW_COUNT(steps)]), first, 0);
    }
    assert_int_equal(bed->allocations, allocations);
    close_tail(&t);
}

TEST(a_set_that_makes_no_sense_is_refused)
{
    tail t = open_tail(bed, 1);
    const struct {
        sinew_spring second;
        const char *error;
    } cases[] = {{{3, SINEW_NONE}, "spring 1: its joint has one already"},
                 {{JOINTS, 0}, "does not exist"},
                 {{0, 0, .drag = 2}, "its drag"},
                 {{0, 0, .stiffness = NAN}, "NaN"},
                 {{0, 0, .first_contact = 1, .contact_count = UINT32_MAX}, "its contacts"}};
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        t.settings[1] = cases[i].second;
        assert_null(sinew_springs_create(bed->context, t.model,
                                         &(sinew_spring_set){t.settings, .spring_count = 2}));
        assert_error(bed, cases[i].error);
    }
    close_tail(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(at_sixty_frames_a_second_a_chain_moves_as_vrm_says),
        BED_TEST(they_are_alike_at_any_frame_rate_scale_and_place),
        BED_TEST(a_tail_lies_on_a_sphere_or_a_capsule_and_never_enters_it),
        BED_TEST(neither_a_teleport_nor_their_centers_motion_swings_them),
        BED_TEST(a_copied_state_replays_and_any_step_ends_finite_without_allocating),
        BED_TEST(a_set_that_makes_no_sense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
