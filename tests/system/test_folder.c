/* A bake is written with a fault at each of its steps in turn. */
#include "faults.h"
#include "snapshot.h"
#include "support/mast.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct trial {
    test_bed *bed;
    sinew_model *model;
    bool has_earlier_bake, is_simple;
    const char *from, *output; /* the working folder, and the bake's folder from there */
    const char *before, *after;
    int steps;
} trial;

/* The two bakes share some names, and each has some of its own. */
static sinew_bake_options options_for(bool is_earlier)
{
    static const uint32_t first_clip = 0;
    sinew_bake_options options = sinew_bake_defaults();
    options.rate = is_earlier ? 2 : 4;
    options.format = SINEW_BAKE_RAW;
    options.clips = &first_clip;
    options.clip_count = 1;
    options.mode = is_earlier ? SINEW_BAKE_VERTEX : SINEW_BAKE_BONE;
    return options;
}

static void set_up(const trial *t)
{
    plant_fault((fault_plan){0});
    empty_bed(t->bed);
    if (!t->has_earlier_bake)
        return;
    const sinew_bake_options options = options_for(true);
    sinew_bake_destroy(write_bake(t->bed, t->model, &options, "out"));
    assert_int_equal(mkdir(bed_path(t->bed, "out/more"), 0777), 0);
    bed_write_text(t->bed, "out/notes", "mine");
    bed_write_text(t->bed, "out/more/notes", "deep");
}

static bool bake(const trial *t, const char *output, fault_kind kind, int step)
{
    const sinew_bake_options options = options_for(false);
    plant_fault((fault_plan){kind, step, t->is_simple});
    sinew_bake *written = sinew_bake_write(t->bed->context, t->model, output, &options);
    sinew_bake_destroy(written);
    return written != NULL;
}

/* Returns whether the bake said that it had succeeded. */
static bool bake_in_child(const trial *t, fault_kind kind, int step)
{
    const pid_t child = fork();
    if (child == 0) {
        const bool ok = chdir(bed_path(t->bed, t->from)) == 0 && bake(t, t->output, kind, step);
        _exit(ok ? 0 : strstr(sinew_context_error(t->bed->context), "No space left") ? 1 : 2);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (kind == FAULT_KILL)
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    else
        assert_true(WIFEXITED(status) && WEXITSTATUS(status) <= 1);
    return status == 0;
}

static void check_step(const trial *t, fault_kind kind, int step)
{
    test_bed *bed = t->bed;
    const char *out = bed_path(bed, "out");
    set_up(t);
    const bool succeeded = bake_in_child(t, kind, step);
    if (t->is_simple && t->has_earlier_bake && kind == FAULT_KILL) {
        sinew_bake *loaded = sinew_bake_load(bed->context, out, NULL);
        assert_ok(bed, loaded);
        sinew_bake_destroy(loaded);
    }
    const char *found = visible_files(bed);
    const bool is_new = kind == FAULT_KILL ? strcmp(found, t->before) != 0 : succeeded;
    assert_string_equal(found, is_new ? t->after : t->before);
    if (kind == FAULT_FULL_DISK && !succeeded)
        assert_string_equal(all_entries(bed), t->before);

    assert_ok(bed, bake(t, out, kind, 0));
    assert_string_equal(all_entries(bed), t->after);
}

static void check_every_step(trial t)
{
    t.model = arm_model(t.bed);
    set_up(&t);
    t.before = all_entries(t.bed);
    assert_ok(t.bed, bake(&t, bed_path(t.bed, "out"), FAULT_KILL, 0));
    t.steps = steps_taken();
    t.after = all_entries(t.bed);
    assert_string_equal(visible_files(t.bed), t.after);
    assert_string_not_equal(t.before, t.after);
    assert_true(t.steps > 20);
    for (int step = 1; step <= t.steps; step++) {
        check_step(&t, FAULT_KILL, step);
        check_step(&t, FAULT_FULL_DISK, step);
    }
    sinew_model_destroy(t.model);
}

TEST(a_new_folder_appears_whole_or_not_at_all)
{
    check_every_step((trial){bed, .from = ".", .output = "out"});
}

TEST(any_program_finds_one_whole_bake_even_in_the_working_folder)
{
    check_every_step((trial){bed, .has_earlier_bake = true, .from = "out", .output = "."});
}

TEST(without_links_one_whole_bake_still_loads)
{
    check_every_step(
        (trial){bed, .has_earlier_bake = true, .is_simple = true, .from = ".", .output = "out"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_new_folder_appears_whole_or_not_at_all),
        BED_TEST(any_program_finds_one_whole_bake_even_in_the_working_folder),
        BED_TEST(without_links_one_whole_bake_still_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
