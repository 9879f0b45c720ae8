#include "io/folder.h"
#include "io/path.h"
#include "io/write.h"
#include "support/bed.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *const names[] = {"a", "b", "c", "d", "e", "f"};

/* Replaces the set of files with one in which each holds `text`. */
static bool replace_set(test_bed *bed, const char *path, const char *text)
{
    staged_folder folder;
    bool ok = sinew_folder_begin(bed->arena, path, names[0], &folder);
    for (size_t i = 0; ok && i < SINEW_COUNT(names); i++)
        ok = SINEW_PUSH(bed->arena, &folder.names, names[i]) &&
             sinew_write_file(bed->context, sinew_path_join(bed->arena, folder.staging, names[i]),
                              &(sinew_bytes){(const uint8_t *)text, strlen(text)}, 1);
    ok = ok && sinew_folder_commit(&folder, &folder.names);
    sinew_folder_end(&folder);
    return ok;
}

static const char *text_of(test_bed *bed, const char *name)
{
    const char *path = bed_path(bed, sinew_arena_format(bed->arena, "out/%s", name));
    return (const char *)bed_read(bed, path).data;
}

static void assert_set(test_bed *bed, const char *text)
{
    for (size_t i = 0; i < SINEW_COUNT(names); i++)
        assert_string_equal(text_of(bed, names[i]), text);
    assert_string_equal(text_of(bed, "notes"), "mine");
}

static const char *make_set(test_bed *bed)
{
    const char *out = bed_path(bed, "out");
    assert_ok(bed, replace_set(bed, out, "old"));
    bed_write_text(bed, "out/notes", "mine");
    return out;
}

static void assert_no_draft(test_bed *bed)
{
    assert_int_equal(bed_run_words(bed, (const char *[]){"find", ".", "-name", ".sinew*", NULL}),
                     0);
    assert_string_equal(bed->out, "");
}

TEST(a_second_writer_is_refused_and_takes_nothing_from_the_first)
{
    const char *const paths[] = {make_set(bed), bed_path(bed, "fresh")};
    for (size_t i = 0; i < SINEW_COUNT(paths); i++) {
        staged_folder first;
        assert_ok(bed, sinew_folder_begin(bed->arena, paths[i], names[0], &first));
        assert_false(replace_set(bed, paths[i], "second"));
        assert_contains(sinew_context_error(bed->arena->context), "another process is writing it");
        assert_int_equal(access(first.staging, F_OK), 0);
        sinew_folder_end(&first);
    }
    assert_set(bed, "old");
    assert_no_draft(bed);
}

TEST(an_old_file_that_is_a_link_is_replaced_and_not_followed)
{
    const char *out = make_set(bed), *outside = bed_write_text(bed, "outside", "mine");
    assert_int_equal(unlink(bed_path(bed, "out/b")), 0);
    assert_int_equal(symlink("../outside", bed_path(bed, "out/b")), 0);
    assert_ok(bed, replace_set(bed, out, "new"));
    assert_set(bed, "new");
    assert_string_equal((const char *)bed_read(bed, outside).data, "mine");
}

TEST(links_in_a_draft_that_came_with_the_folder_are_not_followed)
{
    static const char *const entries[] = {"new", "old", "gone", "coming", "switch", "lock"};
    const char *out = make_set(bed), *draft = bed_path(bed, "out/" SWAP_DRAFT),
               *outside = bed_path(bed, "outside");
    assert_int_equal(mkdir(outside, 0777), 0);
    bed_write_text(bed, "outside/lock", "mine");
    assert_int_equal(symlink(outside, draft), 0);
    assert_false(replace_set(bed, out, "new"));
    assert_true(bed_exists(bed, "outside/lock"));
    assert_int_equal(unlink(draft), 0);

    for (size_t i = 0; i < SINEW_COUNT(entries); i++) {
        assert_int_equal(mkdir(draft, 0777), 0);
        assert_int_equal(symlink(outside, sinew_path_in(draft, entries[i]).text), 0);
        assert_int_equal(replace_set(bed, out, "new"), strcmp(entries[i], "lock") != 0);
        assert_true(bed_exists(bed, "outside/lock"));
    }
}

TEST(the_folder_keeps_its_mode_its_links_and_its_subfolders)
{
    const char *out = make_set(bed), *link = bed_path(bed, "link");
    struct stat status;
    chmod(out, 0750);
    assert_int_equal(symlink("out", link), 0);
    assert_int_equal(symlink("nowhere", bed_path(bed, "out/dangling")), 0);
    assert_ok(bed, replace_set(bed, link, "new"));
    assert_set(bed, "new");
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(lstat(bed_path(bed, "out/dangling"), &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(out, &status) == 0 && (status.st_mode & 0777) == 0750);

    mkdir(bed_path(bed, "out/more"), 0777);
    bed_write_text(bed, "out/more/notes", "deep");
    assert_ok(bed, replace_set(bed, out, "newer"));
    assert_set(bed, "newer");
    assert_string_equal(text_of(bed, "more/notes"), "deep");
    assert_no_draft(bed);
}

TEST(the_working_folder_stays_under_the_caller)
{
    char before[4096];
    assert_non_null(getcwd(before, sizeof before));
    assert_int_equal(chdir(make_set(bed)), 0);
    bool seen = replace_set(bed, ".", "new") && access(names[0], R_OK) == 0;
    assert_int_equal(chdir(before), 0);
    assert_true(seen);
    assert_set(bed, "new");
    assert_no_draft(bed);
}

TEST(hidden_files_do_not_make_a_folder_someone_elses)
{
    staged_folder folder;
    bed_write_text(bed, ".gitkeep", "\n");
    assert_ok(bed, sinew_folder_begin(bed->arena, bed->folder, names[0], &folder));
    sinew_folder_end(&folder);
    assert_true(folder.exists && !folder.has_files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_second_writer_is_refused_and_takes_nothing_from_the_first),
        BED_TEST(an_old_file_that_is_a_link_is_replaced_and_not_followed),
        BED_TEST(links_in_a_draft_that_came_with_the_folder_are_not_followed),
        BED_TEST(the_folder_keeps_its_mode_its_links_and_its_subfolders),
        BED_TEST(the_working_folder_stays_under_the_caller),
        BED_TEST(hidden_files_do_not_make_a_folder_someone_elses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
