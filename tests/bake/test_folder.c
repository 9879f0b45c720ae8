#include "support/mast.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>

static const char *listing(test_bed *bed, const char *name)
{
    assert_int_equal(
        bed_run_words(bed, (const char *[]){"env", "LC_ALL=C", "ls", "-Am", name, NULL}), 0);
    return bed->out;
}

TEST(an_earlier_bake_is_replaced_and_the_users_files_stay)
{
    sinew_model *model = arm_model(bed);
    sinew_bake_options raw = sinew_bake_defaults();
    raw.format = SINEW_BAKE_RAW;
    sinew_bake_destroy(write_bake(bed, model, NULL, "out/"));
    bed_write_text(bed, "out/notes", "mine");
    sinew_bake_destroy(write_bake(bed, model, &raw, "out"));
    const char *files = "bake.json, mesh.glb, normals.bin, notes, offsets.bin, table.bin\n";
    assert_string_equal(listing(bed, "out"), files);

    bed_write_text(bed, "out/offsets.exr", "mine too");
    assert_null(sinew_bake_write(bed->context, model, bed_path(bed, "out"), NULL));
    assert_error(bed, "it has a \"offsets.exr\" that sinew did not write");
    remove(bed_path(bed, "out/offsets.exr"));
    assert_string_equal(listing(bed, "out"), files);

    remove(bed_path(bed, "out/bake.json"));
    assert_null(sinew_bake_write(bed->context, model, bed_path(bed, "out"), NULL));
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
    for (int raw = 0; raw < 2; raw++) {
        options.format = raw ? SINEW_BAKE_RAW : SINEW_BAKE_EXR;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){8000, usual.rlim_max});
        sinew_bake *bake = sinew_bake_write(bed->context, model, bed_path(bed, "out"), &options);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_null(bake);
        assert_string_equal(
            sinew_context_error(bed->context),
            sinew_arena_format(bed->arena, "%s/out/table.%s: cannot write it: File too large",
                               bed->folder, options.format == SINEW_BAKE_EXR ? "exr" : "bin"));
        assert_string_equal(listing(bed, "out"),
                            "bake.json, mesh.glb, normals.exr, offsets.exr, table.exr\n");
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
        assert_null(sinew_bake_write(bed->context, model, bed_path(bed, "out"), &options));
        assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_MEMORY);
    }
    bed->context->options.progress = cancel_while_measuring;
    assert_null(sinew_bake_write(bed->context, model, bed_path(bed, "out"), &options));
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
    options.mode = SINEW_BAKE_VERTEX;
    options.rate = 240; /* 133 kB a frame, for 7.67 seconds */
    assert_null(sinew_bake_create(bed->context, model, &options));
    assert_no_warning(bed);
    options.rate = 260;
    assert_null(sinew_bake_create(bed->context, model, &options));
    assert_warned(bed, "MB of GPU memory; choose fewer clips with `clips`");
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
    assert_null(sinew_bake_load(bed->context, bed_path(bed, "out"), NULL));
    assert_error(bed, why);
    bed_write(bed, name, whole.data, whole.size);
}

TEST(a_damaged_bake_is_refused_with_the_reason)
{
    static const char *const edits[][3] = {
        {"\"version\": 1", "\"version\": 2", "out: bake.json: it is of version 2"},
        {"\"width\": 9", "\"width\": 10", "offsets.exr: it does not have the stated width"},
        {"\"half\"", "\"float\"", "the table: it is for textures of another texel"},
        {"\"half\"", "\"split\"", "textures: its format cannot hold its texel"},
        {"\"sockets\": []", "\"sockets\": [\"hand\"]", "are of different bakes"},
        {"\"frames_per_page\": 74", "\"frames_per_page\": 9", "\"motion\" does not list 9 files"},
        {"\"loops\": false", "\"loops\": true", "clip 0: \"loops\" is not as in the table"},
        {"\"period\": 0.5", "\"period\": 0.6", "clip 1: \"period\" is not as in the table"},
        {"1.0,\n      0.0", "1.0,\n      1.0", "does more than swap, mirror and scale"},
        {"\"files\": []", "\"files\": [\"/etc/x\"]", "is not a plain name"},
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
        BED_TEST(an_earlier_bake_is_replaced_and_the_users_files_stay),
        BED_TEST(a_bake_that_runs_out_of_room_names_its_file_and_the_cause),
        BED_TEST(a_cancelled_or_starved_bake_leaves_nothing),
        BED_TEST(a_large_bake_warns_and_an_absurd_one_is_refused),
        BED_TEST(a_damaged_bake_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
