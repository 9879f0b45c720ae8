/* Which morph targets a call applies. */
#ifndef SINEW_DEFORM_LIVE_MORPHS_H
#define SINEW_DEFORM_LIVE_MORPHS_H

#include <math.h>
#include <sinew/deformer.h>

enum { LISTED_MORPHS = 64 };

typedef struct live_morphs {
    const float *weights;
    uint32_t count;
    /* A live weight is larger than `least`, or as large and before `ties_end`. */
    float least;
    uint32_t ties_end;
    float dropped;

    /* The first live ones, so that a few among many cost no search. */
    uint32_t listed;
    uint32_t list[LISTED_MORPHS];
} live_morphs;

/* Those that are not 0, and among the `max_count` largest unless that is 0. `weights` may be NULL.
 */
void sinew_find_live_morphs(live_morphs *live, const float *weights, uint32_t count,
                            uint32_t max_count);

static inline bool morph_is_live(const live_morphs *live, uint32_t morph)
{
    float size = fabsf(live->weights[morph]);
    return size > live->least || (size == live->least && morph < live->ties_end);
}

/* Moves `morph` from the live target before the `nth` to that one. False if there are no more. */
static inline bool next_live_morph(const live_morphs *live, uint32_t nth, uint32_t *morph)
{
    if (nth < live->listed) {
        *morph = live->list[nth];
        return true;
    }
    while (live->listed == LISTED_MORPHS && ++*morph < live->count)
        if (morph_is_live(live, *morph))
            return true;
    return false;
}

#endif
