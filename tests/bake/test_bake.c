#include "base/half.h"
#include "io/bytes.h"
#include "support/arm.h"

#include <jansson.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static sinew_bake *write_bake(test_bed *bed, const sinew_model *model,
                              const sinew_bake_options *options, const char *name)
{
    sinew_bake *bake = sinew_bake_write(bed->context, model, options, bed_path(bed, name));
    assert_ok(bed, bake);
    return bake;
}

static const char *listing(test_bed *bed, const char *name)
{
    assert_int_equal(
        bed_run_words(bed, (const char *[]){"env", "LC_ALL=C", "ls", "-Am", name, NULL}), 0);
    return bed->out;
}

/* The frames that a clip with keys at these times gets by default. */
static uint32_t count_frames(test_bed *bed, const float *times, uint32_t count)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_track track = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, count, times, times);
    uint32_t clip = add_named_clip(bed, scene, "", &track, 1);
    sinew_model *model = finish_scene(bed, scene);
    sinew_bake *bake = sinew_bake_create(bed->context, model, NULL);
    uint32_t frames = sinew_bake_clip(bake, clip)->frame_count;
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
    return frames;
}

TEST(the_default_rate_is_the_least_multiple_of_the_key_rate_from_48)
{
    static const uint32_t rates[][2] = {{24, 48}, {25, 50}, {30, 60},  {10, 50},
                                        {48, 48}, {60, 60}, {120, 120}};
    float times[121];
    for (size_t i = 0; i < SINEW_COUNT(rates); i++) {
        for (uint32_t key = 0; key <= rates[i][0]; key++)
            times[key] = (float)key / (float)rates[i][0];
        assert_int_equal(count_frames(bed, times, rates[i][0] + 1), rates[i][1] + 1);
    }
    assert_int_equal(count_frames(bed, (const float[]){0.033f, 0.233f, 0.567f, 2}, 4),
                     121); /* 30 Hz, thinned and rounded */
    assert_int_equal(count_frames(bed, (const float[]){0}, 1), 1);
}

static double number(const json_t *json, const char *key)
{
    return json_number_value(json_object_get(json, key));
}

/* A decoder written from docs/bake-format.md alone, for raw half textures. */
static sinew_vec3 decode(test_bed *bed, const json_t *manifest, const char *texture, uint32_t frame,
                         sinew_vec2 address)
{
    const json_t *layout = json_object_get(manifest, "textures");
    uint32_t per_page = (uint32_t)number(layout, "frames_per_page");
    const char *name =
        json_string_value(json_array_get(json_object_get(layout, texture), frame / per_page));
    sinew_bytes page = bed_read(bed, bed_path(bed, sinew_arena_format(bed->arena, "out/%s", name)));
    size_t row = frame % per_page * (size_t)number(layout, "rows_per_frame") + (size_t)address.y;
    const uint8_t *texel =
        page.data + 8 * (row * (size_t)number(layout, "width") + (size_t)address.x);
    assert_true(texel + 8 <= page.data + page.size);
    return (sinew_vec3){half_to_float(load_u16(texel)), half_to_float(load_u16(texel + 2)),
                        half_to_float(load_u16(texel + 4))};
}

TEST(the_files_decode_as_documented_over_wrapped_rows_and_pages)
{
    sinew_model *model = arm_model(bed);
    sinew_bake_options options = sinew_bake_defaults();
    options.format = SINEW_BAKE_RAW;
    options.max_side = 7;
    options.rate = 4;
    sinew_bake_destroy(write_bake(bed, model, &options, "out"));
    json_t *manifest = json_load_file(bed_path(bed, "out/bake.json"), 0, NULL);
    sinew_scene *scene = sinew_scene_load(bed->context, bed_path(bed, "out/mesh.glb"), NULL);
    assert_ok(bed, scene);
    assert_near(number(json_object_get(manifest, "textures"), "rows_per_frame"), 3, 0);
    assert_near(number(json_object_get(manifest, "mesh"), "address_uv_set"), 1, 0);

    const json_t *bend = json_array_get(json_object_get(manifest, "clips"), 0),
                 *scale = json_object_get(bend, "scale");
    const sinew_geometry *sleeve = sinew_scene_mesh(scene, 0), *prop = sinew_scene_mesh(scene, 1);
    sinew_vec3 factor = {(float)json_number_value(json_array_get(scale, 0)),
                         (float)json_number_value(json_array_get(scale, 1)), 1};
    assert_near(number(bend, "frames"), 5, 0);
    for (uint32_t frame = 0; frame < 5; frame++) {
        double angle = frame * SINEW_PI / 8;
        sinew_vec3 offset =
            vec3_mul(decode(bed, manifest, "offsets", frame, prop->uvs[1][1]), factor);
        assert_vec3_near(vec3_add(prop->positions[1], offset), 1 + 2 * cos(angle), 2 * sin(angle),
                         0, 1e-3);
        assert_vec3_near(decode(bed, manifest, "normals", frame, prop->uvs[1][1]), 0, 0, 1, 0);
        assert_vec3_near(decode(bed, manifest, "offsets", frame, sleeve->uvs[1][1]), 0, 0, 0, 0);
    }
    assert_near(sleeve->uvs[0][3].x, 0.5, 0);
    json_decref(manifest);
    sinew_scene_destroy(scene);
    sinew_model_destroy(model);
}

