/* Each kind of output is written by the command, with a fault at each of its steps in turn. */
#define _GNU_SOURCE /* NOLINT: the C library reserves this name for us to define */
#include "faults.h"
#include "snapshot.h"
#include "support/mast.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORDS(...) ((const char *[]){SINEW_COMMAND, __VA_ARGS__, NULL})

typedef struct trial {
    test_bed *bed;
    const char *output, *earlier; /* the file that is checked, and what it holds at first */
    const char *const *words;
    bool is_simple;
    int last_steps; /* only so many have a fault; 0 for all */
} trial;

static void save_arm(test_bed *bed)
{
    sinew_scene *scene = arm_scene(bed);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "arm.glb"), NULL));
    sinew_scene_destroy(scene);
}

static void become_command(const trial *t, fault_plan plan, const char *log)
{
    sinew_arena *arena = t->bed->arena;
    const char *sanitizing = getenv("ASAN_OPTIONS");
    setenv("ASAN_OPTIONS",
           sinew_arena_format(arena, "%s:verify_asan_link_order=0", sanitizing ? sanitizing : ""),
           1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("LD_PRELOAD", SINEW_FAULTS, 1);
    setenv(FAULT_VARIABLE,
           sinew_arena_format(arena, "%d %d %d", (int)plan.kind, plan.step, plan.is_simple), 1);
    signal(SIGINT, SIG_DFL);
    if (chdir(t->bed->folder) == 0 && freopen("/dev/null", "w", stdout) &&
        freopen(log, "w", stderr))
        execv(t->words[0], (char *const *)t->words);
    _exit(127);
}

/* Returns the wait status, and leaves standard error in the bed. */
static int run(const trial *t, fault_kind kind, int step)
{
    const char *log = sinew_arena_format(t->bed->arena, "%s.err", t->bed->folder);
    bed_write_text(t->bed, t->output, t->earlier);
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        become_command(t, (fault_plan){kind, step, t->is_simple}, log);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    t->bed->err = (const char *)bed_read(t->bed, log).data;
    remove(log);
    return status;
}

static void check_step(const trial *t, fault_kind kind, int step, const char *before,
                       const char *after)
{
    const int status = run(t, kind, step);
    const char *found = kind == FAULT_KILL ? visible_files(t->bed) : all_entries(t->bed);
    if (kind == FAULT_FULL_DISK) {
        assert_true(WIFEXITED(status) && WEXITSTATUS(status) <= 1);
        assert_string_equal(found, status == 0 ? after : before);
        if (status != 0)
            assert_contains(t->bed->err, "cannot write it: No space left on device\n");
        return;
    }
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), kind == FAULT_KILL ? SIGKILL : SIGINT);
    assert_string_equal(found, strcmp(found, before) == 0 ? before : after);
    bed_write_text(t->bed, t->output, t->earlier);
    assert_string_equal(all_entries(t->bed), before);
}

static void check_every_step(trial t)
{
    assert_int_equal(run(&t, FAULT_KILL, 0), 0);
    assert_contains(t.bed->err, STEPS_LABEL);
    const int steps = (int)strtol(strstr(t.bed->err, STEPS_LABEL) + strlen(STEPS_LABEL), NULL, 10);
    const char *after = all_entries(t.bed);
    bed_write_text(t.bed, t.output, t.earlier);
    const char *before = all_entries(t.bed);
    assert_string_not_equal(before, after);
    assert_true(steps >= 4);
    for (int step = t.last_steps ? steps - t.last_steps + 1 : 1; step <= steps; step++)
        for (int kind = FAULT_FULL_DISK; kind <= FAULT_INTERRUPT; kind++)
            check_step(&t, (fault_kind)kind, step, before, after);
}

