/* What of the viewer needs no display. */
#include "support/arm.h"
#include "viewer/names.h"
#include "viewer/paths.h"
#include "viewer/puppet.h"
#include "viewer/ranges.h"
#include "viewer/weights.h"

#include <stdlib.h>
#include <unistd.h>

TEST(without_a_display_one_line_points_to_render)
{
    assert_int_equal(
        bed_run_words(bed, (const char *[]){"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY",
                                            SINEW_COMMAND, "view", NULL}),
        1);
    assert_contains(bed->err, "sinew render");
    assert_ptr_equal(strchr(bed->err, '\n'), bed->err + strlen(bed->err) - 1);
}

/* Its first clip lasts a second. */
static asset *arm_asset(test_bed *bed)
{
    task t = {.context = bed->context};
    asset *a = asset_create(&t, arm_model(bed), NULL);
    assert_non_null(a);
    return a;
}

TEST(the_clock_loops_stops_and_turns_either_way)
{
    static const struct {
        sinew_play_mode mode;
        float speed, seconds;
    } cases[] = {{SINEW_PLAY_LOOP, 1, 0.25f},      {SINEW_PLAY_LOOP, -1, 0.75f},
                 {SINEW_PLAY_ONCE, 1, 1},          {SINEW_PLAY_ONCE, -1, 0},
                 {SINEW_PLAY_PING_PONG, 1, 0.75f}, {SINEW_PLAY_PING_PONG, 2, 0.5f}};
    asset *a = arm_asset(bed);
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        playback p = playback_start(a);
        p.mode = cases[i].mode;
        p.speed = cases[i].speed;
        playback_advance(&p, a, 1.25);
        assert_near(playback_seconds(&p, a, 0), cases[i].seconds, 1e-6);
        assert_int_equal(p.playing, p.mode != SINEW_PLAY_ONCE);
    }
    asset_release(a);
}

TEST(stepping_visits_each_frame_and_wraps)
{
    asset *a = arm_asset(bed);
    playback p = playback_start(a);
    for (int i = 1; i <= 40; i++) {
        playback_step(&p, a, 1);
        assert_near(playback_seconds(&p, a, 0), i % 31 / 30.0, 1e-6);
    }
    for (int i = 39; i >= 25; i--) {
        playback_step(&p, a, -1);
        assert_near(playback_seconds(&p, a, 0), i % 31 / 30.0, 1e-6);
    }
    asset_release(a);
}

TEST(weights_are_a_skins_or_a_rigid_parts)
{
    static const float of_elbow[] = {0, 0, 0.5f, 0.5f, 1, 1};
    sinew_model *model = arm_model(bed);
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    const sinew_part *arm = sinew_model_part(model, 0), *hand = sinew_model_part(model, 1);
    const uint32_t *sources =
        sinew_mesh_describe(sinew_model_mesh(model, arm->mesh))->source_vertices;
    float weights[16];
    assert_true(find_weights(model, sinew_skeleton_find_joint(skeleton, "elbow"), weights));
    for (int i = 0; i < 6; i++)
        assert_near(weights[arm->first_vertex + i], of_elbow[sources[i]], 0);
    assert_near(weights[hand->first_vertex], 0, 0);
    assert_true(find_weights(model, sinew_skeleton_find_joint(skeleton, "hand"), weights));
    assert_near(weights[hand->first_vertex], 1, 0);
    sinew_model_destroy(model);
}

TEST(a_sliders_range_covers_what_the_graph_does_with_it)
{
    static const char text[] =
        "{\"parameters\": {\"x\": 0, \"fall\": 0, \"idle\": 3}, \"root\": {\"type\": \"machine\", "
        "\"states\": {\"a\": "
        "{\"type\": \"space1d\", \"x\": \"x\", \"inputs\": [{\"x\": -1, \"play\": 0}, {\"x\": 4, "
        "\"play\": 1}]}}, "
        "\"transitions\": [{\"to\": \"a\", \"when\": \"fall<-3 and x > 1\"}]}}";
    const sinew_vec2 wanted[] = {{-1, 4}, {-6, 0}, {2, 4}};
    sinew_blueprint *blueprint =
        sinew_blueprint_read(bed->context, (sinew_bytes){(const uint8_t *)text, sizeof text - 1});
    assert_ok(bed, blueprint);
    const sinew_parameter *p = blueprint->parameters;
    for (size_t i = 0; i < SINEW_COUNT(wanted); i++, p = p->next) {
        assert_near(find_range(blueprint, p, 1).x, wanted[i].x, 0);
        assert_near(find_range(blueprint, p, 1).y, wanted[i].y, 0);
    }
    sinew_blueprint_destroy(blueprint);
}

TEST(a_change_is_told_once_it_has_settled_and_a_removal_is_not)
{
    watch w = {0};
    const char *path = bed_write_text(bed, "file", "1");
    watch_add(&w, path);
    assert_false(watch_poll(&w));
    bed_write_text(bed, "file", "12");
    assert_false(watch_poll(&w));
    bed_write_text(bed, "file", "123");
    assert_false(watch_poll(&w));
    assert_true(watch_poll(&w));
    assert_false(watch_poll(&w));
    unlink(path);
    assert_false(watch_poll(&w) || watch_poll(&w));
    bed_write_text(bed, "file", "1234");
    assert_true(watch_poll(&w) || watch_poll(&w));
    watch_clear(&w);
}

