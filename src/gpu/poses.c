#include "gpu/poses.h"

#include <math.h>

_Static_assert(sizeof(sinew_affine) == SINEW_MATRIX_TEXELS * sizeof(texel), "a matrix is its rows");
_Static_assert(sizeof(sinew_split) == SINEW_SPLIT_TEXELS * sizeof(texel), "and so is a split");

sinew_skinning sinew_gpu_skinning(const sinew_mesh_info *mesh, const sinew_deform_options *options)
{
    sinew_skinning asked =
        options->skinning == SINEW_SKINNING_DEFAULT ? mesh->skinning : options->skinning;
    /* With one influence the methods agree. */
    return mesh->max_influences <= 1 || asked == SINEW_SKINNING_DEFAULT ? SINEW_SKINNING_LINEAR
                                                                        : asked;
}

static uint32_t find_range(pose_table *table, channel_range range)
{
    uint32_t count = table->range_count;
    if (count == 0 || table->ranges[count - 1].first != range.first ||
        table->ranges[count - 1].count != range.count)
        table->ranges[table->range_count++] = range;
    return table->range_count - 1;
}

static void lay_out(pose_table *table, const sinew_model *model)
{
    const sinew_gpu_options *options = table->options;
    uint64_t matrices = table->info->matrix_count, pairs = 0;
    bool splitting = false;
    for (uint32_t i = 0; i < table->info->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(model, i);
        const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(model, part->mesh));
        splitting = splitting || sinew_gpu_skinning(mesh, options->deform) != SINEW_SKINNING_LINEAR;
        if (mesh->morph_count > 0)
            table->part_ranges[i] =
                find_range(table, (channel_range){part->first_channel, mesh->morph_count});
    }
    for (uint32_t i = 0; i < table->range_count; i++)
        pairs += most_live(table->ranges[i].count, options->deform->max_morphs);

    table->splits = matrices * SINEW_MATRIX_TEXELS;
    table->lists = table->splits + (splitting ? matrices * SINEW_SPLIT_TEXELS : 0);
    table->pose_texels = table->lists + table->range_count;
    /* The cap only keeps the product from wrapping: no device takes a table that reaches it. */
    uint64_t each = SINEW_MIN(table->pose_texels + texels_for_pairs(pairs), SINEW_MAX_TEXELS);
    uint64_t poses = each * options->max_characters;
    table->frame_texels = SINEW_FRAME_TEXELS + poses;
    table->texel_count = table->frame_texels + (options->motion ? poses : 0);
}

bool sinew_gpu_plan_poses(sinew_arena *arena, const sinew_model *model,
                          const sinew_gpu_options *options, pose_table *table)
{
    const sinew_model_info *info = sinew_model_describe(model);
    *table = (pose_table){
        .info = info,
        .options = options,
        .ranges = SINEW_NEW(arena, channel_range, info->counts.parts),
        .part_ranges = SINEW_NEW(arena, uint32_t, info->counts.parts),
        .rest_channels = SINEW_NEW(arena, float, info->counts.channels),
        .limited_weights = SINEW_NEW(arena, float, info->counts.channels),
    };
    if (!table->ranges || !table->part_ranges || !table->rest_channels || !table->limited_weights)
        return false;
    for (uint32_t i = 0; i < info->counts.channels; i++)
        table->rest_channels[i] = sinew_skeleton_channel(sinew_model_skeleton(model), i)->rest;
    lay_out(table, model);
    return true;
}

/* One character's weights in a range, less those that `max_morphs` drops. */
static const float *find_weights(const pose_table *table, const frame *f, size_t character,
                                 channel_range range, float *dropped)
{
    const float *channels =
        f->channels ? f->channels + character * table->info->counts.channels : table->rest_channels;
    uint32_t most = table->options->deform->max_morphs;
    if (most_live(range.count, most) == range.count)
        return channels + range.first;
    memcpy(table->limited_weights, channels + range.first, range.count * sizeof *channels);
    *dropped = fmaxf(*dropped, sinew_limit_morphs(table->limited_weights, range.count, most));
    return table->limited_weights;
}

/* The poses of a frame, as they are written. */
typedef struct packing {
    texel *texels;
    uint32_t address;   /* that they will have */
    uint32_t next_pair; /* counted from them */
    float dropped;
} packing;

static texel pack_list(packing *p, const float *weights, uint32_t count)
{
    uint32_t first = p->next_pair;
    for (uint32_t morph = 0; morph < count; morph++)
        if (fabsf(weights[morph]) > 0)
            *pair_at(p->texels, p->next_pair++) = (weighted){morph, weights[morph]};
    return (texel){{2 * p->address + first, 2 * p->address + p->next_pair}};
}

static void pack_character(const pose_table *table, const frame *f, size_t character, packing *p)
{
    uint32_t matrices = table->info->matrix_count;
    const sinew_affine *palette = f->palettes + character * matrices;
    texel *pose = p->texels + character * table->pose_texels;
    memcpy(pose, palette, matrices * sizeof *palette);
    if (table->lists > table->splits)
        sinew_split_palette(palette, matrices, (void *)(pose + table->splits));
    for (uint32_t i = 0; i < table->range_count; i++)
        pose[table->lists + i] =
            pack_list(p, find_weights(table, f, character, table->ranges[i], &p->dropped),
                      table->ranges[i].count);
}

frame_place sinew_gpu_pack_frame(pose_table *table, const frame *f, texel *texels, float *dropped)
{
    /* With `motion`, frames take the table's two halves in turn. */
    bool motion = table->options->motion;
    bool second_half = motion && table->latest_poses == SINEW_FRAME_TEXELS;
    packing p = {texels + SINEW_FRAME_TEXELS,
                 second_half ? (uint32_t)table->frame_texels : SINEW_FRAME_TEXELS,
                 (uint32_t)(2 * table->pose_texels * f->count)};
    for (size_t i = 0; table->pose_texels > 0 && i < f->count; i++)
        pack_character(table, f, i, &p);

    *word_at(texels, SINEW_FRAME_POSES) = p.address;
    *word_at(texels, SINEW_FRAME_COUNT) = f->count;
    *word_at(texels, SINEW_FRAME_PREVIOUS_POSES) = table->latest_poses;
    *word_at(texels, SINEW_FRAME_PREVIOUS_COUNT) = motion ? table->latest_count : 0;
    table->latest_poses = p.address;
    table->latest_count = f->count;
    *dropped = p.dropped;
    return (frame_place){p.address, (uint32_t)texels_for_pairs(p.next_pair)};
}
