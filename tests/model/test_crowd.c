#include "compile/figure.h"
#include "deform/kernels.h"
#include "support/chain.h"
#include "support/kernels.h"

#include <sinew/crowd.h>

/* In the chain's model. Clip c of the scene is c, c + CLIPS and c + 2 * CLIPS in its three forms.
 */
enum { SWAY, OTHER_SWAY, LEFT, RIGHT, CLIPS, ALL_CLIPS = 3 * CLIPS, MOST_LAYERS = 4 };

typedef struct posed {
    sinew_affine *palettes;
    float *channels;
} posed;

typedef void crowd_check(test_bed *bed, const sinew_model *model);

/* The root holds an angle about Z and a place on X, and the morph a weight. */
static void add_stance(test_bed *bed, sinew_scene *scene, float degrees, float x, float swell)
{
    const float time = 1, half = degrees * (float)SINEW_PI / 360;
    const float turn[] = {0, 0, sinf(half), cosf(half)}, place[] = {x, 0, 0};
    sinew_track tracks[] = {keyed_track(SINEW_ROTATION, 0, SINEW_LINEAR, 1, &time, turn),
                            keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 1, &time, place),
                            keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 1, &time, &swell)};
    add_named_clip(bed, scene, "stance", tracks, SINEW_COUNT(tracks));
}

static crowd_check *current_check;

static void check_every_form(test_bed *bed, const sinew_scene *scene, const sinew_model *keyed)
{
    sinew_simd simd = SINEW_SIMD_NONE;
    while (sinew_anim_kernels(simd) != keyed->skeleton->kernels ||
           sinew_deform_kernels(simd) != keyed->meshes->kernels)
        simd++;
    const sinew_model *model = pack_every_way(bed, scene, simd);
    assert_int_equal(model->clips[SWAY + CLIPS]->storage.packing, SINEW_PACK_SMALL);
    assert_int_equal(model->clips[SWAY + 2 * CLIPS]->storage.packing, SINEW_PACK_FAST);
    current_check(bed, model);
}

static void check_each_kernel_set(test_bed *bed, crowd_check *check)
{
    sinew_scene *scene = chain_scene(bed, true);
    add_sway(bed, scene, 1);
    add_sway(bed, scene, 2);
    add_stance(bed, scene, 170, 4, 1);
    add_stance(bed, scene, -130, -2, 0.2f);
    current_check = check;
    for_each_kernel_set(bed, scene, check_every_form);
    sinew_scene_destroy(scene);
}

