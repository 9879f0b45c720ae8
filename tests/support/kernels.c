#include "support/kernels.h"

void for_each_context(test_bed *bed, const void *data,
                      void check(test_bed *bed, sinew_context *context, const void *data))
{
    static const char *const names[] = {
        [SINEW_SIMD_NONE] = "plain C",   [SINEW_SIMD_AVX2] = "AVX2",
        [SINEW_SIMD_AVX512] = "AVX-512", [SINEW_SIMD_SSE2] = "SSE2",
        [SINEW_SIMD_NEON] = "NEON",      [SINEW_SIMD_WASM] = "WebAssembly SIMD"};
    static bool mentioned[SINEW_COUNT(names)];
    for (sinew_simd level = SINEW_SIMD_NONE; level < SINEW_COUNT(names); level++) {
        sinew_context_options options = bed_options(bed);
        options.simd = level;
        sinew_context *context = sinew_context_create(&options);
        if (sinew_context_simd(context) == level) {
            check(bed, context, data);
        } else if (!mentioned[level]) {
            print_message("skipped for %s: this CPU lacks it\n", names[level]);
            mentioned[level] = true;
        }
        sinew_context_destroy(context);
    }
}

typedef struct scene_check {
    const sinew_scene *scene;
    void (*check)(test_bed *bed, const sinew_scene *scene, const sinew_model *model);
} scene_check;

static void compile_and_check(test_bed *bed, sinew_context *context, const void *data)
{
    const scene_check *c = data;
    sinew_model *model = sinew_scene_compile(context, c->scene);
    assert_non_null(model);
    c->check(bed, c->scene, model);
    sinew_model_destroy(model);
}

void for_each_kernel_set(test_bed *bed, const sinew_scene *scene,
                         void check(test_bed *bed, const sinew_scene *scene,
                                    const sinew_model *model))
{
    for_each_context(bed, &(scene_check){scene, check}, compile_and_check);
}
