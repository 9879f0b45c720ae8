/* Staging, and the baked path against the CPU's. */
#include "stage.h"
#include "support/mast.h"

enum { SIDE = 96 };

/* A lit strip of 40 vertices whose one morph bends it, weighted from 0 to 1 over a second. */
static sinew_model *make_strip(test_bed *bed)
{
    enum { ROWS = 20, VERTICES = 2 * ROWS, INDICES = 6 * (ROWS - 1) };
    sinew_vec3 positions[VERTICES], normals[VERTICES], bends[VERTICES], turns[VERTICES];
    uint32_t indices[INDICES];
    for (uint32_t i = 0; i < VERTICES; i++) {
        uint32_t row = i / 2;
        float y = (float)row / ROWS;
        positions[i] = (sinew_vec3){i % 2 ? 0.2f : 0, y, 0};
        normals[i] = (sinew_vec3){0, 0, 1};
        bends[i] = (sinew_vec3){0.3f * sinf(7 * y), 0.2f * y, 0.1f * y};
        turns[i] = (sinew_vec3){cosf(7 * y), 0, 0};
    }
    static const uint32_t quad[] = {0, 1, 2, 2, 1, 3};
    for (uint32_t i = 0; i < INDICES; i++)
        indices[i] = i / 6 * 2 + quad[i % 6];
    sinew_morph morph = {"bend", VERTICES, NULL, bends, turns, NULL};
    card c = card_of(0.6f, 0.1f, 0.1f);
    c.material.unlit = false;
    c.geometry.vertex_count = VERTICES;
    c.geometry.positions = positions;
    c.geometry.normals = normals;
    c.geometry.uvs[0] = NULL;
    c.geometry.index_count = INDICES;
    c.geometry.indices = indices;
    c.geometry.morph_count = 1;
    c.geometry.morphs = &morph;
    sinew_scene *scene = start_scene(bed);
    add_card(bed, scene, c);
    add_slide(bed, scene, 0, (sinew_vec3){30, 0, 0});

    static const float ends[] = {0, 1};
    sinew_track track = sinew_track_defaults();
    track.property = SINEW_CHANNEL;
    track.key_count = 2;
    track.times = track.values = ends;
    sinew_clip_info clip = sinew_clip_defaults();
    assert_added(bed, sinew_scene_add_clip(scene, &clip, &track, 1));
    sinew_model *model = bed_compile(bed, scene);
    sinew_scene_destroy(scene);
    return model;
}

enum { SLIDE, BEND };

static sinew_bake *bake_small_pages(test_bed *bed, const sinew_model *model, sinew_texel texel)
{
    sinew_bake_options options = sinew_bake_defaults();
    options.max_side = 16;
    options.rate = 8;
    options.has_texel = true;
    options.texel = texel;
    sinew_bake *bake = sinew_bake_create(bed->context, model, &options);
    assert_ok(bed, bake);
    const sinew_vat *vat = sinew_bake_describe(bake)->vat;
    assert_true(vat->rows_per_frame > 1 && vat->frame_count > 2 * vat->frames_per_page);
    return bake;
}

static void check_baked_path(test_bed *bed, sinew_texel texel)
{
    sinew_model *model = make_strip(bed);
    sinew_bake *bake = bake_small_pages(bed, model, texel);
    const sinew_model *still = sinew_bake_describe(bake)->model;
    motion bend = {.clip = BEND, .period = 1};
    show baked = {hire(bed, still, bake), bake, &bend, 1, .crowd = 1, .aspect = 1,
                  .frame_count = 1};
    assert_true(show_open(&baked));
    show plain = baked;
    plain.bake = NULL;
    plain.actor = hire(bed, model, NULL);

    /* Each lies between two frames, and together they reach every page of the clip. */
    static const float phases[] = {0.06f, 0.44f, 0.69f, 0.94f};
    sinew_pixels before = {0};
    for (int i = 0; i < 4; i++) {
        baked.members->phase = phases[i];
        plain.actor.play(plain.actor.user, BEND, phases[i], NEED_VERTICES);
        sinew_pixels gpu = *draw_on_each(bed, still, &baked, (take){SIDE});
        assert_pictures_match(gpu, *draw_on_each(bed, model, &plain, (take){SIDE}));
        assert_true(!before.rgba || differing_share(gpu, before) > 4 * MATCHING_SHARE);
        before = gpu;
    }
    show_close(&baked);
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
}

TEST(the_gpu_plays_a_bake_as_the_cpu_plays_its_source)
{
    check_baked_path(bed, SINEW_TEXEL_HALF);
    check_baked_path(bed, SINEW_TEXEL_SPLIT);
}

