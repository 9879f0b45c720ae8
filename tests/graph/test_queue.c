#include "support/puppet.h"

static bool ask(puppet *p, uint32_t clip, sinew_play_mode mode, int32_t priority, float fade)
{
    sinew_request request = sinew_request_defaults();
    request.clip = clip;
    request.mode = mode;
    request.priority = priority;
    request.fade = fade;
    return sinew_runner_enqueue(p->runner, p->state, 0, &request);
}

static puppet *open_queue(test_bed *bed)
{
    puppet *p = puppet_open(bed, NULL, "{'root': {'type': 'queue', 'capacity': 3, 'input': 'b'}}");
    puppet_play(p, 0.125, 1);
    return p;
}

TEST(clips_play_in_turn_and_each_fade_ends_with_the_clip_before)
{
    for (int steps = 1; steps <= 100; steps *= 10) {
        puppet *p = open_queue(bed);
        assert_true(ask(p, CLIP_A, SINEW_PLAY_ONCE, 0, 0.2f));
        assert_true(ask(p, CLIP_C, SINEW_PLAY_ONCE, 0, 0.1f));
        puppet_play(p, 0.1, steps);
        assert_layer(p, CLIP_A, 0.1, 0.5);
        assert_layer(p, CLIP_B, 0.225, 0.5);
        assert_int_equal(puppet_status(p, NULL).waiting, 1);
        puppet_play(p, 0.85, steps);
        assert_layer(p, CLIP_A, 0.95, 0.5);
        assert_layer(p, CLIP_C, 0.05, 0.5);
        puppet_play(p, 0.4, steps);
        assert_layer(p, CLIP_C, 0.45, 0.5);
        puppet_play(p, 0.05, steps);
        assert_layer(p, CLIP_B, 1.525, 1);
        assert_heard(p, "start mid end ");
        puppet_close(p);
    }
}

TEST(a_higher_priority_interrupts_and_a_lower_one_waits)
{
    puppet *p = open_queue(bed);
    ask(p, CLIP_B, SINEW_PLAY_ONCE, 1, 0);
    puppet_play(p, 0.25, 1);
    ask(p, CLIP_STILL, SINEW_PLAY_ONCE, -1, 0);
    ask(p, CLIP_A, SINEW_PLAY_ONCE, 1, 0);
    puppet_play(p, 0.25, 1);
    assert_layer(p, CLIP_B, 0.5, 1);
    assert_true(ask(p, CLIP_C, SINEW_PLAY_ONCE, 2, 0));
    assert_false(ask(p, CLIP_C, SINEW_PLAY_ONCE, 9, 0));
    puppet_play(p, 0.25, 1);
    assert_layer(p, CLIP_C, 0.25, 1);
    puppet_play(p, 2, 1);
    assert_heard(p, "start mid end pop ");
    puppet_close(p);
}

TEST(a_loop_plays_until_its_own_priority_asks)
{
    puppet *p = open_queue(bed);
    ask(p, CLIP_C, SINEW_PLAY_LOOP, 1, 0);
    ask(p, CLIP_A, SINEW_PLAY_ONCE, 0, 0);
    puppet_play(p, 5.25, 3);
    assert_layer(p, CLIP_C, 0.25, 1);
    ask(p, SINEW_NONE, SINEW_PLAY_ONCE, 1, 0);
    puppet_play(p, 0.25, 1);
    assert_layer(p, CLIP_A, 0.25, 1);
    puppet_close(p);
}

TEST(an_empty_queue_over_a_base_shows_the_base)
{
    puppet *p =
        puppet_open(bed, NULL,
                    "{'masks': {'top': {'head': 1}}, 'nodes': {'actions': {'type': 'queue'}}, "
                    "'root': {'type': 'layer', 'mask': 'top', 'base': 'b', 'over': 'actions'}}");
    sinew_request request = sinew_request_defaults();
    const uint32_t actions = sinew_graph_find_node(p->graph, "actions");
    puppet_play(p, 0.5, 1);
    assert_layer(p, CLIP_B, 0.5, 1);
    request.clip = CLIP_C;
    request.speed = -1;
    assert_true(sinew_runner_enqueue(p->runner, p->state, actions, &request));
    puppet_play(p, 0.1, 1);
    assert_near(puppet_status(p, "actions").seconds, 0.4, 1e-6);
    assert_near(puppet_joint(p, "head").translation.x, 55, 1e-4);
    assert_near(puppet_joint(p, "spine").translation.x, 10, 0);
    puppet_play(p, 0.4, 1);
    assert_layer(p, CLIP_B, 1, 1);
    puppet_close(p);
}

TEST(requests_that_make_no_sense_are_refused)
{
    puppet *p = open_queue(bed);
    assert_false(ask(p, 4, SINEW_PLAY_ONCE, 0, 0));
    assert_false(ask(p, CLIP_A, 3, 0, 0));
    assert_false(ask(p, CLIP_A, SINEW_PLAY_ONCE, 0, NAN));
    assert_false(ask(p, CLIP_A, SINEW_PLAY_ONCE, 0, -1));
    assert_int_equal(puppet_status(p, NULL).waiting, 0);
    puppet_close(p);
}

TEST(a_request_for_no_clip_ends_one_of_its_own_priority_and_the_next_follows)
{
    puppet *p = open_queue(bed);
    ask(p, CLIP_A, SINEW_PLAY_ONCE, 0, 0);
    ask(p, CLIP_C, SINEW_PLAY_ONCE, 0, 0);
    puppet_play(p, 0.25, 1);
    ask(p, SINEW_NONE, SINEW_PLAY_ONCE, 0, 0);
    puppet_play(p, 0.25, 1);
    assert_layer(p, CLIP_C, 0.25, 1);
    ask(p, SINEW_NONE, SINEW_PLAY_ONCE, 0, 0);
    puppet_play(p, 0.125, 1);
    assert_layer(p, CLIP_B, 0.75, 1);
    /* Also one that has yet to start. */
    ask(p, CLIP_A, SINEW_PLAY_ONCE, 0, 0);
    ask(p, SINEW_NONE, SINEW_PLAY_ONCE, 0, 0);
    puppet_play(p, 0.25, 1);
    assert_layer(p, CLIP_B, 1, 1);
    puppet_close(p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(clips_play_in_turn_and_each_fade_ends_with_the_clip_before),
        BED_TEST(a_higher_priority_interrupts_and_a_lower_one_waits),
        BED_TEST(a_loop_plays_until_its_own_priority_asks),
        BED_TEST(an_empty_queue_over_a_base_shows_the_base),
        BED_TEST(requests_that_make_no_sense_are_refused),
        BED_TEST(a_request_for_no_clip_ends_one_of_its_own_priority_and_the_next_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
