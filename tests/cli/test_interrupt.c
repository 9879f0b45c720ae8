#include "support/bed.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static bool has_match(test_bed *bed, const char *pattern)
{
    glob_t found;
    bool any = glob(bed_path(bed, pattern), 0, NULL, &found) == 0;
    globfree(&found);
    return any;
}

/* Runs the command until a file matches `cue`, signals it, and expects it to die of that. */
static void interrupt(test_bed *bed, int number, const char *cue, const char *const *words)
{
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        signal(number, SIG_DFL);
        if (chdir(bed->folder) == 0 && freopen("/dev/null", "w", stderr))
            execvp(words[0], (char *const *)words);
        _exit(127);
    }
    int status = 0;
    while (!has_match(bed, cue)) {
        assert_int_equal(waitpid(child, &status, WNOHANG), 0);
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    }
    kill(child, number);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), number);
}

TEST(an_interrupted_bake_leaves_the_earlier_one_and_no_draft)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    assert_int_equal(bed_run(bed, "bake", SINEW_DEMO, "--rate", "1", "-o", "out"), 0);
    const char *before = (const char *)bed_read(bed, bed_path(bed, "out/bake.json")).data;
    for (size_t i = 0; i < SINEW_COUNT(numbers); i++) {
        interrupt(bed, numbers[i], "out/.sinew-*",
                  (const char *[]){SINEW_COMMAND, "bake", SINEW_DEMO, "--rate", "300", "-o", "out",
                                   NULL});
        assert_false(has_match(bed, "out/.sinew-*") || has_match(bed, ".sinew-*"));
        assert_string_equal((const char *)bed_read(bed, bed_path(bed, "out/bake.json")).data,
                            before);
    }
}

TEST(an_interrupted_export_stops_blender_and_leaves_no_temporary_folder)
{
    bed_write_text(bed, "hero.blend", "BLENDER-v304");
    chmod(bed_write_text(bed, "slow", "#!/bin/sh\nsleep 0.1\n: >started\nexec sleep 30\n"), 0755);
    interrupt(bed, SIGTERM, "started",
              (const char *[]){"env", "SINEW_BLENDER=./slow", "TMPDIR=.", SINEW_COMMAND, "info",
                               "hero.blend", NULL});
    assert_false(has_match(bed, "sinew-*"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(an_interrupted_bake_leaves_the_earlier_one_and_no_draft),
        BED_TEST(an_interrupted_export_stops_blender_and_leaves_no_temporary_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
