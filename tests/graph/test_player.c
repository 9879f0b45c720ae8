#include "support/puppet.h"

static float seconds_of(const puppet *p, const sinew_player *player)
{
    return sinew_player_locate(p->model, player).layer.seconds;
}

TEST(each_mode_folds_time_its_own_way)
{
    const struct {
        sinew_play_mode mode;
        float speed;
        double after, seconds;
        bool finished;
    } cases[] = {{SINEW_PLAY_LOOP, 1, 4.5, 0.5},        {SINEW_PLAY_LOOP, -2, 0.25, 1.5},
                 {SINEW_PLAY_LOOP, 1, -0.5, 1.5},       {SINEW_PLAY_ONCE, 0.5f, 3, 1.5},
                 {SINEW_PLAY_ONCE, 1, 2, 2, true},      {SINEW_PLAY_ONCE, -1, 0.5, 1.5},
                 {SINEW_PLAY_ONCE, -1, 9, 0, true},     {SINEW_PLAY_PING_PONG, 1, 2.5, 1.5},
                 {SINEW_PLAY_PING_PONG, 1, 4.25, 0.25}, {SINEW_PLAY_PING_PONG, -1, 2.5, 0.5}};
    puppet *p = puppet_open(bed, NULL, NULL);
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_player player = sinew_player_start(p->model, CLIP_B, cases[i].mode, cases[i].speed);
        sinew_player_advance(p->model, &player, cases[i].after, NULL);
        sinew_playhead at = sinew_player_locate(p->model, &player);
        assert_near(at.layer.seconds, cases[i].seconds, 0);
        assert_near(at.share, cases[i].seconds / 2, 0);
        assert_int_equal(at.finished, cases[i].finished);
    }
    puppet_close(p);
}

TEST(any_cut_of_time_gives_the_same_bits_and_events)
{
    puppet *p = puppet_open(bed, NULL, NULL);
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        sinew_player whole = sinew_player_start(p->model, CLIP_A, round % 3,
                                                random_between(&seed, -3, 3)),
                     cut = whole;
        uint32_t milliseconds = 0;
        for (int i = 0; i < 20; i++) {
            uint32_t step = random_below(&seed, 2) ? 250 : random_below(&seed, 200);
            milliseconds += step;
            sinew_player_advance(p->model, &cut, step / 1000.0, &p->hooks);
        }
        const char *in_steps = puppet_events(p);
        sinew_player_advance(p->model, &whole, milliseconds / 1000.0, &p->hooks);
        assert_heard(p, in_steps);
        assert_int_equal(whole.clock.ticks, cut.clock.ticks);
        assert_int_equal(whole.clock.laps, cut.clock.laps);
    }
    puppet_close(p);
}

TEST(the_clock_is_exact_after_days)
{
    sinew_scene *scene = puppet_scene(bed);
    sinew_clip_info info = sinew_clip_defaults();
    info.end = 4.0f / 3;
    uint32_t clip = assert_added(bed, sinew_scene_add_clip(scene, &info, NULL, 0));
    puppet *p = puppet_open(bed, scene, NULL);
    sinew_player player = sinew_player_start(p->model, clip, SINEW_PLAY_LOOP, 1.5f);
    for (int frame = 0; frame < 3 * 86400 * 6 + 1; frame++)
        sinew_player_advance(p->model, &player, 1.0 / 6, NULL);
    assert_near(seconds_of(p, &player), 0.25, 0);
    assert_near(sinew_player_locate(p->model, &player).cycles, 3 * 86400 * 1.5 * 0.75 + 0.1875,
                1e-9);
    puppet_close(p);
}

TEST(events_fire_once_for_each_crossing_in_order)
{
    const struct {
        sinew_play_mode mode;
        float speed;
        double after;
        const char *heard;
    } cases[] = {{SINEW_PLAY_LOOP, 1, 0.25, "start "},
                 {SINEW_PLAY_LOOP, 1, 1, "start mid end start "},
                 {SINEW_PLAY_LOOP, 1, 2.5, "start mid end start mid end start mid "},
                 {SINEW_PLAY_LOOP, -1, 1.25, "start end mid start end "},
                 {SINEW_PLAY_ONCE, 1, 5, "start mid end "},
                 {SINEW_PLAY_ONCE, -1, 5, "end mid start "},
                 {SINEW_PLAY_PING_PONG, 1, 2.5, "start mid end mid start mid "},
                 {SINEW_PLAY_PING_PONG, -1, 2.25, "end mid start mid end "},
                 {SINEW_PLAY_LOOP, 0, 5, ""}};
    puppet *p = puppet_open(bed, NULL, NULL);
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        for (int steps = 1; steps <= 100; steps *= 10) {
            sinew_player player =
                sinew_player_start(p->model, CLIP_A, cases[i].mode, cases[i].speed);
            for (int k = 0; k < steps; k++)
                sinew_player_advance(p->model, &player, cases[i].after / steps, &p->hooks);
            assert_heard(p, cases[i].heard);
        }
    }
    puppet_close(p);
}

