#include "graph/fades.h"

uint32_t sinew_fades_push(fade_stack *stack, uint16_t what, double ticks, uint8_t flags, bool cut)
{
    ticks = stack->begun ? ticks : 0;
    if (cut || ticks == 0)
        stack->count = 0;
    else if (latest_fade(stack)->flags & FADE_UNSEEN)
        stack->count--;
    uint32_t taken = 0;
    uint8_t slot = 0;
    for (uint32_t i = 0; i < stack->count; i++)
        taken |= 1U << stack->fades[i].slot;
    while (taken >> slot & 1)
        slot++;
    flags |= stack->count > 0 ? FADE_UNSEEN : 0;
    stack->fades[stack->count++] = (fade){ticks, (float)ticks, what, slot, flags};
    return slot;
}

static void add_weights(const fade_stack *stack, double ahead, float share, float *weights)
{
    for (uint32_t i = stack->count - 1; i > 0; i--) {
        const fade *f = &stack->fades[i];
        float t = ahead == 0 && f->flags & FADE_UNSEEN ? 0 : fade_progress(f, ahead);
        float own = share * (f->flags & FADE_LINEAR ? t : t * t * (3 - 2 * t));
        weights[i] += own;
        share -= own;
    }
    weights[0] += share;
}

void sinew_fades_weigh_at(const fade_stack *stack, double ahead, float weights[MOST_FADES])
{
    memset(weights, 0, MOST_FADES * sizeof *weights);
    add_weights(stack, ahead, 1, weights);
}

void sinew_fades_weigh(const fade_stack *stack, float weights[MOST_FADES])
{
    sinew_fades_weigh_at(stack, 0, weights);
}

/* By Simpson's rule, which is exact for one fade. */
void sinew_fades_weigh_over(const fade_stack *stack, double ticks, float weights[MOST_FADES])
{
    memset(weights, 0, MOST_FADES * sizeof *weights);
    for (int i = 0; i <= 2; i++)
        add_weights(stack, ticks * i / 2, i == 1 ? 4.0f / 6 : 1.0f / 6, weights);
}

void sinew_fades_advance(fade_stack *stack, double ticks)
{
    uint32_t first = 0;
    if (!(ticks > 0))
        return;
    stack->begun = true;
    for (uint32_t i = 0; i < stack->count; i++) {
        fade *f = &stack->fades[i];
        f->flags &= (uint8_t)~FADE_UNSEEN;
        f->left = f->left > ticks ? f->left - ticks : 0;
        first = f->left == 0 ? i : first;
    }
    if (first > 0) {
        stack->count -= first;
        memmove(stack->fades, stack->fades + first, stack->count * sizeof(fade));
    }
}