TEST(the_stated_error_is_that_of_a_chord_and_of_rounding)
{
    sinew_model *model = arm_model(bed);
    sinew_bake_options options = sinew_bake_defaults();
    options.rate = 2;
    for (int form = 0; form < 4; form++) {
        options.format = form % 2 ? SINEW_BAKE_RAW : SINEW_BAKE_EXR;
        options.texel = form / 2 ? SINEW_TEXEL_FLOAT : SINEW_TEXEL_HALF;
        sinew_bake_destroy(write_bake(bed, model, &options, "out"));
        sinew_bake *bake = sinew_bake_load(bed->context, bed_path(bed, "out"));
        assert_ok(bed, bake);
        /* The prop's tip, 2 from the elbow, cuts across arcs of 45 degrees. */
        const sinew_bake_error *error = sinew_bake_clip_error(bake, 0);
        double rounding = form / 2 ? 1e-6 : 2 * sqrt(2) / 4096;
        assert_near(error->on_frames, 0, rounding);
        assert_true(form / 2 || error->on_frames > 1e-5);
        assert_near(error->between_frames, 2 * (1 - cos(SINEW_PI / 8)), rounding);
        assert_vec3_near(sinew_bake_clip(bake, 0)->bounds.max, 3, 2, 0, 2e-3);
        assert_vec3_near(sinew_bake_clip(bake, 1)->offset_bounds.max, 0, 0, 1, 0);
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

TEST(a_jump_between_frames_shows_in_the_error)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_track track =
        keyed_track(SINEW_CHANNEL, 0, SINEW_STEP, 2, (const float[]){0, 1}, (const float[]){0, 1});
    uint32_t clip = add_named_clip(bed, scene, "", &track, 1);
    sinew_model *model = finish_scene(bed, scene);
    sinew_bake *bake = write_bake(bed, model, NULL, "out");
    assert_near(sinew_bake_clip_error(bake, clip)->between_frames, 1, 1e-3);
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
}

TEST(an_earlier_bake_is_replaced_and_the_users_files_stay)
{
    sinew_model *model = arm_model(bed);
    sinew_bake_options raw = sinew_bake_defaults();
    raw.format = SINEW_BAKE_RAW;
    sinew_bake_destroy(write_bake(bed, model, NULL, "out/"));
    bed_write_text(bed, "out/notes", "mine");
    sinew_bake_destroy(write_bake(bed, model, &raw, "out"));
    const char *files = "bake.json, mesh.glb, normals.bin, notes, offsets.bin\n";
    assert_string_equal(listing(bed, "out"), files);

    bed_write_text(bed, "out/offsets.exr", "mine too");
    assert_null(sinew_bake_write(bed->context, model, NULL, bed_path(bed, "out")));
    assert_error(bed, "it has a \"offsets.exr\" that sinew did not write");
    remove(bed_path(bed, "out/offsets.exr"));
    assert_string_equal(listing(bed, "out"), files);

    remove(bed_path(bed, "out/bake.json"));
    assert_null(sinew_bake_write(bed->context, model, NULL, bed_path(bed, "out")));
    assert_error(bed, "it is left alone");
    sinew_model_destroy(model);
}

TEST(a_bake_that_runs_out_of_room_names_its_file_and_the_cause)
{
    sinew_model *model = arm_model(bed);
    sinew_bake_options options = sinew_bake_defaults();
    sinew_bake_destroy(write_bake(bed, model, &options, "out"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    options.rate = 2000;
    for (options.format = SINEW_BAKE_EXR; options.format <= SINEW_BAKE_RAW; options.format++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){8000, usual.rlim_max});
        sinew_bake *bake = sinew_bake_write(bed->context, model, &options, bed_path(bed, "out"));
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_null(bake);
        assert_string_equal(
            sinew_context_error(bed->context),
            sinew_arena_format(bed->arena, "%s/out/offsets.%s: cannot write it: File too large",
                               bed->folder, options.format == SINEW_BAKE_EXR ? "exr" : "bin"));
        assert_string_equal(listing(bed, "out"), "bake.json, mesh.glb, normals.exr, offsets.exr\n");
    }
    sinew_model_destroy(model);
}

static bool cancel_while_measuring(void *user, const char *task, float done)
{
    (void)user, (void)done;
    return strcmp(task, "measuring") != 0;
}

TEST(a_cancelled_or_starved_bake_leaves_nothing)
{
    sinew_model *model = arm_model(bed);
    sinew_bake_options options = sinew_bake_defaults();
    options.rate = 2;
    long first = bed->allocations;
    sinew_bake_destroy(write_bake(bed, model, &options, "whole"));
    for (long i = 1, count = bed->allocations - first; i <= count; i++) {
        bed->failing_allocation = bed->allocations + i;
        assert_null(sinew_bake_write(bed->context, model, &options, bed_path(bed, "out")));
        assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_MEMORY);
    }
    bed->context->options.progress = cancel_while_measuring;
    assert_null(sinew_bake_write(bed->context, model, &options, bed_path(bed, "out")));
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_CANCELLED);
    assert_string_equal(listing(bed, "."), "whole\n");
    sinew_model_destroy(model);
}

