#include "crowd.h"

#include "vectors.h"

#define STRAY 0.2f          /* from its place in the row, as a share of the radius */
#define TURN (28 * DEGREE)  /* from straight ahead, either way */
#define FRONT_DISTANCE 3.3f /* at which a character is large, and its row still has several */
#define WIDENING 0.85f      /* a little less than the view's, so that the front row decides it */

/* From 0 up to 1, by Knuth's linear congruential generator. */
static float next_share(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (float)(*state >> 40) / (1 << 24);
}

static member place_member(sinew_vec3 spot, float stray, uint64_t *state)
{
    float angle = 360 * DEGREE * next_share(state), distance = stray * sqrtf(next_share(state));
    member m = {.spot = sum(spot, (sinew_vec3){distance * cosf(angle), 0, distance * sinf(angle)})};
    m.heading = TURN * (2 * next_share(state) - 1);
    m.phase = next_share(state);
    return m;
}

/* Each run of `motion_count` members has every motion, in a shuffled order. */
static void deal_motions(const crowd_plan *plan, member *members, uint64_t *state)
{
    for (uint32_t i = 0; i < plan->count; i++) {
        uint32_t motion = i % plan->motion_count;
        uint32_t other = i - (uint32_t)(next_share(state) * (float)(motion + 1));
        members[i].motion = members[other].motion;
        members[other].motion = motion;
    }
}

void crowd_arrange(const crowd_plan *plan, member *members)
{
    uint64_t state = plan->seed;
    float spacing = 2 * plan->radius * (1 + STRAY), row_spacing = spacing * sinf(60 * DEGREE);
    float front = fminf(2 * plan->slope * FRONT_DISTANCE / spacing, sqrtf((float)plan->count) + 1);
    uint32_t placed = 0;
    for (uint32_t row = 0; placed < plan->count; row++) {
        float depth = (float)row * row_spacing;
        float room = fmaxf(front + 2 * WIDENING * plan->slope * depth / spacing, 1);
        uint32_t count = (uint32_t)fminf(room, (float)(plan->count - placed));
        /* Each row stands in the gaps of the row before. */
        float first = (float)(row % 2) / 2 - floorf((float)(count - 1 + row % 2) / 2);
        for (uint32_t i = 0; i < count; i++)
            members[placed++] = place_member((sinew_vec3){(first + (float)i) * spacing, 0, -depth},
                                             STRAY * plan->radius, &state);
    }
    deal_motions(plan, members, &state);
}