TEST(a_huge_step_counts_every_crossing)
{
    puppet *p = puppet_open(bed, NULL, NULL);
    for (int laps = 1000000; laps <= 1000001; laps++) {
        sinew_player loop = sinew_player_start(p->model, CLIP_A, SINEW_PLAY_LOOP, 1),
                     turning = sinew_player_start(p->model, CLIP_A, SINEW_PLAY_PING_PONG, -1);
        p->crossings = 0;
        sinew_player_advance(p->model, &loop, laps + 0.25, &p->hooks);
        assert_int_equal(p->crossings, 3 * laps + 1);
        p->crossings = 0;
        sinew_player_advance(p->model, &turning, laps + 0.25, &p->hooks);
        assert_int_equal(p->crossings, 2 * laps + 1);
    }
    puppet_close(p);
}

TEST(a_seek_passes_nothing_and_a_games_clock_passes_all)
{
    puppet *p = puppet_open(bed, NULL, NULL);
    sinew_player player = sinew_player_start(p->model, CLIP_A, SINEW_PLAY_LOOP, 1);
    player.weight = 0.5f;
    sinew_player_seek(p->model, &player, 7.75, SINEW_SECONDS);
    sinew_player_follow(p->model, &player, 8.5, SINEW_SECONDS, &p->hooks);
    assert_heard(p, "end start mid ");
    assert_near(p->latest_weight, 0.5, 0);
    sinew_player_follow(p->model, &player, 8.5, SINEW_SECONDS, &p->hooks);
    sinew_player_follow(p->model, &player, 8.25, SINEW_SECONDS, &p->hooks);
    assert_heard(p, "");

    player = sinew_player_start(p->model, CLIP_B, SINEW_PLAY_LOOP, 1);
    sinew_player_seek(p->model, &player, -0.25, SINEW_CYCLES);
    assert_near(seconds_of(p, &player), 1.5, 0);
    puppet_close(p);
}

TEST(odd_clips_and_steps_stay_within_the_clip)
{
    const double steps[] = {NAN, INFINITY, -INFINITY, 1e300, -1e18, 1e-300, 0.1};
    const float speeds[] = {1, NAN, -FLT_MAX, INFINITY, FLT_MIN};
    const uint32_t clips[] = {CLIP_C, CLIP_STILL, 99, SINEW_NONE};
    puppet *p = puppet_open(bed, NULL, NULL);
    for (size_t i = 0; i < 3 * SINEW_COUNT(speeds) * SINEW_COUNT(clips); i++) {
        sinew_player player = sinew_player_start(p->model, clips[i % 4], i % 3, speeds[i % 5]);
        for (size_t k = 0; k < SINEW_COUNT(steps); k++) {
            sinew_player_advance(p->model, &player, steps[k], &p->hooks);
            assert_near(seconds_of(p, &player), 0.25, 0.25);
            sinew_player_follow(p->model, &player, steps[k], SINEW_CYCLES, &p->hooks);
            assert_near(sinew_player_locate(p->model, &player).share, 0.5, 0.5);
        }
    }
    puppet_events(p);
    sinew_player still = sinew_player_start(p->model, CLIP_STILL, SINEW_PLAY_LOOP, 1);
    sinew_player_advance(p->model, &still, 1, &p->hooks);
    sinew_player_advance(p->model, &still, 1, &p->hooks);
    assert_heard(p, "pop ");
    puppet_close(p);
}

TEST(clip_indices_wrap_on_request)
{
    puppet *p = puppet_open(bed, NULL, NULL);
    assert_int_equal(sinew_model_wrap_clip(p->model, 6), CLIP_C);
    assert_int_equal(sinew_model_wrap_clip(p->model, -1), CLIP_STILL);
    assert_int_equal(sinew_model_wrap_clip(p->model, INT64_MIN), CLIP_A);
    puppet_close(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(each_mode_folds_time_its_own_way),
        BED_TEST(any_cut_of_time_gives_the_same_bits_and_events),
        BED_TEST(the_clock_is_exact_after_days),
        BED_TEST(events_fire_once_for_each_crossing_in_order),
        BED_TEST(a_huge_step_counts_every_crossing),
        BED_TEST(a_seek_passes_nothing_and_a_games_clock_passes_all),
        BED_TEST(odd_clips_and_steps_stay_within_the_clip),
        BED_TEST(clip_indices_wrap_on_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
