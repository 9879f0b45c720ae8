/* sinew bench */
#include "print.h"
#include "workloads.h"

static const char *kernel_name(const app *a)
{
    static const char *const names[] = {[SINEW_SIMD_NONE] = "scalar",
                                        [SINEW_SIMD_AVX2] = "avx2",
                                        [SINEW_SIMD_AVX512] = "avx512",
                                        [SINEW_SIMD_SSE2] = "sse2",
                                        [SINEW_SIMD_NEON] = "neon"};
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
    printf("  Posing         %8.0f ns a character  (%shierarchy and palette)\n",
           t->pose_per_character, s->clip_count ? "one clip, " : "");
    if (s->info->vertex_count > 0) {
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
    if (s->info->vertex_count > 0)
        printf(", and %.2f ms to skin on the CPU",
               1e-6 * crowd * s->info->vertex_count * t->skin_per_vertex);
    printf(".\n");
}

static json_t *describe_report(const app *a, const subject *s, uint32_t crowd, const timings *t)
{
    /* clang-format off */
    return json_pack("{so sI sI sI sI sI sI ss sf sf sf sf}",
        "file", json_text(s->path),
        "joints", (json_int_t)s->info->counts.joints,
        "vertices", (json_int_t)s->info->vertex_count,
        "clips", (json_int_t)s->clip_count,
        "crowd", (json_int_t)crowd,
        "skinned_characters", (json_int_t)t->skinned_characters,
        "threads", (json_int_t)a->workers.worker_count,
        "kernels", kernel_name(a),
        "pose_ns_per_character", t->pose_per_character,
        "skin_ns_per_vertex", t->skin_per_vertex,
        "skin_hot_ns_per_vertex", t->hot_skin_per_vertex,
        "store_floor_ns_per_vertex", t->store_floor_per_vertex);
    /* clang-format on */
}

static int bench(app *a, const subject *s, uint32_t crowd, bool as_json)
{
    timings t;
    if (!time_workloads(a, s, crowd, &t))
        return EXIT_FAILED;
    if (as_json)
        return print_json(describe_report(a, s, crowd, &t)) ? EXIT_OK : app_out_of_memory(a);
    print_report(a, s, crowd, &t);
    return EXIT_OK;
}

int command_bench(app *a)
{
    uint32_t crowd = 1000;
    bool as_json = false;
    const flag flags[] = {
        {"--crowd", "N", "characters to pose (default: 1000)", .count = &crowd, .least = 1,
         .most = 1e6},
        {"--backend", CPU_BACKENDS "|avx2",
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
    status =
        subject_open_model(a, a->files.items[0], &s) ? bench(a, &s, crowd, as_json) : EXIT_FAILED;
    subject_close(&s);
    return status;
}