/* Halfway through a fade from "sway" to "bow". */
TEST(the_gpu_cross_fades_bones_as_the_cpu_does)
{
    sinew_model *model = mast_model(bed);
    sinew_pixels pictures[2];
    for (int locals = 0; locals < 2; locals++) {
        sinew_bake_options options = sinew_bake_defaults();
        options.locals = locals;
        options.format = locals ? SINEW_BAKE_PNG16 : SINEW_BAKE_EXR;
        sinew_bake *bake = bake_model(bed, model, &options);
        const sinew_model *still = sinew_bake_describe(bake)->model;
        motion motions[] = {{.clip = MAST_SWAY, .period = 1}, {.clip = MAST_BOW, .period = 1}};
        show s = {hire(bed, still, bake), bake,        motions,         2, .crowd = 1,
                  .fade = 0.5f,           .aspect = 1, .frame_count = 1};
        assert_true(show_open(&s));
        memset(motions[0].anchors, 0, sizeof motions[0].anchors);
        memset(motions[1].anchors, 0, sizeof motions[1].anchors);
        s.members->motion = 1;
        s.members->phase = 0.25f;
        pictures[locals] = *draw_on_each(bed, still, &s, (take){2 * SIDE});

        show plain = s;
        plain.bake = NULL;
        plain.actor.vertices = (const float *)play_bake(
            bed, bake, &(sinew_vat_moment){MAST_SWAY, 1, MAST_BOW, 0.25f, 0.5f});
        assert_pictures_match(pictures[locals],
                              *draw_on_each(bed, still, &plain, (take){2 * SIDE}));
        show_close(&s);
        sinew_bake_destroy(bake);
    }
    assert_true(differing_share(pictures[0], pictures[1]) > MATCHING_SHARE);
    sinew_model_destroy(model);
}

TEST(each_instance_plays_its_own_moment)
{
    sinew_model *model = make_strip(bed);
    sinew_bake *bake = bake_small_pages(bed, model, SINEW_TEXEL_HALF);
    const sinew_model *still = sinew_bake_describe(bake)->model;
    motion bend = {.clip = BEND, .period = 1};
    show s = {hire(bed, still, bake), bake, &bend, 1, .crowd = 2, .aspect = 1, .frame_count = 1};
    assert_true(show_open(&s));
    assert_true(s.members[0].phase != s.members[1].phase);
    s.members[0].phase = s.members[1].phase = 0;
    sinew_pixels alike = *draw_on_each(bed, still, &s, (take){SIDE});
    s.members[1].phase = 0.9f;
    sinew_pixels second_bent = *draw_on_each(bed, still, &s, (take){SIDE});
    s.members[0].phase = 0.9f;
    assert_true(differing_share(alike, second_bent) > 2 * MATCHING_SHARE);
    assert_true(differing_share(second_bent, *draw_on_each(bed, still, &s, (take){SIDE})) >
                2 * MATCHING_SHARE);
    show_close(&s);
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
}

TEST(a_bake_beyond_the_device_is_an_error)
{
    sinew_model *model = make_strip(bed);
    sinew_bake_options options = sinew_bake_defaults();
    options.max_side = 8;
    options.rate = 3000;
    sinew_bake *bake = sinew_bake_create(bed->context, model, &options);
    assert_ok(bed, bake);
    const sinew_model *still = sinew_bake_describe(bake)->model;
    motion bend = {.clip = BEND, .period = 1};
    show s = {hire(bed, still, bake), bake, &bend, 1, .crowd = 1, .aspect = 1, .frame_count = 1};
    assert_true(show_open(&s));
    fault why;
    for (graphics api = FIRST_API; api <= LAST_API; api++) {
        assert_null(try_to_draw(bed, api, still, &s, (take){SIDE}, &why));
        assert_contains(why.text, "and this device takes at most");
    }
    show_close(&s);
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
}

TEST(a_clip_that_travels_stays_on_its_spot)
{
    sinew_model *model = make_strip(bed);
    motion slide = {.clip = SLIDE, .period = 1};
    show s = {hire(bed, model, NULL), NULL, &slide, 1, .aspect = 1, .duration = 1,
              .frame_count = 7};
    assert_true(show_open(&s));
    for (uint32_t frame = 0; frame < s.frame_count; frame++) {
        shot now = show_shot(&s, frame, true);
        const float *row = now.instances->place.m[0];
        assert_near(now.vertices[0], 30.0 * frame / 7 + 0.1, 0.101);
        assert_near(row[0] * now.vertices[0] + row[3], 0, 0.11);
    }
    show_close(&s);
    sinew_model_destroy(model);
}

TEST(a_crowd_has_room_and_shares_its_clips_evenly)
{
    enum { COUNT = 600 };
    member members[COUNT] = {0};
    crowd_arrange(&(crowd_plan){COUNT, 3, 0, 0.4f, 0.5f}, members);
    uint32_t playing[3] = {0};
    for (uint32_t i = 0; i < COUNT; i++) {
        playing[members[i].motion]++;
        assert_near(members[i].spot.y, 0, 0);
        for (uint32_t other = 0; other < i; other++)
            assert_true(hypotf(members[i].spot.x - members[other].spot.x,
                               members[i].spot.z - members[other].spot.z) >= 0.8f);
    }
    assert_true(playing[0] == COUNT / 3 && playing[1] == COUNT / 3);
}

TEST(a_loop_holds_whole_cycles_of_every_clip)
{
    motion motions[] = {{.period = 1}, {.period = 0.66f}};
    show s = {.motions = motions, .motion_count = 2};
    assert_near(show_natural_duration(&s), 1.66, 1e-6);
    s.crowd = 9;
    assert_near(show_natural_duration(&s), 2, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_gpu_plays_a_bake_as_the_cpu_plays_its_source),
        BED_TEST(the_gpu_cross_fades_bones_as_the_cpu_does),
        BED_TEST(each_instance_plays_its_own_moment),
        BED_TEST(a_bake_beyond_the_device_is_an_error),
        BED_TEST(a_clip_that_travels_stays_on_its_spot),
        BED_TEST(a_crowd_has_room_and_shares_its_clips_evenly),
        BED_TEST(a_loop_holds_whole_cycles_of_every_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
