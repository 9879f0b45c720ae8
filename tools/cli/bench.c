/* sinew bench */
#include "print.h"
#include "subjects.h"
#include "timing/clock.h"
#include "timing/workloads.h"

#define SECONDS_TO_RUN 1.5

/* In nanoseconds; 0 where there are no vertices. */
typedef struct timings {
    double pose_per_character;
    double skin_per_vertex, hot_skin_per_vertex, store_floor_per_vertex;
    uint32_t skinned_characters;
} timings;

static bool time_workloads(app *a, const subject *s, uint32_t crowd, timings *t)
{
    workbench *w = workbench_create(a->context, a->workers, s->model, crowd);
    if (!w)
        return false;
    double start = seconds_now();
    for (int round = 0; round < 3 || seconds_now() - start < SECONDS_TO_RUN; round++) {
        workbench_run(w, WORK_POSE_CROWD);
        workbench_run(w, WORK_STORE_FLOOR);
        workbench_run(w, WORK_SKIN_CROWD);
        workbench_run(w, WORK_SKIN_HOT);
    }
    *t = (timings){workbench_best(w, WORK_POSE_CROWD), workbench_best(w, WORK_SKIN_CROWD),
                   workbench_best(w, WORK_SKIN_HOT), workbench_best(w, WORK_STORE_FLOOR),
                   workbench_skinned_characters(w)};
    workbench_destroy(w);
    return true;
}

static const char *kernel_name(const app *a)
{
    static const char *const names[] = {
        [SINEW_SIMD_NONE] = "scalar", [SINEW_SIMD_AVX2] = "avx2", [SINEW_SIMD_AVX512] = "avx512",
        [SINEW_SIMD_SSE2] = "sse2",   [SINEW_SIMD_NEON] = "neon", [SINEW_SIMD_WASM] = "wasm"};
    return names[sinew_context_simd(a->context)];
}

static void print_report(const app *a, const subject *s, uint32_t crowd, const timings *t)
{
    print_text(stdout, s->path);
    printf(": %s, %s, %s; %s kernels on %s\n\n",
           format_count(s->info->counts.joints, "joint", "joints").text,
           format_count(s->info->vertex_count, "vertex", "vertices").text,
           format_count(s->clip_count, "clip", "clips").text, kernel_name(a),
           format_count(a->workers.worker_count, "thread", "threads").text);
    bool has_mesh = s->info->vertex_count > 0;
    printf("  Posing         %8.0f ns a character  (", t->pose_per_character);
    if (s->clip_count > 0)
        printf(has_mesh ? "three %s clips blended, " : "one %s clip, ", name_packing(s->model));
    printf("hierarchy%s)\n", has_mesh ? " and palette" : "");
    if (has_mesh) {
        printf("  Skinning       %8.2f ns a vertex     (positions and normals of %u characters)\n",
               t->skin_per_vertex, t->skinned_characters);
        printf("  Store floor    %8.2f ns a vertex     (only writing them; skinning takes %.2fx "
               "this)\n",
               t->store_floor_per_vertex, t->skin_per_vertex / t->store_floor_per_vertex);
        printf("  Skinning, hot  %8.2f ns a vertex     (into one buffer)\n",
               t->hot_skin_per_vertex);
    }
    printf("\nA crowd of %u takes %.2f ms a frame to pose", crowd,
           1e-6 * crowd * t->pose_per_character);
    if (has_mesh)
        printf(", and %.2f ms to skin on the CPU",
               1e-6 * crowd * s->info->vertex_count * t->skin_per_vertex);
    printf(".\n");
}

static json_t *describe_report(const app *a, const subject *s, uint32_t crowd, const timings *t)
{
    /* clang-format off */
    return json_pack("{so sI sI sI sI sI sI ss ss sf sf sf sf sO}",
        "file", json_text(s->path),
        "joints", (json_int_t)s->info->counts.joints,
        "vertices", (json_int_t)s->info->vertex_count,
        "clips", (json_int_t)s->clip_count,
        "crowd", (json_int_t)crowd,
        "skinned_characters", (json_int_t)t->skinned_characters,
        "threads", (json_int_t)a->workers.worker_count,
        "kernels", kernel_name(a),
        "packing", name_packing(s->model),
        "pose_ns_per_character", t->pose_per_character,
        "skin_ns_per_vertex", t->skin_per_vertex,
        "skin_hot_ns_per_vertex", t->hot_skin_per_vertex,
        "store_floor_ns_per_vertex", t->store_floor_per_vertex,
        "warnings", a->warnings);
    /* clang-format on */
}

static int bench(app *a, const subject *s, uint32_t crowd, bool as_json)
{
    timings t;
    if (!time_workloads(a, s, crowd, &t))
        return app_out_of_memory(a);
    if (as_json)
        return print_json(describe_report(a, s, crowd, &t)) ? EXIT_OK : app_out_of_memory(a);
    print_report(a, s, crowd, &t);
    return EXIT_OK;
}

/* Whether it is a file, and does not start as a .sinew file does. */
static bool is_source_file(const char *path)
{
    char start[8] = "";
    return read_start(path, start, strlen("\x89SINEW")) > 0 && strcmp(start, "\x89SINEW") != 0;
}

static bool open_packed(app *a, const char *path, sinew_packing packing, subject *s)
{
    *s = (subject){.path = path};
    sinew_scene *scene = app_load_scene(a, path);
    if (!scene)
        return false;
    sinew_pack_options options = sinew_pack_defaults();
    options.packing = packing;
    sinew_model *model = sinew_scene_pack(a->context, scene, &options);
    sinew_scene_destroy(scene);
    if (!model) {
        app_blame(a, path);
        return false;
    }
    app_progress(a, "", 1);
    return subject_replace(a, s, model, NULL);
}

int command_bench(app *a)
{
    static const sinew_simd kernels[] = {SINEW_SIMD_BEST, SINEW_SIMD_NONE, SINEW_SIMD_AVX2};
    a->kernels = kernels;
    uint32_t crowd = 1000;
    static const sinew_packing packings[] = {SINEW_PACK_FAST, SINEW_PACK_SMALL, SINEW_PACK_NONE};
    int pack = 0;
    bool as_json = false;
    const flag flags[] = {
        {"--crowd", "N", "characters to pose (default: 1000)", .count = &crowd, .least = 1,
         .most = 1e6},
        {"--pack", "fast|small|none",
         "how to pack the clips, unless it is a .sinew (default: fast)", .choice = &pack},
        {"--backend", "simd|scalar|avx2",
         "the best vector kernels, plain C, or AVX2's (default: simd)", .choice = &a->backend},
        {"--json", NULL, "print JSON", .on = &as_json},
        {0},
    };
    a->threads = 1;
    int status = app_start(a, &(usage){"bench", "FILE", 1, 1,
                                       "Times posing and skinning this character on this machine, "
                                       "beside the memory's own limit.",
                                       "sinew bench hero.glb --crowd 5000 --threads 4", flags});
    if (status != CARRY_ON)
        return status;
    subject s;
    const char *path = a->files.items[0];
    bool opened = is_source_file(path) ? open_packed(a, path, packings[pack], &s)
                                       : subject_open_model(a, path, &s);
    status = opened ? bench(a, &s, crowd, as_json) : EXIT_FAILED;
    subject_close(&s);
    return status;
}
