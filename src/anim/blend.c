#include "anim/blend.h"

#include "base/math.h"

static bool counts(const sinew_layer *layer, uint32_t clip_count)
{
    return (layer->clip < clip_count || layer->clip == SINEW_NONE) && weight_counts(layer->weight);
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
    for (uint32_t i = 0; i < character.layer_count; i++) {
        const sinew_layer *each = &character.layers[i];
        if (counts(each, clip_count) && (!last || goes_before(last, each)) &&
            (!next || goes_before(each, next)))
            next = each;
    }
    return next;
}

/* Returns how many layers count, and sums their weights. Most lists are in order already. */
static uint32_t survey(sinew_character character, uint32_t clip_count, double *total,
                       bool *in_order)
{
    uint32_t counted = 0;
    for (uint32_t i = 0; i < character.layer_count; i++) {
        const sinew_layer *layer = &character.layers[i];
        if (!counts(layer, clip_count))
            continue;
        *in_order = *in_order && counted == i && (i == 0 || goes_before(layer - 1, layer));
        *total += layer->weight; /* exact for all but wildly unequal weights, so in any order */
        counted++;
    }
    return counted;
}

void sinew_blend_layers(const blend_task *task, const sinew_clip *const *clips, uint32_t clip_count,
                        sinew_character character, sinew_pose spares[MOST_TERMS])
{
    const sinew_skeleton *skeleton = spares->skeleton;
    blend_term terms[MOST_TERMS];
    double total = 0;
    bool in_order = true;
    uint32_t counted = survey(character, clip_count, &total, &in_order);
    if (counted == 0) {
        terms[0] = pose_term(skeleton->rest, 1);
        skeleton->kernels->add_terms(task, terms, 1, true);
        return;
    }

    const double share = 1 / total;
    const sinew_layer *layer = NULL;
    for (uint32_t first = 0; first < counted; first += MOST_TERMS) {
        uint32_t size = SINEW_MIN(counted - first, MOST_TERMS);
        for (uint32_t i = 0; i < size; i++) {
            layer =
                in_order ? &character.layers[first + i] : find_next(character, clip_count, layer);
            const sinew_clip *clip = layer->clip == SINEW_NONE ? NULL : clips[layer->clip];
            float weight = (float)(layer->weight * share);
            if (!clip) {
                terms[i] = pose_term(skeleton->rest, weight);
            } else if (clip->storage.packing == SINEW_PACK_FAST && clip->track_count == 0) {
                terms[i] = fast_term(&clip->fast, clip_locate(clip, layer->seconds), weight);
            } else {
                sinew_clip_sample(clip, layer->seconds, &spares[i]);
                terms[i] = pose_term(pose_floats(&spares[i]), weight);
            }
        }
        skeleton->kernels->add_terms(task, terms, size, first == 0);
    }
    skeleton->kernels->finish(task);
}
