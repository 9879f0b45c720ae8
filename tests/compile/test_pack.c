#include "compile/figure.h"
#include "model/archive.h"
#include "support/chain.h"

enum { MOMENTS = 499 }; /* a prime, so that they fall everywhere between keys */

static const sinew_budget default_bound = {0};

/* Of the vertices, or else of points 1.5% of the size along each joint's axes. */
static float distance_between(const figure *a, const figure *b)
{
    const sinew_model_info *info = &a->model->info;
    float largest = 0;
    for (size_t i = 0; i < (info->vertex_count ? info->vertex_count : 3 * CHAIN_JOINTS); i++) {
        float offset[3] = {0};
        offset[i % 3] = 0.015f * info->size;
        float distance =
            info->vertex_count
                ? vec3_distance(vec3_load(a->vertices + 3 * i), vec3_load(b->vertices + 3 * i))
                : vec3_distance(affine_point(&a->matrices[i / 3], vec3_load(offset)),
                                affine_point(&b->matrices[i / 3], vec3_load(offset)));
        assert_false(isnan(distance));
        largest = fmaxf(largest, distance);
    }
    return largest;
}

static float distance_at(figure *source, figure *packed, float time)
{
    sinew_figure_play(source, source->model->clips[0], time, SINEW_LAYOUT_POSITION);
    sinew_figure_play(packed, packed->model->clips[0], time, SINEW_LAYOUT_POSITION);
    return distance_between(source, packed);
}

/* Throughout the first clip, and at and beside the keys of its first track. */
static float largest_error(test_bed *bed, const sinew_model *source, const sinew_model *packed)
{
    figure *a = sinew_figures_create(bed->arena, source, SINEW_LAYOUT_POSITION, 1);
    figure *b = sinew_figures_create(bed->arena, packed, SINEW_LAYOUT_POSITION, 1);
    const sinew_clip *clip = source->clips[0];
    float largest = 0;
    for (int i = 0; i <= MOMENTS; i++)
        largest = fmaxf(largest, distance_at(a, b, clip->info.period * (float)i / MOMENTS));
    for (uint32_t key = 0; clip->track_count > 0 && key < clip->tracks->key_count; key++) {
        float time = clip->tracks->times[key];
        largest = fmaxf(largest, distance_at(a, b, time));
        largest = fmaxf(largest, distance_at(a, b, nextafterf(time, 0)));
    }
    return largest;
}

/* Checks the scene's first clip for both packings and three bounds, and destroys the scene. Returns
 * how many times it was packed, as staying keyed holds any bound. */
static int check_bounds(test_bed *bed, sinew_scene *scene)
{
    const sinew_budget budgets[] = {default_bound, {0.003f, false}, {2e-5f, true}};
    sinew_model *source = bed_compile(bed, scene);
    float size = source->info.size;
    int packed_count = 0;
    for (sinew_packing packing = SINEW_PACK_SMALL; packing <= SINEW_PACK_FAST; packing++) {
        const float bounds[] = {(packing == SINEW_PACK_FAST ? 1e-4f : 5e-5f) * size, 0.003f,
                                2e-5f * size};
        for (size_t i = 0; i < SINEW_COUNT(budgets); i++) {
            sinew_model *packed = pack_scene(bed->context, scene, packing, budgets[i]);
            const sinew_clip_storage *storage = sinew_clip_describe_storage(packed->clips[0]);
            float error = largest_error(bed, source, packed);
            assert_near(error, 0, bounds[i]);
            assert_near(storage->error, 0, bounds[i]);
            assert_true(error <= storage->error + 0.15f * bounds[i]);
            assert_true(packing == SINEW_PACK_FAST || storage->bytes <= storage->source_bytes);
            packed_count += storage->packing == packing;
            sinew_model_destroy(packed);
        }
    }
    sinew_model_destroy(source);
    sinew_scene_destroy(scene);
    return packed_count;
}

/* The chain with these tracks, and gentle turns of joints 2 to 9 for `end` seconds beside them. */
static sinew_scene *moving_chain(test_bed *bed, const sinew_track *tracks, uint32_t count,
                                 float end)
{
    uint64_t seed = 7;
    sinew_track all[16];
    const float *times = even_times(bed, 31, end);
    memcpy(all, tracks, count * sizeof *tracks);
    for (uint32_t joint = 2; joint < 10; joint++)
        all[count++] = wandering_rotation(bed, &seed, joint, 31, times, 0.04f);
    sinew_scene *scene = chain_scene(bed, true);
    add_named_clip(bed, scene, "move", all, count);
    return scene;
}

