/* Cross-fades, for machines and queues. Each thing that starts takes a slot of the state, and fades
 * in over all that is playing; when it is through, those are dropped. So an interruption starts
 * from the mix that is on screen. While every slot is taken, a new fade has to wait. */
#ifndef SINEW_GRAPH_FADES_H
#define SINEW_GRAPH_FADES_H

#include "graph/node.h"

enum { MOST_FADES = 8 };

enum {
    FADE_LINEAR = 1,
    FADE_LOCKED = 2, /* nothing may interrupt it */
    FADE_SYNCED = 4,
    FADE_UNSEEN = 8 /* it has had no time, so it has no weight */
};

typedef struct fade {
    double left; /* ticks */
    float length;
    uint16_t what; /* the owner's to say */
    uint8_t slot, flags;
} fade;

typedef struct fade_stack {
    uint32_t count;
    uint32_t begun; /* time has passed; until then nothing fades */
    fade fades[];   /* the oldest first */
} fade_stack;

static inline size_t fade_stack_bytes(uint32_t capacity)
{
    return sizeof(fade_stack) + capacity * sizeof(fade);
}

static inline fade *latest_fade(fade_stack *stack)
{
    return &stack->fades[stack->count - 1];
}

/* Whether something that fades in over `ticks` may start after `wait`, in which no fade ends. */
static inline bool fades_allow(fade_stack *stack, uint32_t capacity, double ticks, double wait)
{
    const fade *latest = latest_fade(stack);
    return !(latest->flags & FADE_LOCKED && latest->left > 0) &&
           (ticks == 0 || stack->count < capacity || (latest->flags & FADE_UNSEEN && wait == 0));
}

/* Returns the new one's slot. With `cut` the others stop at once, though its time still runs. */
uint32_t sinew_fades_push(fade_stack *stack, uint16_t what, double ticks, uint8_t flags, bool cut);

/* How far a fade is `ahead` ticks from now, from 0 to 1. */
static inline float fade_progress(const fade *f, double ahead)
{
    return f->left > ahead ? float_clamp((float)(1 - (f->left - ahead) / f->length), 0, 1) : 1;
}

/* Each writes one weight for each fade: now, some ticks from now, and as a mean over the next
 * ticks. */
void sinew_fades_weigh(const fade_stack *stack, float weights[MOST_FADES]);
void sinew_fades_weigh_at(const fade_stack *stack, double ahead, float weights[MOST_FADES]);
void sinew_fades_weigh_over(const fade_stack *stack, double ticks, float weights[MOST_FADES]);

void sinew_fades_advance(fade_stack *stack, double ticks);

/* A machine or a queue. Its state starts with its fades. */
typedef struct switcher {
    /* The switch that is due first within `*ticks`, which it lowers to that time; or SINEW_NONE.
     * `way` is as for sinew_ticks_until. With `only_later`, those that are due now do not count. */
    uint32_t (*find_due)(sinew_runner *r, const site *at, double way, bool only_later,
                         double *ticks);
    void (*take)(sinew_runner *r, const site *at, bool backward, uint32_t due);
    /* Advances what is playing, which has these mean weights. */
    sinew_travel (*play)(sinew_runner *r, const site *at, const step *by, const float *weights);
} switcher;

/* Cuts a step at each switch and at the end of each fade. It takes at most `most_at_once` switches
 * at one moment, and after all that an update allows, none. A step of no time still has a sign. */
static SINEW_ALWAYS_INLINE sinew_travel advance_switcher(sinew_runner *r, const site *at,
                                                         const step *by, switcher kind,
                                                         uint32_t most_at_once)
{
    fade_stack *stack = (fade_stack *)at->state;
    const bool backward = copysign(1, by->ticks) < 0;
    sinew_travel travel = NO_TRAVEL;
    step piece = {.weight = by->weight, .counts = by->counts};
    uint32_t at_once = 0;
    for (double left = fabs(by->ticks);;) {
        double ticks = left;
        for (const fade *f = stack->fades; f < stack->fades + stack->count; f++)
            ticks = f->left > 0 && f->left < ticks ? f->left : ticks;
        uint32_t due = r->switches_left > 0
                           ? kind.find_due(r, at, by->ticks, at_once >= most_at_once, &ticks)
                           : SINEW_NONE;
        if (ticks > 0 || due == SINEW_NONE) {
            float weights[MOST_FADES] = {1};
            if (stack->count > 1)
                sinew_fades_weigh_over(stack, ticks, weights);
            piece.ticks = backward ? -ticks : ticks;
            sinew_travel moved = kind.play(r, at, &piece, weights);
            travel = by->counts ? sinew_travel_then(travel, moved) : travel;
            sinew_fades_advance(stack, ticks);
            left -= ticks;
            at_once = 0;
        }
        if (due != SINEW_NONE) {
            r->switches_left -= r->switches_left > 0;
            at_once++;
            kind.take(r, at, backward, due);
        } else if (!(left > 0)) {
            return travel;
        }
    }
}

#endif