TEST(it_opens_on_the_plainest_idle_that_moves_and_counts_sparse_keys_in_frames)
{
    static const char *const names[] = {"Death", "Idle", "Walk", "lay_to_idle", "Idle_Loop"};
    sinew_scene *scene = arm_scene(bed);
    for (size_t i = 0; i < SINEW_COUNT(names); i++) {
        const sinew_track track = keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, i == 1 ? 2 : 3,
                                              (const float[]){0, 0.1f, 2}, (const float[9]){1});
        add_named_clip(bed, scene, names[i], &track, 1);
    }
    task t = {.context = bed->context};
    asset *a = asset_create(&t, finish_scene(bed, scene), NULL);
    const uint32_t first = playback_start(a).layers->clip;
    assert_string_equal(asset_clip_name(a, first), "Idle_Loop");
    assert_near(asset_frame_rate(a, first), 10, 1e-3);
    asset_release(a);
}

TEST(a_number_is_a_clips_index_before_it_is_a_name)
{
    sinew_scene *scene = arm_scene(bed);
    const sinew_track track = keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 2,
                                          (const float[]){0, 1}, (const float[6]){1});
    add_named_clip(bed, scene, "1", &track, 1);
    add_named_clip(bed, scene, "7", &track, 1);
    task t = {.context = bed->context};
    asset *a = asset_create(&t, finish_scene(bed, scene), NULL);
    assert_int_equal(asset_find_clip(a, "1"), 1);
    assert_int_equal(asset_find_clip(a, "7"), 3);
    assert_int_equal(asset_find_clip(a, "+1"), SINEW_NONE);
    asset_release(a);
}

TEST(a_crowd_plays_on_where_one_character_would_stop)
{
    puppet p = {0};
    assert_true(puppet_wear(&p, bed->context, arm_asset(bed), false));
    p.playback.mode = SINEW_PLAY_ONCE;
    p.scene = SCENE_CROWD;
    puppet_advance(&p, 2.5);
    assert_true(p.playback.playing && p.playback.clock == 2.5);
    p.scene = SCENE_SOLO;
    puppet_advance(&p, 0.1);
    assert_true(!p.playback.playing && p.playback.clock == 1);
    puppet_release(&p);
}

TEST(a_claimed_name_is_not_given_twice)
{
    char *first = claim_path(bed_path(bed, "film"), ".gif"),
         *second = claim_path(bed_path(bed, "film"), ".gif");
    assert_string_equal(first, bed_path(bed, "film.gif"));
    assert_string_equal(second, bed_path(bed, "film-2.gif"));
    assert_null(claim_path(bed_path(bed, "absent/film"), ".gif"));
    free(second);
    free(first);
}

static asset *twin_channels(test_bed *bed)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_channel twin = sinew_channel_defaults();
    twin.name = "twin";
    for (int i = 0; i < 2; i++)
        assert_added(bed, sinew_scene_add_channel(scene, &twin));
    task t = {.context = bed->context};
    return asset_create(&t, finish_scene(bed, scene), NULL);
}

TEST(a_reload_keeps_namesake_sliders_apart)
{
    puppet p = {0};
    assert_true(puppet_wear(&p, bed->context, twin_channels(bed), false));
    p.overrides[2] = 0.5f;
    assert_true(puppet_wear(&p, bed->context, twin_channels(bed), true));
    assert_string_equal(asset_channel_name(p.asset, 1), asset_channel_name(p.asset, 2));
    assert_true(isnan(p.overrides[1]) && p.overrides[2] == 0.5f);
    puppet_release(&p);
}

TEST(a_search_wants_every_word_in_any_order_and_case)
{
    assert_true(text_matches("Walk_Formal_Loop", " loop  WALK"));
    assert_true(text_matches("", " "));
    assert_false(text_matches("Walk_Formal_Loop", "walk run"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(without_a_display_one_line_points_to_render),
        BED_TEST(the_clock_loops_stops_and_turns_either_way),
        BED_TEST(stepping_visits_each_frame_and_wraps),
        BED_TEST(weights_are_a_skins_or_a_rigid_parts),
        BED_TEST(a_sliders_range_covers_what_the_graph_does_with_it),
        BED_TEST(a_change_is_told_once_it_has_settled_and_a_removal_is_not),
        BED_TEST(it_opens_on_the_plainest_idle_that_moves_and_counts_sparse_keys_in_frames),
        BED_TEST(a_number_is_a_clips_index_before_it_is_a_name),
        BED_TEST(a_crowd_plays_on_where_one_character_would_stop),
        BED_TEST(a_claimed_name_is_not_given_twice),
        BED_TEST(a_reload_keeps_namesake_sliders_apart),
        BED_TEST(a_search_wants_every_word_in_any_order_and_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
