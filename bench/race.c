#include "race.h"

#include "require.h"
#include "timing/clock.h"

enum { CROWD = 1000, LEAST_ROUNDS = 3, SECONDS_TO_RUN = 6 };

static const struct {
    const char *title, *unit;
    bool plays_clips;
} labels[WORK_STORE_FLOOR] = {
    [WORK_SAMPLE] = {"Sampling", "joint", true},
    [WORK_HIERARCHY] = {"Hierarchy", "joint"},
    [WORK_POSE_HOT] = {"Character, hot", "character", true},
    [WORK_POSE_CROWD] = {"Character, crowd of 1,000", "character", true},
    [WORK_SKIN_POSITIONS_HOT] = {"Skinning positions only, hot", "vertex"},
    [WORK_SKIN_HOT] = {"Skinning, hot", "vertex"},
    [WORK_SKIN_TANGENTS_HOT] = {"Skinning with tangents, hot", "vertex"},
    [WORK_MORPH_HOT] = {"Morphing and skinning, hot", "vertex"},
    [WORK_SKIN_DUAL_HOT] = {"Dual quaternions, hot", "vertex"},
    [WORK_SKIN_CROWD] = {"Skinning, crowd", "vertex"},
    [WORK_SKIN_ALONE] = {"Stand-alone skinning, hot", "vertex"},
    [WORK_SKIN_DUAL_ALONE] = {"Stand-alone dual quaternions, hot", "vertex"},
    [WORK_TANGENTS] = {"Recomputing tangents", "vertex"},
    [WORK_BOUNDS] = {"Bounds", "character"},
};

typedef struct field {
    workbench *benches[MOST_FILES][MOST_SETS];
    size_t file_count, set_count;
} field;

/* The best set's: plain C does not stream, and leaves its vertices in the cache to be evicted. */
static workbench *floor_bench(const field *f)
{
    return f->benches[0][f->set_count - 1];
}

static void run_round(const field *f)
{
    for (workload work = 0; work < WORK_STORE_FLOOR; work++)
        for (size_t file = 0; file < (labels[work].plays_clips ? f->file_count : 1); file++)
            for (size_t set = 0; set < f->set_count; set++)
                workbench_run(f->benches[file][set], work);
    workbench_run(floor_bench(f), WORK_STORE_FLOOR);
}

static void add_row(race *r, workload work, const lineup *file, workbench *const benches[MOST_SETS])
{
    if (workbench_best(benches[0], work) == 0)
        return;
    race_row *row = &r->rows[r->row_count++];
    *row = (race_row){work, .unit = labels[work].unit};
    if (labels[work].plays_clips)
        snprintf(row->title, sizeof row->title, "%s, %s clips", labels[work].title,
                 name_packing(file->sets[0].model));
    else
        snprintf(row->title, sizeof row->title, "%s", labels[work].title);
    for (size_t set = 0; set < r->set_count; set++)
        row->nanoseconds[set] = workbench_best(benches[set], work);
}

static void tally(const field *f, const lineup *files, race *r)
{
    const sinew_model_info *info = sinew_model_describe(files->sets[0].model);
    *r = (race){.set_count = f->set_count,
                .store_floor = workbench_best(floor_bench(f), WORK_STORE_FLOOR)};
    snprintf(r->caption, sizeof r->caption,
             "%u joints and %u vertices on one thread; a character %s", info->counts.joints,
             info->vertex_count,
             info->counts.clips == 0  ? "is at rest"
             : info->vertex_count > 0 ? "blends three clips"
                                      : "plays one clip");
    for (size_t set = 0; set < f->set_count; set++)
        r->set_names[set] = files->sets[set].name;
    for (workload work = 0; work < WORK_STORE_FLOOR; work++)
        for (size_t file = 0; file < f->file_count; file++)
            add_row(r, work, &files[file], f->benches[file]);
}

void race_run(const lineup *files, size_t file_count, race *result)
{
    field f = {.file_count = file_count, .set_count = files->set_count};
    for (size_t file = 0; file < f.file_count; file++) {
        for (size_t i = 0; i < f.set_count; i++) {
            const kernel_set *set = &files[file].sets[i];
            f.benches[file][i] =
                require(workbench_create(set->context, (sinew_workers){0}, set->model, CROWD));
        }
    }
    double start = seconds_now();
    for (int round = 0; round < LEAST_ROUNDS || seconds_now() - start < SECONDS_TO_RUN; round++)
        run_round(&f);
    tally(&f, files, result);
    for (size_t file = 0; file < f.file_count; file++)
        for (size_t i = 0; i < f.set_count; i++)
            workbench_destroy(f.benches[file][i]);
}

void race_print(const race *r)
{
    printf("%s.\nThe best round in nanoseconds, and the speed against plain C\n\n  %-39s %-9s %8s",
           r->caption, "", "for each", r->set_names[0]);
    for (size_t set = 1; set < r->set_count; set++)
        printf(" %14s", r->set_names[set]);
    putchar('\n');
    for (const race_row *row = r->rows; row < r->rows + r->row_count; row++) {
        const double *times = row->nanoseconds;
        int decimals = times[0] < 100 ? 2 : 0;
        printf("  %-39s %-9s %8.*f", row->title, row->unit, decimals, times[0]);
        for (size_t set = 1; set < r->set_count; set++)
            printf(" %8.*f %4.1fx", decimals, times[set], times[0] / times[set]);
        putchar('\n');
    }
    if (r->store_floor > 0)
        printf("\nThe store floor, only streaming that crowd to memory, is %.2f ns a vertex.\n",
               r->store_floor);
}
