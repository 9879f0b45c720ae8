#include "lineup.h"

#include "require.h"

#include <errno.h>
#include <sys/stat.h>

static void *read_file(const char *path, size_t *size)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file)
        give_up(path, strerror(errno));
    void *contents = allocate((size_t)status.st_size, 1);
    *size = fread(contents, 1, (size_t)status.st_size, file);
    if (ferror(file))
        give_up(path, strerror(errno));
    fclose(file);
    return contents;
}

lineup lineup_open(const char *path)
{
    static const struct {
        sinew_simd simd;
        const char *name;
    } known[MOST_SETS] = {
        {SINEW_SIMD_NONE, "plain C"},   {SINEW_SIMD_SSE2, "SSE2"}, {SINEW_SIMD_AVX2, "AVX2"},
        {SINEW_SIMD_AVX512, "AVX-512"}, {SINEW_SIMD_NEON, "NEON"}, {SINEW_SIMD_WASM, "Wasm SIMD"},
    };
    size_t size;
    lineup l = {path, read_file(path, &size)};
    for (size_t i = 0; i < MOST_SETS; i++) {
        sinew_context_options options = sinew_context_defaults();
        options.simd = known[i].simd;
        sinew_context *context = require(sinew_context_create(&options));
        if (sinew_context_simd(context) != known[i].simd) {
            sinew_context_destroy(context);
            continue;
        }
        sinew_model *model = sinew_model_open(context, (sinew_bytes){l.contents, size});
        if (!model)
            give_up(path, sinew_context_error(context));
        l.sets[l.set_count++] = (kernel_set){known[i].name, context, model};
    }
    return l;
}

void lineup_close(lineup *l)
{
    for (size_t i = 0; i < l->set_count; i++) {
        sinew_model_destroy(l->sets[i].model);
        sinew_context_destroy(l->sets[i].context);
    }
    release_aligned(l->contents);
}