static int check_tracks(test_bed *bed, const sinew_track *tracks, uint32_t count)
{
    return check_bounds(bed, moving_chain(bed, tracks, count, 1));
}

static float *random_floats(test_bed *bed, uint64_t *seed, uint32_t count, float least, float most)
{
    float *values = SINEW_NEW(bed->arena, float, count);
    for (uint32_t i = 0; i < count; i++)
        values[i] = random_between(seed, least, most);
    return values;
}

TEST(gentle_motion_with_and_without_a_mesh)
{
    for (int skinned = 0; skinned < 2; skinned++) {
        sinew_scene *scene = chain_scene(bed, skinned);
        add_sway(bed, scene, 5);
        assert_int_equal(check_bounds(bed, scene), 6);
    }
}

TEST(wide_turns_between_keys)
{
    uint64_t seed = 1;
    const float *times = even_times(bed, 7, 1);
    sinew_track tracks[] = {wandering_rotation(bed, &seed, 0, 7, times, 3.1f),
                            wandering_rotation(bed, &seed, 1, 7, times, 1.5f)};
    assert_in_range(check_tracks(bed, tracks, 2), 3, 6);
}

/* A coarse bound leaves intervals long, and the error then peaks between the packer's samples. */
TEST(turns_at_the_edge_of_needing_more_frames)
{
    const float *times = even_times(bed, 7, 1), bound = 0.003f;
    for (uint64_t run = 1; run <= 20; run++) {
        uint64_t seed = run;
        sinew_track tracks[] = {
            wandering_rotation(bed, &seed, 0, 7, times, 3.1f),
            wandering_rotation(bed, &seed, 1, 7, times, 3.1f - 0.005f * (float)run)};
        sinew_scene *scene = moving_chain(bed, tracks, 2, 1);
        sinew_model *source = bed_compile(bed, scene);
        sinew_model *packed =
            pack_scene(bed->context, scene, SINEW_PACK_SMALL, (sinew_budget){bound, false});
        assert_int_equal(packed->clips[0]->storage.packing, SINEW_PACK_SMALL);
        assert_near(largest_error(bed, source, packed), 0, bound);
        sinew_model_destroy(packed);
        sinew_model_destroy(source);
        sinew_scene_destroy(scene);
    }
}

TEST(a_root_that_spins_through_whole_turns)
{
    sinew_quat keys[31];
    for (int i = 0; i < 31; i++)
        keys[i] = sinew_quat_from_axis((sinew_vec3){0.6f, 0, 0.8f}, 6 * SINEW_PI * i / 30);
    sinew_track spin = keyed_track(SINEW_ROTATION, 0, SINEW_LINEAR, 31, even_times(bed, 31, 1),
                                   (const float *)keys);
    assert_in_range(check_tracks(bed, &spin, 1), 3, 6);
}

TEST(jumps_and_spikes)
{
    const float times[] = {0, 0.5f, 0.500001f, 0.71f, 0.7101f, 0.7102f, 1};
    const float places[7][3] = {[2] = {1, 0, 0}, {1, 0, 0}, {1, 0.5f, 0}, {1, 0, 0}, {1, 0, 0}};
    sinew_track jump =
        keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 7, times, (const float *)places);
    assert_in_range(check_tracks(bed, &jump, 1), 3, 6);
}

TEST(irregular_keys)
{
    uint64_t seed = 2;
    float *times = random_floats(bed, &seed, 20, 0.002f, 0.09f);
    for (int i = 1; i < 20; i++)
        times[i] += times[i - 1];
    sinew_track tracks[] = {wandering_rotation(bed, &seed, 0, 20, times, 0.1f),
                            keyed_track(SINEW_TRANSLATION, 1, SINEW_LINEAR, 20, times,
                                        random_floats(bed, &seed, 60, 0.29f, 0.3f))};
    assert_in_range(check_tracks(bed, tracks, 2), 3, 6);
}