/* A test whose body runs for each set of kernels, with `model`. */
#define CROWD_TEST(name)                                                                           \
    static crowd_check name##_check;                                                               \
    TEST(name)                                                                                     \
    {                                                                                              \
        check_each_kernel_set(bed, name##_check);                                                  \
    }                                                                                              \
    static void name##_check(test_bed *bed, const sinew_model *model)

static posed pose_with(test_bed *bed, sinew_context *context, const sinew_model *model,
                       const sinew_character *characters, uint32_t count, uint32_t detail)
{
    posed p = {SINEW_NEW(bed->arena, sinew_affine, (size_t)count * model->info.matrix_count),
               SINEW_NEW(bed->arena, float, (size_t)count * model->info.counts.channels)};
    sinew_crowd *crowd = sinew_crowd_create(context, model);
    assert_non_null(crowd);
    long allocations = bed->allocations;
    sinew_crowd_pose(crowd, characters, count, detail, p.palettes, p.channels);
    assert_int_equal(bed->allocations, allocations);
    sinew_crowd_destroy(crowd);
    return p;
}

static posed pose_one(test_bed *bed, const sinew_model *model, const sinew_layer *layers,
                      uint32_t count)
{
    return pose_with(bed, bed->context, model, &(sinew_character){layers, count}, 1, 0);
}

/* A tolerance of 0 still lets -0 equal 0. */
static void assert_palettes_near(const sinew_affine *got, const sinew_affine *want, size_t count,
                                 double tolerance)
{
    for (size_t i = 0; i < 12 * count; i++)
        assert_near(got[i / 12].m[i / 4 % 3][i % 4], want[i / 12].m[i / 4 % 3][i % 4], tolerance);
}

static void assert_posed_alike(const sinew_model *model, posed got, posed want)
{
    assert_palettes_near(got.palettes, want.palettes, model->info.matrix_count, 0);
    assert_near(*got.channels, *want.channels, 0);
}

static sinew_character *random_characters(test_bed *bed, uint32_t count)
{
    uint64_t seed = count;
    sinew_character *characters = SINEW_NEW(bed->arena, sinew_character, count);
    for (uint32_t i = 0; i < count; i++) {
        sinew_layer *layers = SINEW_NEW(bed->arena, sinew_layer, MOST_LAYERS);
        for (int k = 0; k < MOST_LAYERS; k++) {
            layers[k].clip = CLIPS * random_below(&seed, 3);
            layers[k].clip += random_below(&seed, 2);
            layers[k].seconds = random_between(&seed, -0.1f, 1.1f);
            layers[k].weight = random_between(&seed, 0.1f, 3);
        }
        characters[i] = (sinew_character){layers, 1 + random_below(&seed, MOST_LAYERS)};
    }
    return characters;
}

/* The short way from 170 degrees to -130 passes 180, so the second counts as 230. */
CROWD_TEST(two_stances_blend_as_worked_out_by_hand)
{
    const double to_half = SINEW_PI / 360;
    double angle = 2 * atan2(3 * sin(170 * to_half) + sin(230 * to_half),
                             3 * cos(170 * to_half) + cos(230 * to_half));
    float c = (float)cos(angle), s = (float)sin(angle);
    sinew_affine want = {{{c, -s, 0, 2.5f}, {s, c, 0, 0}, {0, 0, 1, 0}}};
    for (uint32_t forms = 0; forms < 9; forms++) {
        sinew_layer layers[] = {{LEFT + CLIPS * (forms % 3), 0.5f, 6},
                                {RIGHT + CLIPS * (forms / 3), 0, 2}};
        posed got = pose_one(bed, model, layers, 2);
        for (uint32_t i = 0; i < CHAIN_JOINTS; i++)
            assert_palettes_near(&got.palettes[i], &want, 1, 1e-5);
        assert_near(*got.channels, 0.8, 1e-6);
    }
}

/* The weighted mean of each joint, one at a time. Joints from `animated` on stay at rest. */
static figure *blend_plainly(test_bed *bed, const sinew_model *model, sinew_character character,
                             uint32_t animated)
{
    figure *f = sinew_figures_create(bed->arena, model, SINEW_LAYOUT_POSITION, 2);
    sinew_transform sums[CHAIN_JOINTS] = {0};
    float total = 0;
    for (uint32_t i = 0; i < character.layer_count; i++)
        total += character.layers[i].weight;
    for (uint32_t i = 0; i < character.layer_count; i++) {
        sinew_layer layer = character.layers[i];
        float share = layer.weight / total;
        sinew_clip_sample(model->clips[layer.clip], layer.seconds, &f[1].pose);
        f->pose.channels[0] += share * f[1].pose.channels[0];
        for (uint32_t joint = 0; joint < CHAIN_JOINTS; joint++) {
            sinew_transform own = sinew_pose_joint(&f[1].pose, joint), *sum = &sums[joint];
            sum->translation = vec3_add(sum->translation, vec3_scale(own.translation, share));
            sum->scale = vec3_add(sum->scale, vec3_scale(own.scale, share));
            sum->rotation =
                quat_add(sum->rotation, quat_scale(own.rotation, copysignf(share, own.rotation.w)));
        }
    }
    for (uint32_t joint = 0; joint < animated; joint++) {
        sums[joint].rotation = quat_normalize(sums[joint].rotation);
        sinew_pose_set_joint(&f->pose, joint, &sums[joint]);
    }
    sinew_pose_to_model(&f->pose, CHAIN_JOINTS, f->matrices);
    sinew_model_palette(model, f->matrices, f->palette);
    return f;
}

CROWD_TEST(mixed_forms_give_the_weighted_mean_at_each_detail)
{
    enum { COUNT = 19 };
    const uint32_t *animated = model->info.detail_joint_counts;
    assert_true(animated[0] == CHAIN_JOINTS && animated[1] < animated[0] &&
                animated[2] < animated[1]);
    const sinew_character *characters = random_characters(bed, COUNT);
    for (uint32_t detail = 0; detail <= SINEW_DETAIL_LEVELS; detail++) {
        posed got = pose_with(bed, bed->context, model, characters, COUNT, detail);
        for (size_t i = 0; i < COUNT; i++) {
            const figure *want = blend_plainly(
                bed, model, characters[i], animated[SINEW_MIN(detail, SINEW_DETAIL_LEVELS - 1)]);
            assert_palettes_near(got.palettes + i * model->info.matrix_count, want->palette,
                                 model->info.matrix_count, 1e-5);
            assert_near(got.channels[i], want->pose.channels[0], 1e-6);
        }
    }
}

CROWD_TEST(the_order_of_layers_does_not_show)
{
    sinew_layer layers[] = {{LEFT, 0, 1},
                            {RIGHT + 2 * CLIPS, 0, 1},
                            {SWAY + CLIPS, 0.3f, 1},
                            {SWAY + CLIPS, 0.9f, 1},
                            {OTHER_SWAY + 2 * CLIPS, 0.5f, 0.7f},
                            {LEFT, 0, 1},
                            {SWAY, NAN, 0.1f}};
    posed want = pose_one(bed, model, layers, SINEW_COUNT(layers));
    uint64_t seed = 1;
    for (int i = 0; i < 100; i++) {
        sinew_layer *other = &layers[random_below(&seed, SINEW_COUNT(layers))], first = layers[0];
        layers[0] = *other;
        *other = first;
        assert_posed_alike(model, pose_one(bed, model, layers, SINEW_COUNT(layers)), want);
    }
}

CROWD_TEST(layers_that_cannot_count_are_left_out)
{
    const sinew_layer idle[] = {{LEFT, 0, 0},          {LEFT, 0, -1},        {LEFT, 0, NAN},
                                {LEFT, 0, INFINITY},   {LEFT, 0, -INFINITY}, {ALL_CLIPS, 0, 1},
                                {SINEW_NONE - 1, 0, 1}};
    const sinew_layer live = {SWAY + 2 * CLIPS, 0.4f, 1};
    posed rest = pose_one(bed, model, NULL, 0), alone = pose_one(bed, model, &live, 1);
    for (uint32_t i = 0; i < CHAIN_JOINTS; i++)
        assert_palettes_near(&rest.palettes[i], &AFFINE_IDENTITY, 1, 1e-6);
    assert_posed_alike(model, pose_one(bed, model, idle, SINEW_COUNT(idle)), rest);
    for (size_t i = 0; i < SINEW_COUNT(idle); i++)
        assert_posed_alike(model, pose_one(bed, model, (sinew_layer[]){idle[i], live, idle[i]}, 3),
                           alone);
}

CROWD_TEST(a_layer_may_be_the_rest_pose)
{
    const sinew_layer whole = {LEFT, 0, 1}, diluted[] = {{SINEW_NONE, 0, 3}, whole};
    sinew_vec3 moved = affine_column(pose_one(bed, model, &whole, 1).palettes, 3);
    assert_true(vec3_length(moved) > 0.5f);
    assert_vec3_same(affine_column(pose_one(bed, model, diluted, 2).palettes, 3),
                     vec3_scale(moved, 0.25f), 1e-6);
}

CROWD_TEST(weights_of_any_size_are_shares)
{
    const float weights[] = {FLT_TRUE_MIN, FLT_MIN, 1, FLT_MAX};
    for (size_t i = 0; i < SINEW_COUNT(weights); i++) {
        sinew_layer layers[] = {{LEFT + 2 * CLIPS, 0, weights[i]}, {RIGHT, 0, weights[i]}};
        posed got = pose_one(bed, model, layers, 2);
        assert_vec3_near(affine_column(got.palettes, 3), 1, 0, 0, 1e-6);
        assert_near(got.palettes->m[0][0], cos(200 * SINEW_PI / 180), 1e-5);
        assert_near(*got.channels, 0.6, 1e-6);
    }
}

CROWD_TEST(times_are_clamped_and_nan_is_the_start)
{
    const float times[][2] = {{NAN, 0},  {-INFINITY, 0}, {-1, 0},      {-FLT_MAX, 0},
                              {1.5f, 1}, {FLT_MAX, 1},   {INFINITY, 1}};
    for (uint32_t clip = SWAY; clip < ALL_CLIPS; clip += CLIPS) {
        for (size_t i = 0; i < SINEW_COUNT(times); i++) {
            posed got = pose_one(bed, model, &(sinew_layer){clip, times[i][0], 1}, 1);
            assert_posed_alike(model, got,
                               pose_one(bed, model, &(sinew_layer){clip, times[i][1], 1}, 1));
            assert_near(*got.channels, times[i][1], 1e-3);
        }
    }
}

CROWD_TEST(a_character_is_the_same_in_any_company)
{
    const uint32_t counts[] = {0, 7, 8, 9, 17, 33, 75};
    for (uint32_t i = 0; i < SINEW_COUNT(counts); i++) {
        const sinew_character *characters = random_characters(bed, counts[i]);
        posed all = pose_with(bed, bed->context, model, characters, counts[i], i % 3);
        for (size_t k = 0; k < counts[i]; k++)
            assert_posed_alike(
                model, (posed){all.palettes + k * model->info.matrix_count, all.channels + k},
                pose_with(bed, bed->context, model, characters + k, 1, i % 3));
    }
}

static float *deform_with(test_bed *bed, sinew_context *context, const sinew_model *model, posed p,
                          uint32_t count, const sinew_deform_options *options)
{
    float *vertices = sinew_arena_new(bed->arena, (size_t)count * model->info.padded_vertex_count,
                                      options->layout * sizeof(float));
    sinew_crowd *crowd = sinew_crowd_create(context, model);
    assert_non_null(crowd);
    long allocations = bed->allocations;
    sinew_crowd_deform(crowd, p.palettes, p.channels, count, options, vertices);
    assert_int_equal(bed->allocations, allocations);
    sinew_crowd_destroy(crowd);
    return vertices;
}

CROWD_TEST(deforming_a_crowd_is_deforming_each)
{
    enum { COUNT = 11 };
    const sinew_layout layouts[] = {SINEW_LAYOUT_POSITION, SINEW_LAYOUT_NORMAL,
                                    SINEW_LAYOUT_TANGENT};
    posed p = pose_with(bed, bed->context, model, random_characters(bed, COUNT), COUNT, 0);
    for (int form = 0; form < 6; form++) {
        sinew_deform_options options = sinew_deform_defaults(), plain;
        options.layout = layouts[form % 3];
        plain = options;
        options.streaming = form % 2;
        p.channels = form < 4 ? p.channels : NULL;
        size_t floats = (size_t)model->info.padded_vertex_count * options.layout;
        const float *got = deform_with(bed, bed->context, model, p, COUNT, &options);
        float *want = SINEW_NEW(bed->arena, float, floats);
        for (size_t i = 0; i < COUNT; i++) {
            sinew_model_deform(model, p.palettes + i * model->info.matrix_count,
                               p.channels ? p.channels + i : NULL, &plain, want);
            assert_memory_equal(got + i * floats, want, floats * sizeof *want);
        }
    }
}

CROWD_TEST(channels_may_be_left_out)
{
    enum { COUNT = 9 };
    const sinew_character *characters = random_characters(bed, COUNT);
    size_t matrices = (size_t)COUNT * model->info.matrix_count;
    sinew_affine *got = SINEW_NEW(bed->arena, sinew_affine, matrices);
    sinew_crowd *crowd = sinew_crowd_create(bed->context, model);
    assert_ok(bed, crowd);
    sinew_crowd_pose(crowd, characters, COUNT, 0, got, NULL);
    sinew_crowd_destroy(crowd);
    assert_palettes_near(got, pose_with(bed, bed->context, model, characters, COUNT, 0).palettes,
                         matrices, 0);
}

/* Enough characters that both calls make several jobs. */
CROWD_TEST(three_threads_give_the_bits_of_one)
{
    enum { COUNT = 2501 };
    sinew_pool *pool = sinew_pool_create(bed->context, 3);
    assert_ok(bed, pool);
    sinew_context_options options = bed_options(bed);
    options.workers = sinew_pool_workers(pool);
    sinew_context *threaded = sinew_context_create(&options);

    const sinew_character *characters = random_characters(bed, COUNT);
    posed one = pose_with(bed, bed->context, model, characters, COUNT, 0);
    posed three = pose_with(bed, threaded, model, characters, COUNT, 0);
    assert_memory_equal(three.palettes, one.palettes,
                        sizeof(sinew_affine) * COUNT * model->info.matrix_count);
    assert_memory_equal(three.channels, one.channels, sizeof(float) * COUNT);
    sinew_deform_options deform = sinew_deform_defaults();
    deform.streaming = true;
    assert_memory_equal(deform_with(bed, threaded, model, one, COUNT, &deform),
                        deform_with(bed, bed->context, model, one, COUNT, &deform),
                        sizeof(float) * deform.layout * COUNT * model->info.padded_vertex_count);
    sinew_context_destroy(threaded);
    sinew_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(two_stances_blend_as_worked_out_by_hand),
        BED_TEST(mixed_forms_give_the_weighted_mean_at_each_detail),
        BED_TEST(the_order_of_layers_does_not_show),
        BED_TEST(layers_that_cannot_count_are_left_out),
        BED_TEST(a_layer_may_be_the_rest_pose),
        BED_TEST(weights_of_any_size_are_shares),
        BED_TEST(times_are_clamped_and_nan_is_the_start),
        BED_TEST(a_character_is_the_same_in_any_company),
        BED_TEST(deforming_a_crowd_is_deforming_each),
        BED_TEST(channels_may_be_left_out),
        BED_TEST(three_threads_give_the_bits_of_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
