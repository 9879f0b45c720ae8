/* Limbs from the hierarchy's shape: two chains of like lengths that leave one joint. */
#include "rig/body/body.h"

enum { LONGEST_CHAIN = 16 };

/* Shares of a pair's score, above which other chains could as well be those limbs: a pair that is
 * left over, and the other pair if both leave one joint. */
#define RIVAL_PAIR 0.75f
#define LIKE_PAIR 0.95f

typedef struct limb_pair {
    uint32_t tops[2], fork;
    float score;
} limb_pair;

typedef struct limb_chain {
    uint32_t joints[LONGEST_CHAIN], count;
    float along[LONGEST_CHAIN]; /* from the first */
} limb_chain;

static limb_chain follow_heirs(const rig_body *body, uint32_t top)
{
    limb_chain chain = {{top}, 1};
    for (uint32_t next; chain.count < LONGEST_CHAIN &&
                        (next = body->joints[chain.joints[chain.count - 1]].heir) != SINEW_NONE;
         chain.count++) {
        chain.joints[chain.count] = next;
        chain.along[chain.count] =
            chain.along[chain.count - 1] + body_span(body, chain.joints[chain.count - 1], next);
    }
    return chain;
}

/* Their length, less for each bone that differs; 0 unless they could be limbs. */
static float score_pair(const rig_body *body, uint32_t a, uint32_t b)
{
    const body_side side = body->joints[a].words.side;
    const limb_chain one = follow_heirs(body, a), other = follow_heirs(body, b);
    const uint32_t count = SINEW_MIN(one.count, other.count);
    if (count < 3 || (side != SIDE_NONE && side == body->joints[b].words.side))
        return 0;
    float score = float_min(one.along[count - 1], other.along[count - 1]);
    for (uint32_t i = 1; i < count; i++)
        score -= 3 * fabsf(one.along[i] - one.along[i - 1] - other.along[i] + other.along[i - 1]);
    return score;
}

static bool is_apart(const rig_body *body, uint32_t a, uint32_t b)
{
    return !body_holds(body, a, b) && !body_holds(body, b, a);
}

/* A wing may start at a "shoulder", so the next joint's name counts too. */
static bool could_start_limb(const rig_body *body, uint32_t joint)
{
    static const char others[] = "wing hair skirt tail cape ear";
    const body_joint *j = &body->joints[joint];
    return j->usable && j->heir != SINEW_NONE && j->parent != SINEW_NONE &&
           !sinew_words_have(&j->words, others) &&
           !sinew_words_have(&body->joints[j->heir].words, others);
}

/* Whether the joint could start a limb, and none is above it or below it yet. */
static bool is_free(const rig_body *body, const limb_pair taken[2], uint32_t joint)
{
    bool free = could_start_limb(body, joint);
    for (uint32_t i = 0; free && i < 4; i++)
        free = is_apart(body, joint, taken[i / 2].tops[i % 2]) &&
               is_apart(body, joint, body_at(body, i / 2 ? ROLE_UPPER_LEG : ROLE_UPPER_ARM, i % 2));
    return free;
}

static const limb_pair no_pair = {{SINEW_NONE, SINEW_NONE}, SINEW_NONE, 0};

static limb_pair find_pair(const rig_body *body, const limb_pair taken[2])
{
    limb_pair best = no_pair;
    for (uint32_t a = 0; a < body->joint_count; a++) {
        const uint32_t fork = body->joints[a].parent;
        if (body->joints[a].reach <= best.score || !is_free(body, taken, a))
            continue;
        for (uint32_t b = a + 1; b < body->joint_count; b++) {
            const float score = body->joints[b].parent == fork ? score_pair(body, a, b) : 0;
            if (score > best.score && is_free(body, taken, b))
                best = (limb_pair){{a, b}, fork, score};
        }
    }
    return best;
}

/* A table's legs, or a spider's: nothing tells which are the arms. */
static bool are_in_doubt(const rig_body *body, const limb_pair pairs[2])
{
    const limb_pair *last = &pairs[pairs[1].fork != SINEW_NONE];
    if (last != pairs && last->fork == pairs->fork &&
        score_pair(body, pairs->tops[0], last->tops[0]) > LIKE_PAIR * pairs->score)
        return true;
    return find_pair(body, pairs).score > RIVAL_PAIR * last->score;
}

