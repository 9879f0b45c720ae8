/* How many frames each clip gets, and how they lie in the textures. */
#include "bake/bake.h"
#include "base/math.h"

enum {
    LEAST_DEFAULT_RATE = 48,
    LARGEST_ADDRESS = 2048, /* whole numbers up to here survive half-float UVs */
    LARGE_MEGABYTES = 256
};

/* A count that is whole but for rounding must not gain one. */
static double round_up(double count)
{
    return fmax(ceil(count * (1 - 1e-5)), 1);
}

static bool count_steps(sinew_context *context, const sinew_clip *clip, float rate, double *steps)
{
    double period = clip->info.period;
    if (rate > 0 || period == 0) {
        *steps = period > 0 ? round_up(period * rate) : 0;
        return true;
    }
    sinew_arena scratch = {.context = context};
    time_list keys = {0};
    bool ok = sinew_append_clip_times(&scratch, &keys, clip);
    double key_steps = ok ? sinew_count_key_steps(&keys, period) : 0;
    sinew_arena_release(&scratch);
    *steps = key_steps > 0 ? key_steps * round_up(LEAST_DEFAULT_RATE * period / key_steps)
                           : round_up(60 * period);
    return ok;
}

static bool plan_clips(sinew_bake *bake, const sinew_model *model,
                       const sinew_bake_options *options)
{
    sinew_context *context = bake->arena.context;
    for (uint32_t i = 0; i < bake->info.clip_count; i++) {
        const sinew_clip *source = bake_source_clip(model, options, i);
        double steps;
        if (!source)
            return sinew_fail(context, "item %u of the clips to bake is no clip of the model", i);
        if (!count_steps(context, source, options->rate, &steps))
            return false;
        if (!(bake->vat.frame_count + steps < INT32_MAX))
            return sinew_fail_as(context, SINEW_ERROR_LIMIT, "clip \"%s\" needs too many frames",
                                 source->info.name);
        sinew_vat_clip *clip = &bake->clips[i];
        clip->name = sinew_arena_string(&bake->arena, source->info.name);
        clip->first_frame = bake->vat.frame_count;
        clip->frame_count = (uint32_t)steps + 1;
        clip->end = source->info.end;
        clip->period = source->info.period;
        clip->loops = source->info.loops;
        bake->vat.frame_count += clip->frame_count;
        if (!clip->name)
            return false;
    }
    return true;
}

static bool plan_layout(sinew_bake *bake, const sinew_model *model,
                        const sinew_bake_options *options)
{
    sinew_vat *vat = &bake->vat;
    uint32_t texels = model->info.padded_vertex_count;
    uint32_t side = SINEW_MIN(options->max_side, LARGEST_ADDRESS);
    if (texels > side * side)
        return sinew_fail_as(bake->arena.context, SINEW_ERROR_LIMIT,
                             "%u vertices do not fit a frame of %u by %u texels", texels, side,
                             side);
    vat->texel = options->texel;
    vat->rows_per_frame = (texels - 1) / side + 1;
    vat->width = (texels - 1) / vat->rows_per_frame + 1;
    vat->frames_per_page = SINEW_MIN(options->max_side / vat->rows_per_frame, vat->frame_count);
    return true;
}

/* The first set that no mesh or material uses, and never the first, which engines take for colour.
 */
static bool choose_uv_set(sinew_bake *bake, const sinew_model *model)
{
    uint32_t chosen = 1;
    for (uint32_t set = 0; set < SINEW_MAX_UV_SETS; set++)
        for (uint32_t i = 0; i < model->info.counts.meshes; i++)
            if (model->meshes[i].info.uvs[set])
                chosen = SINEW_MAX(chosen, set + 1);
    for (uint32_t i = 0; i < model->info.counts.materials; i++)
        for (int map = 0; map < SINEW_MAX_MAPS; map++)
            if (model->materials[i].maps[map].image != SINEW_NONE)
                chosen = SINEW_MAX(chosen, model->materials[i].maps[map].uv_set + 1);
    bake->info.address_uv_set = chosen;
    return chosen < SINEW_MAX_UV_SETS ||
           sinew_fail_as(bake->arena.context, SINEW_ERROR_LIMIT,
                         "it uses all %d UV sets, and a bake needs one for addresses",
                         SINEW_MAX_UV_SETS);
}

static bool check_size(const sinew_bake *bake)
{
    static const char advice[] = "choose fewer clips with --clip, or a lower --rate";
    sinew_context *context = bake->arena.context;
    uint64_t bytes =
        (uint64_t)BAKE_TEXTURE_COUNT * bake->vat.frame_count * vat_frame_bytes(&bake->vat);
    unsigned long long megabytes = (bytes + 500000) / 1000000;
    if (bytes > context->options.max_bytes)
        return sinew_fail_as(context, SINEW_ERROR_LIMIT,
                             "the textures would take %llu MB, past the limit of %llu; %s",
                             megabytes, (unsigned long long)context->options.max_bytes / 1000000,
                             advice);
    if (bytes > LARGE_MEGABYTES * 1000000ULL)
        sinew_warn(context, "the textures take %llu MB of GPU memory; %s", megabytes, advice);
    return true;
}

bool sinew_bake_plan(sinew_bake *bake, const sinew_model *model, const sinew_bake_options *options)
{
    sinew_context *context = bake->arena.context;
    uint32_t clip_count = options->clips ? options->clip_count : model->info.counts.clips;
    if (model->info.vertex_count == 0)
        return sinew_fail(context,
                          "there is no mesh to bake; add these clips to a character first");
    if (clip_count == 0)
        return sinew_fail(context, "there is no clip to bake");
    if (!(options->rate >= 0) || options->max_side == 0 ||
        (unsigned)options->format > SINEW_BAKE_RAW ||
        (options->texel != SINEW_TEXEL_HALF && options->texel != SINEW_TEXEL_FLOAT))
        return sinew_fail(context, "the bake's rate, size, format or texel is not valid");
    bake->info.source_size = model->info.size;
    return sinew_bake_allocate_clips(bake, clip_count) && plan_clips(bake, model, options) &&
           plan_layout(bake, model, options) && choose_uv_set(bake, model) && check_size(bake) &&
           sinew_bake_allocate_textures(bake);
}
