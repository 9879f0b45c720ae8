/* The system layers of the library and the command, on Windows. windows.sh builds and runs it, with
 * the name of a folder to make outside the working one. */
#include "common/peek.h"
#include "common/system.h"
#include "common/words.h"
#include "io/folder.h"
#include "io/path.h"
#include "io/read.h"
#include "io/write.h"

#include <sinew/threads.h>
#include <stdlib.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define FORMAT(...) sinew_arena_format(&arena, __VA_ARGS__)

static sinew_arena arena;
static const char *program, *home;

static void check(bool holds, const char *condition, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s is false; the latest error: %s\n", line, condition,
            sinew_context_error(arena.context));
    exit(1);
}

static const char *at(const char *name)
{
    return FORMAT("%s\\%s", home, name);
}

static bool put(const char *path, const char *text)
{
    return sinew_write_file(arena.context, path,
                            &(sinew_bytes){(const uint8_t *)text, strlen(text)}, 1);
}

static bool is_text(sinew_bytes bytes, const char *text)
{
    return bytes.size == strlen(text) && memcmp(bytes.data, text, bytes.size) == 0;
}

static bool holds(const char *path, const char *text)
{
    sinew_bytes found;
    return sinew_read_file(&arena, path, &found) && is_text(found, text);
}

static bool failed_with(const char *words)
{
    return strstr(sinew_context_error(arena.context), words) != NULL;
}

static bool count_entry(void *count, const char *name)
{
    (void)name;
    ++*(int *)count;
    return true;
}

static int count_entries(const char *folder)
{
    int count = 0;
    CHECK(sinew_os_list(folder, count_entry, &count));
    return count;
}

static bool cancel(void *user, const char *task, float done)
{
    (void)user, (void)task, (void)done;
    return false;
}

static void paths_have_drives_and_backslashes(void)
{
    CHECK(strcmp(sinew_path_folder(&arena, "C:\\art\\a.glb"), "C:\\art") == 0);
    CHECK(strcmp(sinew_path_folder(&arena, "C:\\a.glb"), "C:\\") == 0);
    CHECK(strcmp(sinew_path_join(&arena, sinew_path_folder(&arena, "c:a"), "b"), "c:b") == 0);
    CHECK(strcmp(sinew_path_trim(&arena, "out\\/"), "out") == 0);
    CHECK(strcmp(base_name("C:\\art/maps\\a.png"), "a.png") == 0);
}

static void a_file_is_the_earlier_one_or_whole(void)
{
    const char *path = at("𝄞é.bin");
    CHECK(put(path, "old") && holds(path, "old"));
    arena.context->options.progress = cancel;
    CHECK(!put(path, "new") && holds(path, "old") && count_entries(home) == 1);
    arena.context->options.progress = NULL;

    const os_file draft = sinew_os_create(at(".sinew-0.tmp"));
    CHECK(draft != OS_NO_FILE && put(path, "newer") && count_entries(home) == 2);
    sinew_os_close(draft);
    CHECK(put(path, "new") && holds(path, "new") && count_entries(home) == 1);

    CHECK(!put(at("absent\\a"), "new") && failed_with("cannot write it: No such file"));
    CHECK(put("NUL", "nothing"));
}

/* Wine 8 cannot resolve such a path, so folders and named files are not tried there. */
static void a_path_may_be_longer_than_max_path(void)
{
    const char *path = home;
    while (strlen(path) < 400) {
        path = FORMAT("%s/%060d", path, 0);
        CHECK(sinew_os_make_folder(path));
    }
    path = FORMAT("%s/ü.bin", path);
    char start[4] = "";
    CHECK(may_create(path) && put(path, "old") && put(path, "far") && holds(path, "far"));
    CHECK(read_start(path, start, 3) == 3 && strcmp(start, "far") == 0);
}

static const char *const names[] = {"key", "é", "last"};

static bool stage_set(staged_folder *folder, const char *text)
{
    bool ok = sinew_folder_begin(&arena, at("セット\\"), names[0], folder);
    for (size_t i = 0; ok && i < SINEW_COUNT(names); i++)
        ok = SINEW_PUSH(&arena, &folder->names, names[i]) &&
             put(sinew_path_join(&arena, folder->staging, names[i]), text);
    return ok;
}

static bool replace_set(const char *text)
{
    staged_folder folder;
    const bool ok = stage_set(&folder, text) && sinew_folder_commit(&folder, &folder.names);
    sinew_folder_end(&folder);
    return ok;
}

static bool set_holds(const char *text)
{
    for (size_t i = 0; i < SINEW_COUNT(names); i++)
        if (!holds(at(FORMAT("セット/%s", names[i])), text))
            return false;
    return holds(at("セット/more/notes"), "mine") &&
           count_entries(at("セット")) == SINEW_COUNT(names) + 1;
}