/* How unlike a limb these three joints of the chains are, by a person's proportions. */
static float misfit(const rig_body *body, const limb_chain chains[2], const uint32_t at[3],
                    bool leg)
{
    const limb_chain *c = &chains[0];
    const float upper = c->along[at[1]] - c->along[at[0]],
                lower = c->along[at[2]] - c->along[at[1]];
    const float length = upper + lower, ratio = upper / lower / (leg ? 1 : 1.1f);
    if (!(upper > 0 && lower > 0))
        return FLT_MAX;
    const float aside = body_span(body, c->joints[at[0]], chains[1].joints[at[0]]) / 2 / length;
    const float before = c->along[at[0]] / length;
    const float beyond = (c->along[c->count - 1] - c->along[at[2]]) / length;
    float cost = float_max(ratio, 1 / ratio) - 1 + 0.1f * (float)(at[2] - at[0] - 2);
    cost += (leg ? 8.0f : 3.0f) * float_max((leg ? 0.06f : 0.25f) - aside, 0);
    cost += 2 * float_max(before - (leg ? 0.25f : 0.4f), 0) + 2 * float_max(beyond - 0.4f, 0);
    /* Fingers branch from the hand, and from nothing above it. */
    for (uint32_t i = at[0]; !leg && i <= at[2]; i++)
        if (body->joints[c->joints[i]].forks > 1)
            cost += i < at[2] ? 0.5f : -0.25f;
    return cost;
}

static void name_limbs(rig_body *body, const limb_pair *pair, uint32_t upper)
{
    if (pair->fork == SINEW_NONE)
        return;
    const limb_chain chains[] = {follow_heirs(body, pair->tops[0]),
                                 follow_heirs(body, pair->tops[1])};
    const uint32_t count = SINEW_MIN(chains[0].count, chains[1].count);
    uint32_t best[3] = {0}, at[3];
    float least = FLT_MAX;
    for (at[0] = 0; at[0] < count; at[0]++) {
        for (at[1] = at[0] + 1; at[1] < count; at[1]++) {
            for (at[2] = at[1] + 1; at[2] < count; at[2]++) {
                const float cost = misfit(body, chains, at, upper == ROLE_UPPER_LEG);
                if (cost < least)
                    memcpy(best, at, sizeof best);
                least = float_min(least, cost);
            }
        }
    }
    const bool crossed = body->joints[chains[0].joints[best[0]]].words.side == SIDE_RIGHT;
    for (uint32_t i = 0; least < FLT_MAX && i < 6; i++) {
        uint32_t *joint = &body->roles[role_on(upper + i / 2, i % 2)];
        if (*joint == SINEW_NONE)
            *joint = chains[i % 2 != crossed].joints[best[i / 2]];
    }
}

/* Legs leave the trunk first. Where it starts at the chest, or between, they are the longer. */
static bool are_legs(const rig_body *body, const limb_pair *pair, const limb_pair *other)
{
    if (other->fork == SINEW_NONE || pair->fork == other->fork)
        return true;
    if (body_holds(body, other->fork, pair->fork))
        return false;
    return body_holds(body, pair->fork, other->fork) || pair->score >= other->score;
}

static bool lacks(const rig_body *body, uint32_t upper)
{
    return body_at(body, upper, 0) == SINEW_NONE || body_at(body, upper, 1) == SINEW_NONE;
}

static sinew_vec3 leftward(const rig_body *body, uint32_t role)
{
    return vec3_sub(body->joints[body_at(body, role, 0)].place,
                    body->joints[body_at(body, role, 1)].place);
}

static void swap_limbs(rig_body *body, uint32_t upper)
{
    for (uint32_t role = upper; role < upper + 3; role++) {
        const uint32_t left = body_at(body, role, 0);
        body->roles[role] = body_at(body, role, 1);
        body->roles[role_on(role, 1)] = left;
    }
}

void sinew_find_limbs_by_shape(rig_body *body)
{
    const bool needs_legs = lacks(body, ROLE_UPPER_LEG), needs_arms = lacks(body, ROLE_UPPER_ARM);
    if (!needs_legs && !needs_arms)
        return;
    limb_pair pairs[] = {no_pair, no_pair};
    for (int i = 0; i < needs_legs + needs_arms; i++)
        pairs[i] = find_pair(body, pairs);
    if (are_in_doubt(body, pairs))
        return;
    const bool legs_first = needs_legs && are_legs(body, &pairs[0], &pairs[1]);
    name_limbs(body, &pairs[!legs_first], ROLE_UPPER_LEG);
    name_limbs(body, &pairs[legs_first], ROLE_UPPER_ARM);
    /* Which side is the left is settled later, for the whole body. */
    if (!lacks(body, ROLE_UPPER_LEG) && !lacks(body, ROLE_UPPER_ARM) &&
        vec3_dot(leftward(body, ROLE_UPPER_LEG), leftward(body, ROLE_UPPER_ARM)) < 0)
        swap_limbs(body, needs_arms ? ROLE_UPPER_ARM : ROLE_UPPER_LEG);
}