TEST(cubic_and_euler_curves)
{
    uint64_t seed = 3;
    const sinew_curve_key spin[] = {{0, 0}, {1, (float)(4 * SINEW_PI)}};
    const sinew_curve_key ease[] = {{0, 0, {0, 0}, {0.6f, 0}, SINEW_SEGMENT_BEZIER},
                                    {1, 1, {0.7f, 1.5f}, {1, 1}}};
    const float nod[2][3][4] = {{{0}, {0, 0, 0, 1}, {2, 0, 1, 0}},
                                {{0, -1, 0, 0}, {0.6f, 0, 0, 0.8f}, {0}}};
    sinew_track tracks[] = {
        keyed_track(SINEW_TRANSLATION, 0, SINEW_CUBIC, 4, even_times(bed, 4, 1),
                    random_floats(bed, &seed, 36, -0.3f, 0.3f)),
        keyed_track(SINEW_ROTATION, 1, SINEW_CUBIC, 2, even_times(bed, 2, 1), (const float *)nod),
        keyed_track(SINEW_ROTATION, 0, SINEW_CURVES, 0, NULL, NULL)};
    tracks[2].curves[0] = (sinew_curve){ease, 2};
    tracks[2].curves[1] = (sinew_curve){spin, 2};
    assert_in_range(check_tracks(bed, tracks, 3), 3, 6);
}

TEST(scale_that_is_negative_zero_or_large)
{
    const float mirror[] = {1, 1, 1, 0, 0, 0, -1, 1, -2}, grow[] = {1, 1, 1, 0, 4, 1, 6, 6, 6};
    const float *times = even_times(bed, 3, 1);
    sinew_track tracks[] = {keyed_track(SINEW_SCALE, 4, SINEW_LINEAR, 3, times, mirror),
                            keyed_track(SINEW_SCALE, 1, SINEW_LINEAR, 3, times, grow)};
    assert_in_range(check_tracks(bed, tracks, 2), 3, 6);
}

TEST(travel_of_many_sizes)
{
    const float far[] = {0, 0, 0, 20, 0.1f, 3, 40, 0, -9};
    sinew_track walk =
        keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 3, even_times(bed, 3, 30), far);
    assert_in_range(check_bounds(bed, moving_chain(bed, &walk, 1, 30)), 3, 6);
}

TEST(a_morph_weight_and_a_channel_that_moves_nothing)
{
    uint64_t seed = 4;
    const float *times = even_times(bed, 31, 1), *heats = random_floats(bed, &seed, 31, -8, 8);
    sinew_track swell = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 31, times,
                                    random_floats(bed, &seed, 31, -1, 2));
    assert_int_equal(check_tracks(bed, &swell, 1), 6);

    sinew_scene *scene = chain_scene(bed, false);
    assert_added(bed, sinew_scene_add_channel(
                          scene, &(sinew_channel){sizeof(sinew_channel), "heat", SINEW_NONE}));
    swell.values = heats;
    add_named_clip(bed, scene, "heat", &swell, 1);
    for (sinew_packing packing = SINEW_PACK_SMALL; packing <= SINEW_PACK_FAST; packing++) {
        sinew_model *model = pack_scene(bed->context, scene, packing, default_bound);
        for (int key = 0; key < 31; key++)
            assert_near(bed_channel(bed, model, 0, times[key], "heat"), heats[key], 16 * 1e-4);
        sinew_model_destroy(model);
    }
    sinew_scene_destroy(scene);
}

TEST(clips_of_no_length_or_no_tracks)
{
    uint64_t seed = 5;
    sinew_track stance = wandering_rotation(bed, &seed, 1, 1, (const float[]){0}, 1);
    for (uint32_t count = 0; count < 2; count++) {
        sinew_scene *scene = chain_scene(bed, true);
        add_named_clip(bed, scene, "instant", &stance, count);
        assert_in_range(check_bounds(bed, scene), 3, 6);
    }
}

TEST(steps_stay_keyed_and_the_rest_is_packed)
{
    uint64_t seed = 6;
    sinew_track steps = wandering_rotation(bed, &seed, 0, 4, even_times(bed, 4, 1), 1);
    steps.interpolation = SINEW_STEP;
    sinew_scene *scene = moving_chain(bed, &steps, 1, 1);
    for (sinew_packing packing = SINEW_PACK_SMALL; packing <= SINEW_PACK_FAST; packing++) {
        sinew_model *model = pack_scene(bed->context, scene, packing, default_bound);
        assert_int_equal(model->clips[0]->storage.packing, packing);
        assert_int_equal(sinew_clip_track_count(model->clips[0]), 1);
        assert_int_equal(sinew_clip_track(model->clips[0], 0)->interpolation, SINEW_STEP);
        sinew_model_destroy(model);
    }
    assert_int_equal(check_bounds(bed, scene), 6);
}

