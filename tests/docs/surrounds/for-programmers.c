/* The guide as one program, on the runtime alone, within an engine that counts what it is asked. */
#include <sinew/sinew.h>

#include <assert.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct counts {
    int blocks, draws, warnings;
} counts;

enum { engine_thread_count = 1 };

static void *engine_allocate(void *engine, size_t bytes)
{
    ((counts *)engine)->blocks++;
    return malloc(bytes);
}

static void engine_release(void *engine, void *memory)
{
    ((counts *)engine)->blocks -= memory != NULL;
    free(memory);
}

static void engine_parallel_for(void *engine, sinew_job *job, void *data, uint32_t count)
{
    (void)engine;
    for (uint32_t i = 0; i < count; i++)
        job(data, i, 0);
}

static void engine_log(void *engine, const char *message)
{
    ((counts *)engine)->warnings++;
    fprintf(stderr, "%s\n", message);
}

static void engine_add_draw(counts *engine, uint32_t first_vertex, const uint32_t *indices,
                            uint32_t index_count, const sinew_vec2 *uvs,
                            const sinew_material *material)
{
    assert((first_vertex > 0) == (engine->draws > 0));
    assert(indices && index_count && uvs && material);
    engine->draws++;
}

static bool play(counts *engine, const uint8_t *file, size_t file_size, double seconds)
{
#include "block_1.h"
#include "block_2.h"
#include "block_3.h"
#include "block_4.h"
    assert(walk != SINEW_NONE && time > 0);
#include "block_5.h"
    /* The crowd's first character plays as the single one does. */
    for (size_t i = 0; i < info->padded_vertex_count * SINEW_LAYOUT_NORMAL; i++)
        assert(all[i] - vertices[i] < 1e-4f && vertices[i] - all[i] < 1e-4f);
#include "block_6.h"
    assert(sinew_graph_get(graph, state, speed) > 0);
#include "block_7.h"
    assert(miss < 1e-3f);
#include "block_9.h"
    free(joints), free(palette), free(vertices), free(palettes), free(channels), free(all);
    free(state);
    return true;
}

int main(void)
{
    static alignas(64) uint8_t file[1 << 23];
    FILE *stream = fopen("hero.sinew", "rb");
    assert(stream);
    const size_t size = fread(file, 1, sizeof file, stream);
    fclose(stream);

    counts engine = {0};
    const bool played = play(&engine, file, size, 0.25);
    assert(played && engine.draws > 0 && engine.blocks == 0 && engine.warnings == 0);
}
