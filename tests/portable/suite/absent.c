/* What the suite goes without. A case that comes to one of these is skipped from there on. */
#include "support/bed.h"

#include <jansson.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

int bed_run_words(test_bed *bed, const char *const *words)
{
    skip_because("it starts another program");
}

bool sinew_scene_save(sinew_context *context, const sinew_scene *scene, const char *path,
                      const sinew_save_options *options)
{
    skip_because("it writes glTF");
}

sinew_bake *sinew_bake_write(sinew_context *context, const sinew_model *model, const char *folder,
                             const sinew_bake_options *options)
{
    skip_because("it writes images");
}

bool json_equal(const json_t *a, const json_t *b)
{
    skip_because("it needs jansson");
}

#ifdef SUITE_LACKS_THREADS
sinew_pool *sinew_pool_create(sinew_context *context, uint32_t thread_count)
{
    skip_because("it needs threads");
}

sinew_workers sinew_pool_workers(sinew_pool *pool)
{
    skip_because("it needs threads");
}

void sinew_pool_destroy(sinew_pool *pool)
{
    skip_because("it needs threads");
}
#endif
