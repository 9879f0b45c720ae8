#include "io/read.h"
#include "io/write.h"
#include "support/bed.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* What the asset in "model/" gets for a name, or NULL. */
static const char *linked(test_bed *bed, const char *name, const char *root)
{
    sinew_bytes contents;
    if (!sinew_read_linked_file(bed->arena, bed_path(bed, "model/a.gltf"), name, root, &contents))
        return NULL;
    return sinew_arena_text(bed->arena, (const char *)contents.data, contents.size);
}

TEST(named_files_are_found_by_path_then_by_base_name)
{
    mkdir(bed_path(bed, "model"), 0777);
    mkdir(bed_path(bed, "model/maps"), 0777);
    bed_write_text(bed, "model/maps/skin.png", "deep");
    bed_write_text(bed, "model/skin.png", "beside");
    assert_string_equal(linked(bed, "maps/skin.png", NULL), "deep");
    assert_string_equal(linked(bed, "maps\\skin.png", NULL), "deep");
    assert_string_equal(linked(bed, "C:\\art\\SKIN.PNG", NULL), "beside");
    assert_null(linked(bed, "maps", NULL));
    assert_contains(sinew_context_error(bed->arena->context), "\"maps\" was not found");
}

TEST(an_asset_cannot_reach_outside_unless_a_root_allows_it)
{
    mkdir(bed_path(bed, "model"), 0777);
    mkdir(bed_path(bed, "model-next"), 0777);
    const char *outside = bed_write_text(bed, "model-next/data.bin", "outside");
    assert_int_equal(symlink(outside, bed_path(bed, "model/link.bin")), 0);
    const char *const names[] = {"../model-next/data.bin", outside, "link.bin"};
    for (size_t i = 0; i < SINEW_COUNT(names); i++) {
        assert_null(linked(bed, names[i], NULL));
        assert_contains(sinew_context_error(bed->arena->context), "`root`");
        assert_string_equal(linked(bed, names[i], bed->folder), "outside");
    }
}

static bool open_from_table(void *user, const char *path, sinew_bytes *contents)
{
    *contents = (sinew_bytes){(const uint8_t *)"packed", 6};
    *(int *)user += strcmp(path, "pack/data.bin") == 0;
    return strcmp(path, "pack/data.bin") == 0;
}

static void close_in_table(void *user, sinew_bytes contents)
{
    *(int *)user += (int)contents.size;
}

TEST(callbacks_stand_in_for_the_file_system)
{
    int tally = 0;
    sinew_bytes contents;
    bed->arena->context->options.files = (sinew_files){open_from_table, close_in_table, &tally};
    assert_true(sinew_read_linked_file(bed->arena, "pack/a.gltf", "old/data.bin", NULL, &contents));
    assert_memory_equal(contents.data, "packed", 6);
    assert_int_equal(tally, 1 + 6);
    assert_false(sinew_read_file(bed->arena, SINEW_DEMO, &contents));
}

TEST(a_write_that_runs_out_of_room_leaves_the_old_file_and_nothing_else)
{
    static const uint8_t large[5000];
    const char *path = bed_write_text(bed, "out.bin", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    bool written = sinew_write_file(bed->context, path, &(sinew_bytes){large, sizeof large}, 1);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_false(written);
    assert_error(bed, "out.bin: cannot write it: ");
    assert_string_equal((const char *)bed_read(bed, path).data, "old");
    assert_int_equal(bed_run_words(bed, (const char *[]){"ls", "-A", NULL}), 0);
    assert_string_equal(bed->out, "out.bin\n");
}

static bool cancel(void *user, const char *task, float done)
{
    (void)user, (void)task, (void)done;
    return false;
}

TEST(a_cancelled_write_leaves_the_old_file_and_nothing_else)
{
    const char *path = bed_write_text(bed, "out.bin", "old");
    bed->context->options.progress = cancel;
    assert_false(
        sinew_write_file(bed->context, path, &(sinew_bytes){(const uint8_t *)"new", 3}, 1));
    assert_string_equal((const char *)bed_read(bed, path).data, "old");
    assert_int_equal(bed_run_words(bed, (const char *[]){"ls", "-A", NULL}), 0);
    assert_string_equal(bed->out, "out.bin\n");
}

TEST(writing_through_a_link_keeps_the_link_and_the_mode)
{
    struct stat status;
    const char *real = bed_write_text(bed, "real", "old");
    chmod(real, 0640);
    assert_int_equal(symlink(real, bed_path(bed, "link")), 0);
    bed_write_text(bed, "link", "new");
    assert_string_equal((const char *)bed_read(bed, real).data, "new");
    stat(real, &status);
    assert_int_equal(status.st_mode & 0777, 0640);
}

TEST(saved_bytes_replace_a_file)
{
    const sinew_bytes bytes = {(const uint8_t *)"a\0b", 3};
    const char *path = bed_write_text(bed, "file", "something longer");
    assert_ok(bed, sinew_bytes_save(bed->context, bytes, path));
    assert_int_equal(bed_read(bed, path).size, bytes.size);
    assert_memory_equal(bed_read(bed, path).data, bytes.data, bytes.size);
    assert_false(sinew_bytes_save(bed->context, bytes, bed_path(bed, "file/below")));
    assert_error(bed, "file/below: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(named_files_are_found_by_path_then_by_base_name),
        BED_TEST(an_asset_cannot_reach_outside_unless_a_root_allows_it),
        BED_TEST(callbacks_stand_in_for_the_file_system),
        BED_TEST(a_write_that_runs_out_of_room_leaves_the_old_file_and_nothing_else),
        BED_TEST(a_cancelled_write_leaves_the_old_file_and_nothing_else),
        BED_TEST(writing_through_a_link_keeps_the_link_and_the_mode),
        BED_TEST(saved_bytes_replace_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
