#include "anim/blend.h"

#include "base/math.h"

static bool counts(const sinew_layer *layer, uint32_t clip_count)
{
    return layer->clip < clip_count && layer->weight > 0 && layer->weight <= FLT_MAX;
}

/* Each rotation takes the side of the sum so far, so the order matters. It is by weight, and then
 * by whatever else tells two layers apart. */
static bool goes_before(const sinew_layer *a, const sinew_layer *b)
{
    if (a->weight != b->weight)
        return a->weight > b->weight;
    if (a->clip != b->clip)
        return a->clip < b->clip;
    float a_time = float_clamp(a->seconds, 0, FLT_MAX),
          b_time = float_clamp(b->seconds, 0, FLT_MAX);
    return a_time != b_time ? a_time < b_time : a < b;
}

/* The layer that goes next after `last`, or first for NULL. */
static const sinew_layer *find_next(sinew_character character, uint32_t clip_count,
                                    const sinew_layer *last)
{
    const sinew_layer *next = NULL;
    for (const sinew_layer *each = character.layers;
         each < character.layers + character.layer_count; each++)
        if (counts(each, clip_count) && (!last || goes_before(last, each)) &&
            (!next || goes_before(each, next)))
            next = each;
    return next;
}

static void add_clip(const blend_task *task, const sinew_clip *clip, float seconds, float weight,
                     bool first, sinew_pose *spare)
{
    const anim_kernels *kernels = spare->skeleton->kernels;
    if (clip->storage.packing == SINEW_PACK_FAST && clip->track_count == 0) {
        kernels->add_fast(task, &clip->fast, clip_locate(clip, seconds), weight, first);
    } else {
        sinew_clip_sample(clip, seconds, spare);
        kernels->add_pose(task, pose_floats(spare), weight, first);
    }
}

void sinew_blend_layers(const blend_task *task, const sinew_clip *const *clips, uint32_t clip_count,
                        sinew_character character, sinew_pose *spare)
{
    /* Most lists are in order already, and then nothing is searched. */
    uint32_t counted = 0;
    bool in_order = true;
    for (uint32_t i = 0; i < character.layer_count; i++) {
        const sinew_layer *layer = &character.layers[i];
        counted += counts(layer, clip_count);
        in_order = in_order && counted == i + 1 && (i == 0 || goes_before(layer - 1, layer));
    }
    const sinew_skeleton *skeleton = spare->skeleton;
    if (counted == 0) {
        skeleton->kernels->add_pose(task, skeleton->rest, 1, true);
        return;
    }

    /* A sum in double is exact for all but wildly unequal weights, so its order does not show. */
    double total = 0;
    for (uint32_t i = 0; i < character.layer_count; i++)
        total += counts(&character.layers[i], clip_count) ? character.layers[i].weight : 0;
    const double share = 1 / total;
    const sinew_layer *layer = NULL;
    for (uint32_t i = 0; i < counted; i++) {
        layer = in_order ? &character.layers[i] : find_next(character, clip_count, layer);
        add_clip(task, clips[layer->clip], layer->seconds, (float)(layer->weight * share), i == 0,
                 spare);
    }
    skeleton->kernels->finish(task);
}