TEST(an_impossible_bound_gives_the_best_which_then_holds)
{
    sinew_scene *scene = chain_scene(bed, true);
    add_sway(bed, scene, 8);
    sinew_model *source = bed_compile(bed, scene);
    for (sinew_packing packing = SINEW_PACK_SMALL; packing <= SINEW_PACK_FAST; packing++) {
        const float senseless[] = {-1, NAN, INFINITY};
        sinew_pack_options options = {sizeof options, packing};
        for (size_t i = 0; i < SINEW_COUNT(senseless); i++) {
            options.max_error.amount = senseless[i];
            assert_null(sinew_scene_pack(bed->context, scene, &options));
            assert_error(bed, "must be a finite amount");
        }
        options.max_error.amount = 1e-9f;
        assert_null(sinew_scene_pack(bed->context, scene, &options));
        assert_error(bed, "the best reachable is 0.0002% of the size");

        sinew_model *best = pack_scene(bed->context, scene, packing, (sinew_budget){2e-6f, true});
        assert_near(largest_error(bed, source, best), 0, 2e-6 * source->info.size);
        sinew_model_destroy(best);
    }
    sinew_model_destroy(source);
    sinew_scene_destroy(scene);
}

static sinew_bytes packed_file(test_bed *bed, sinew_context *context, const sinew_scene *scene,
                               sinew_packing packing)
{
    sinew_model *model = pack_scene(context, scene, packing, default_bound);
    sinew_bytes file;
    assert_true(sinew_model_encode(bed->arena, model, &file));
    sinew_model_destroy(model);
    return file;
}

TEST(any_number_of_threads_gives_the_same_bytes)
{
    sinew_scene *scene = chain_scene(bed, true);
    add_sway(bed, scene, 9);
    add_sway(bed, scene, 10);
    sinew_pool *pool = sinew_pool_create(bed->context, 3);
    assert_ok(bed, pool);
    sinew_context_options options = bed_options(bed);
    options.workers = sinew_pool_workers(pool);
    sinew_context *threaded = sinew_context_create(&options);
    for (sinew_packing packing = SINEW_PACK_SMALL; packing <= SINEW_PACK_FAST; packing++) {
        sinew_bytes one = packed_file(bed, bed->context, scene, packing),
                    three = packed_file(bed, threaded, scene, packing);
        assert_int_equal(three.size, one.size);
        assert_memory_equal(three.data, one.data, one.size);
    }
    sinew_context_destroy(threaded);
    sinew_pool_destroy(pool);
    sinew_scene_destroy(scene);
}

TEST(each_allocation_may_fail)
{
    uint64_t seed = 11;
    sinew_scene *scene = arm_scene(bed);
    sinew_track turn = wandering_rotation(bed, &seed, 0, 31, even_times(bed, 31, 1), 0.02f);
    add_named_clip(bed, scene, "turn", &turn, 1);
    for (sinew_packing packing = SINEW_PACK_SMALL; packing <= SINEW_PACK_FAST; packing++) {
        sinew_pack_options options = {sizeof options, packing, {0.003f, false}};
        long first = bed->allocations, live = bed->live_blocks;
        bed->failing_allocation = 0;
        sinew_model_destroy(pack_scene(bed->context, scene, packing, options.max_error));
        for (long left = bed->allocations - first; left > 0; left--) {
            bed->failing_allocation = bed->allocations + left;
            assert_null(sinew_scene_pack(bed->context, scene, &options));
            assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_MEMORY);
            assert_int_equal(bed->live_blocks, live);
        }
    }
    sinew_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(gentle_motion_with_and_without_a_mesh),
        BED_TEST(wide_turns_between_keys),
        BED_TEST(turns_at_the_edge_of_needing_more_frames),
        BED_TEST(a_root_that_spins_through_whole_turns),
        BED_TEST(jumps_and_spikes),
        BED_TEST(irregular_keys),
        BED_TEST(cubic_and_euler_curves),
        BED_TEST(scale_that_is_negative_zero_or_large),
        BED_TEST(travel_of_many_sizes),
        BED_TEST(a_morph_weight_and_a_channel_that_moves_nothing),
        BED_TEST(clips_of_no_length_or_no_tracks),
        BED_TEST(steps_stay_keyed_and_the_rest_is_packed),
        BED_TEST(an_impossible_bound_gives_the_best_which_then_holds),
        BED_TEST(any_number_of_threads_gives_the_same_bytes),
        BED_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