/* For a child: dies with the lock held, when the key has moved out. */
static void die_in_a_swap(void)
{
    staged_folder folder;
    CHECK(stage_set(&folder, "lost") && sinew_os_make_folder(at("セット/" SWAP_DRAFT "/gone")));
    CHECK(sinew_os_rename(at("セット/key"), at("セット/" SWAP_DRAFT "/gone/key")));
    _Exit(0);
}

static void a_set_of_files_is_the_earlier_one_or_whole(void)
{
    CHECK(replace_set("old"));
    CHECK(sinew_os_make_folder(at("セット/more")) && put(at("セット/more/notes"), "mine"));
    CHECK(replace_set("new") && set_holds("new"));

    FILE *in_use = open_to_read(at("セット/last")); /* which nobody can then move */
    CHECK(in_use && !replace_set("newer") && set_holds("new"));
    fclose(in_use);

    staged_folder first;
    CHECK(stage_set(&first, "first") && !replace_set("second") && failed_with("another process"));
    sinew_folder_end(&first);

    bool died = false;
    CHECK(run_quietly((const char *[]){program, home, "die", NULL}, &died) && died);
    CHECK(!set_holds("new"));
    sinew_folder_recover(at("セット"), names[0]);
    CHECK(set_holds("new"));
}

static bool finds(const char *name, const char *root, const char *text)
{
    sinew_bytes found;
    return sinew_read_linked_file(&arena, at("模型\\a.gltf"), name, root, &found) &&
           is_text(found, text);
}

static void an_asset_stays_in_its_folder(void)
{
    CHECK(sinew_os_make_folder(at("模型")) && sinew_os_make_folder(at("模型/maps")) &&
          sinew_os_make_folder(at("模型-next")));
    CHECK(put(at("模型/maps/é.png"), "inside") && put(at("模型-next/b.png"), "outside"));
    CHECK(finds("MAPS\\é.png", NULL, "inside"));

    char *absolute = absolute_path(at("模型-next/b.png"));
    CHECK(absolute && absolute[1] == ':');
    const char *const ways[] = {"..\\模型-next\\b.png", "maps/../../模型-next/b.png", absolute,
                                absolute + 2, FORMAT("%.2s%s", absolute, at("模型-next/b.png"))};
    for (size_t i = 0; i < SINEW_COUNT(ways); i++) {
        CHECK(!finds(ways[i], NULL, "outside") && failed_with("lies outside"));
        CHECK(finds(ways[i], home, "outside") && finds(ways[i], "\\", "outside"));
    }
    CHECK(!finds(FORMAT("\\\\?\\%s", absolute), home, "outside") && failed_with("not found"));
    CHECK(!finds("NUL", NULL, "") && failed_with("not found"));
    free(absolute);
}

enum { THREADS = 4, JOBS = 1000, ROUNDS = 200 };

static void count_job(void *counts, uint32_t index, uint32_t worker)
{
    ((int *)counts)[index] += worker < THREADS;
}

static void the_pool_runs_each_job_once(void)
{
    static int counts[JOBS];
    sinew_pool *pool = sinew_pool_create(arena.context, THREADS);
    CHECK(pool != NULL);
    const sinew_workers workers = sinew_pool_workers(pool);
    CHECK(workers.worker_count == THREADS);
    for (int round = 1; round <= ROUNDS; round++) {
        workers.run(workers.user, count_job, counts, JOBS);
        for (int i = 0; i < JOBS; i++)
            CHECK(counts[i] == round);
    }
    sinew_pool_destroy(pool);
}

static const char awkward[] = "a \"b\" \\\"c\\\\\"\né 骨\\";

static void a_program_gets_its_words_as_they_are(void)
{
    bool same = false;
    CHECK(run_quietly((const char *[]){program, home, awkward, NULL}, &same) && same);
    CHECK(run_quietly((const char *[]){program, home, "other", NULL}, &same) && !same);
    CHECK(!run_quietly((const char *[]){at("absent.exe"), NULL}, &same));

    char *folder = make_temporary_folder();
    CHECK(folder && is_folder(folder));
    remove_path(folder);
    CHECK(!is_folder(folder));
    free(folder);
}

int main(int argc, char **argv)
{
    arena.context = sinew_context_create(NULL);
    CHECK(system_start(&argc, &argv) && argc >= 2);
    program = argv[0];
    home = argv[1];
    if (argc > 2 && strcmp(argv[2], "die") == 0)
        die_in_a_swap();
    if (argc > 2)
        return strcmp(argv[2], awkward) != 0;

    CHECK(sinew_os_make_folder(home));
    paths_have_drives_and_backslashes();
    a_file_is_the_earlier_one_or_whole();
    a_path_may_be_longer_than_max_path();
    a_set_of_files_is_the_earlier_one_or_whole();
    an_asset_stays_in_its_folder();
    the_pool_runs_each_job_once();
    a_program_gets_its_words_as_they_are();
    return 0;
}