TEST(a_model_or_a_pose_is_the_earlier_one_or_whole)
{
    save_arm(bed);
    check_every_step((trial){bed, "a.glb", "old", WORDS("convert", "arm.glb", "-o", "a.glb")});
    check_every_step((trial){bed, "a.gltf", "old", WORDS("convert", "arm.glb", "-o", "a.gltf")});
    check_every_step((trial){bed, "a.sinew", "old", WORDS("convert", "arm.glb", "-o", "a.sinew")});
    check_every_step((trial){bed, "a.obj", "old", WORDS("pose", "arm.glb", "-o", "a.obj")});
    check_every_step((trial){bed, "a.gltf", "old",
                             WORDS("retarget", "arm.glb", "--to", "arm.glb", "-o", "a.gltf")});
}

TEST(so_it_is_without_nameless_files)
{
    save_arm(bed);
    check_every_step(
        (trial){bed, "a.glb", "old", WORDS("pose", "arm.glb", "-o", "a.glb"), .is_simple = true});
}

TEST(a_kill_leaves_no_draft_before_the_last_step)
{
    save_arm(bed);
    const trial t = {bed, "a.glb", "old", WORDS("convert", "arm.glb", "-o", "a.glb")};
    const int nameless = open(bed->folder, O_TMPFILE | O_WRONLY, 0600);
    if (nameless < 0) {
        print_message("this file system has no nameless files\n");
        skip();
    }
    close(nameless);
    bed_write_text(bed, t.output, t.earlier);
    const char *before = all_entries(bed);
    assert_true(WIFSIGNALED(run(&t, FAULT_KILL, 4)));
    assert_string_equal(all_entries(bed), before);
}

TEST(a_graph_is_the_earlier_one_or_whole)
{
    save_arm(bed);
    bed_write_text(bed, "graph.json", "{\"root\": \"bend\"}");
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "--graph", "graph.json", "-o", "a.sinew"),
                     0);
    check_every_step((trial){bed, "a.json", "old", WORDS("convert", "a.sinew", "-o", "a.json")});
}

TEST(a_picture_is_the_earlier_one_or_whole)
{
    save_arm(bed);
    const char *const *words = WORDS("render", "arm.glb", "--size", "16x16", "-o", "a.png");
    if (bed_run_words(bed, words) != 0) {
        print_message("nothing can draw here: %s", bed->err);
        skip();
    }
    check_every_step((trial){bed, "a.png", "old", words, .last_steps = 1});
}

/* The bake's own steps come before these, and test_folder.c has them. */
TEST(a_depfile_is_the_earlier_one_or_whole)
{
    save_arm(bed);
    const char *const *words =
        WORDS("bake", "arm.glb", "--rate", "2", "--depfile", "a.d", "-o", "out");
    assert_int_equal(bed_run_words(bed, words), 0);
    check_every_step((trial){bed, "a.d", "out/bake.json:\n", words, .last_steps = 6});
}

TEST(an_interrupted_bake_is_the_earlier_one_or_whole_and_has_no_draft)
{
    save_arm(bed);
    const trial t = {bed, "notes", "mine", WORDS("bake", "arm.glb", "--rate", "4", "-o", "out")};
    assert_int_equal(run(&t, FAULT_INTERRUPT, 0), 0);
    const char *after = all_entries(bed), *found = NULL;
    sinew_bake_options options = sinew_bake_defaults();
    options.rate = 2;
    sinew_model *model = arm_model(bed);
    for (int step = 1, status = -1; status != 0; step++) {
        sinew_bake_destroy(write_bake(bed, model, &options, "out"));
        const char *before = all_entries(bed);
        status = run(&t, FAULT_INTERRUPT, step);
        assert_true(status == 0 ? step > 20 : WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
        found = all_entries(bed);
        assert_string_equal(found, strcmp(found, before) == 0 ? before : after);
    }
    assert_string_equal(found, after);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(a_model_or_a_pose_is_the_earlier_one_or_whole),
        BED_TEST(so_it_is_without_nameless_files),
        BED_TEST(a_kill_leaves_no_draft_before_the_last_step),
        BED_TEST(a_graph_is_the_earlier_one_or_whole),
        BED_TEST(a_picture_is_the_earlier_one_or_whole),
        BED_TEST(a_depfile_is_the_earlier_one_or_whole),
        BED_TEST(an_interrupted_bake_is_the_earlier_one_or_whole_and_has_no_draft),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
