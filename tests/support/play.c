/* Loading and playing models, whole or damaged. */
#include "compile/figure.h"
#include "support/bed.h"

sinew_model *bed_load(test_bed *bed, const char *path)
{
    sinew_model *model = sinew_model_load(bed->context, path, NULL);
    assert_ok(bed, model);
    return model;
}

sinew_model *bed_compile(test_bed *bed, const sinew_scene *scene)
{
    sinew_model *model = sinew_scene_compile(bed->context, scene);
    assert_ok(bed, model);
    return model;
}

static figure *play(sinew_arena *arena, const sinew_model *model, uint32_t clip, float seconds)
{
    figure *f = sinew_figures_create(arena, model, SINEW_LAYOUT_TANGENT, 1);
    assert_non_null(f);
    assert_true(clip == SINEW_NONE || sinew_model_clip(model, clip));
    sinew_figure_play(f, sinew_model_clip(model, clip), seconds, SINEW_LAYOUT_TANGENT);
    return f;
}

sinew_affine bed_joint(test_bed *bed, const sinew_model *model, uint32_t clip, float seconds,
                       const char *name)
{
    uint32_t joint = sinew_skeleton_find_joint(sinew_model_skeleton(model), name);
    if (joint == SINEW_NONE)
        fail_msg("there is no joint \"%s\"", name);
    return play(bed->arena, model, clip, seconds)->matrices[joint];
}

float bed_channel(test_bed *bed, const sinew_model *model, uint32_t clip, float seconds,
                  const char *name)
{
    uint32_t channel = sinew_skeleton_find_channel(sinew_model_skeleton(model), name);
    if (channel == SINEW_NONE)
        fail_msg("there is no channel \"%s\"", name);
    return play(bed->arena, model, clip, seconds)->pose.channels[channel];
}

const posed_vertex *bed_deform(test_bed *bed, const sinew_model *model, uint32_t clip,
                               float seconds)
{
    return (const posed_vertex *)play(bed->arena, model, clip, seconds)->vertices;
}

posed_vertex bed_vertex(test_bed *bed, const sinew_model *model, uint32_t clip, float seconds,
                        uint32_t part, uint32_t source_vertex)
{
    assert_in_range(part, 0, model->info.counts.parts - 1);
    const sinew_mesh_info *mesh = &model->meshes[model->parts[part].mesh].info;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (mesh->source_vertices[i] == source_vertex)
            return bed_deform(bed, model, clip, seconds)[model->parts[part].first_vertex + i];
    fail_msg("part %u does not use vertex %u", part, source_vertex);
    return (posed_vertex){0};
}

/* Returns whether the file loaded. It gets a block of its own, whose end a sanitizer watches. */
static bool try_file(test_bed *bed, sinew_context *context, sinew_bytes file, const char *path)
{
    long live_before = bed->live_blocks;
    sinew_arena own = {.context = bed->arena->context};
    file.data = SINEW_COPY(&own, file.data, file.size);

    sinew_scene *scene = sinew_scene_read(context, file, path, NULL);
    if (!scene)
        assert_contains(sinew_context_error(context), path);
    sinew_model *model = scene ? sinew_scene_compile(context, scene) : NULL;
    for (uint32_t clip = 0; model && clip < model->info.counts.clips; clip++)
        play(&own, model, clip, 0.37f * model->clips[clip]->info.end);
    bool loaded = model != NULL;
    sinew_model_destroy(model);
    sinew_scene_destroy(scene);
    sinew_arena_release(&own);
    assert_int_equal(bed->live_blocks, live_before);
    return loaded;
}

void bed_damage(test_bed *bed, sinew_bytes file, const char *name)
{
    enum { CUTS = 200, ALTERATIONS = 600 };
    const char *path = bed_path(bed, name);
    sinew_context_options options = bed_options(bed);
    options.warn = NULL;
    options.max_bytes = 16 << 20;
    options.max_vertices = options.max_keys = 1 << 16;
    sinew_context *context = sinew_context_create(&options);

    long first = bed->allocations;
    if (!try_file(bed, context, file, path))
        fail_msg("%s", sinew_context_error(context));
    for (long i = 1, count = bed->allocations - first; i <= count; i++) {
        bed->failing_allocation = bed->allocations + i;
        if (try_file(bed, context, file, path))
            fail_msg("the failure of allocation %ld went unnoticed", i);
        assert_int_equal(sinew_context_status(context), SINEW_ERROR_MEMORY);
    }
    bed->failing_allocation = 0;

    for (size_t size = 0; size < file.size; size += 1 + file.size / CUTS)
        try_file(bed, context, (sinew_bytes){file.data, size}, path);

    uint8_t *altered = SINEW_COPY(bed->arena, file.data, file.size);
    uint64_t seed = 1;
    for (int i = 0; i < ALTERATIONS; i++) {
        size_t at = random_below(&seed, (uint32_t)file.size);
        bool digit = altered[at] >= '0' && altered[at] <= '9';
        altered[at] = (uint8_t)(digit ? '0' + random_below(&seed, 10) : random_below(&seed, 256));
        try_file(bed, context, (sinew_bytes){altered, file.size}, path);
        altered[at] = file.data[at];
    }
    sinew_context_destroy(context);
}