static bool cancel_at_once(void *user, const char *task, float done)
{
    (void)user, (void)task, (void)done;
    return false;
}

TEST(a_large_bake_warns_and_an_absurd_one_is_refused)
{
    sinew_model *model = bed_load(bed, SINEW_DEMO);
    sinew_bake_options options = sinew_bake_defaults();
    bed->context->options.progress = cancel_at_once;
    options.rate = 340; /* 96 kB a frame, for 7.67 seconds */
    assert_null(sinew_bake_create(bed->context, model, &options));
    assert_no_warning(bed);
    options.rate = 360;
    assert_null(sinew_bake_create(bed->context, model, &options));
    assert_warned(bed, "MB of GPU memory; choose fewer clips with --clip");
    options.rate = 1e5f;
    assert_null(sinew_bake_create(bed->context, model, &options));
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_LIMIT);
    sinew_model_destroy(model);
}

static void assert_load_fails(test_bed *bed, const char *file, sinew_bytes contents,
                              const char *why)
{
    const char *name = sinew_arena_format(bed->arena, "out/%s", file);
    sinew_bytes whole = bed_read(bed, bed_path(bed, name));
    bed_write(bed, name, contents.data ? contents.data : whole.data,
              contents.data ? contents.size : whole.size / 2);
    assert_null(sinew_bake_load(bed->context, bed_path(bed, "out")));
    assert_error(bed, why);
    bed_write(bed, name, whole.data, whole.size);
}

TEST(a_damaged_bake_is_refused_with_the_reason)
{
    static const char *const edits[][3] = {
        {"\"version\": 1", "\"version\": 2", "out: bake.json: it is of version 2"},
        {"\"width\": 16", "\"width\": 3", "mesh.glb: mesh \"sleeve\": the address of vertex"},
        {"\"width\": 16", "\"width\": 17", "offsets.exr: it does not have the stated width"},
        {"\"first_frame\": 49", "\"first_frame\": 50", "clip 1: its frames are not among"},
        {"\"mesh.glb\"", "\"../mesh.glb\"", "is not a plain name"},
        {"\"address_uv_set\": 1", "\"address_uv_set\": 2", "has no UV set 2"},
    };
    sinew_model *model = arm_model(bed);
    sinew_bake_destroy(write_bake(bed, model, NULL, "out"));
    const char *text = (const char *)bed_read(bed, bed_path(bed, "out/bake.json")).data;
    for (size_t i = 0; i < SINEW_COUNT(edits); i++) {
        const char *at = strstr(text, edits[i][0]);
        assert_non_null(at);
        const char *edited = sinew_arena_format(bed->arena, "%.*s%s%s", (int)(at - text), text,
                                                edits[i][1], at + strlen(edits[i][0]));
        assert_load_fails(bed, "bake.json", (sinew_bytes){(const uint8_t *)edited, strlen(edited)},
                          edits[i][2]);
    }
    assert_load_fails(bed, "offsets.exr", (sinew_bytes){0}, "out: offsets.exr: ");
    assert_load_fails(bed, "mesh.glb", (sinew_bytes){0}, "out: mesh.glb: the file is cut short");
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_default_rate_is_the_least_multiple_of_the_key_rate_from_48),
        BED_TEST(the_files_decode_as_documented_over_wrapped_rows_and_pages),
        BED_TEST(the_stated_error_is_that_of_a_chord_and_of_rounding),
        BED_TEST(a_jump_between_frames_shows_in_the_error),
        BED_TEST(an_earlier_bake_is_replaced_and_the_users_files_stay),
        BED_TEST(a_bake_that_runs_out_of_room_names_its_file_and_the_cause),
        BED_TEST(a_cancelled_or_starved_bake_leaves_nothing),
        BED_TEST(a_large_bake_warns_and_an_absurd_one_is_refused),
        BED_TEST(a_damaged_bake_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
