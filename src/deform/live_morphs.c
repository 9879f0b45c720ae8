#include "deform/live_morphs.h"

#include "base/half.h"

static uint32_t count_above(const live_morphs *live, float size)
{
    uint32_t above = 0;
    for (uint32_t i = 0; i < live->count; i++)
        above += fabsf(live->weights[i]) > size;
    return above;
}

/* Positive floats are ordered as their bits are, so bisecting those needs no memory to sort in. */
static void keep_largest(live_morphs *live, uint32_t max_count)
{
    uint32_t low = 0, high = float_to_bits(INFINITY);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2,
                 above = count_above(live, float_from_bits(middle));
        if (above == max_count)
            low = high = middle;
        else if (above < max_count)
            high = middle;
        else
            low = middle + 1;
    }
    live->least = float_from_bits(low);
    for (uint32_t kept = count_above(live, live->least); kept < max_count; live->ties_end++)
        kept += fabsf(live->weights[live->ties_end]) == live->least;
    for (uint32_t i = 0; i < live->count; i++)
        if (!morph_is_live(live, i))
            live->dropped += fabsf(live->weights[i]);
}

void sinew_find_live_morphs(live_morphs *live, const float *weights, uint32_t count,
                            uint32_t max_count)
{
    live->weights = weights;
    live->count = weights ? count : 0;
    live->least = live->dropped = 0;
    live->ties_end = live->listed = 0;
    if (max_count > 0 && count_above(live, 0) > max_count)
        keep_largest(live, max_count);
    for (uint32_t i = 0; i < live->count && live->listed < LISTED_MORPHS; i++)
        if (morph_is_live(live, i))
            live->list[live->listed++] = i;
}

float sinew_limit_morphs(float *weights, uint32_t count, uint32_t max_count)
{
    live_morphs live;
    sinew_find_live_morphs(&live, weights, count, max_count);
    for (uint32_t i = 0; i < live.count; i++)
        if (!morph_is_live(&live, i))
            weights[i] = 0;
    return live.dropped;
}
