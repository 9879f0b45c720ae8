/* Roles from the words in joints' names. A word such as "leg" or "shoulder" means different joints
 * on different rigs, so the hierarchy settles it. */
#include "rig/body/body.h"

static const char extras[] = "twist roll share helper corrective muscle slot socket armor pad "
                             "thumb index middle ring pinky little finger fingers lid brow lash";

typedef struct query {
    const char *words, *without;
    uint32_t side;
    uint32_t within, above; /* joints that must hold it, and that it must hold; or SINEW_NONE */
} query;

static bool answers(const rig_body *body, const query *q, uint32_t joint)
{
    const body_joint *j = &body->joints[joint];
    return j->usable && (uint32_t)j->words.side == q->side &&
           sinew_words_have(&j->words, q->words) && !sinew_words_have(&j->words, extras) &&
           !sinew_words_have(&j->words, q->without) && sinew_body_role(body, joint) == SINEW_NONE &&
           (q->within == SINEW_NONE || body_holds(body, q->within, joint)) &&
           (q->above == SINEW_NONE || body_holds(body, joint, q->above));
}

/* Of several, the one with the most below it: the first of a bone that is cut in pieces. */
static void fill(rig_body *body, uint32_t role, query q)
{
    uint32_t *found = &body->roles[role_on(role, q.side == SIDE_NONE ? 0 : q.side)], best = *found;
    for (uint32_t i = 0; *found == SINEW_NONE && i < body->joint_count; i++)
        if (answers(body, &q, i) &&
            (best == SINEW_NONE || body->joints[i].reach > body->joints[best].reach))
            best = i;
    *found = best;
}

/* The last one before `lower`, as a "shoulder" that follows a "collar". */
static void fill_upward(rig_body *body, uint32_t role, query q, uint32_t lower)
{
    uint32_t *found = &body->roles[role_on(role, q.side)];
    for (uint32_t i = lower; *found == SINEW_NONE && i != SINEW_NONE; i = body->joints[i].parent)
        if (answers(body, &q, i))
            *found = i;
}

static query ask(const char *words, const char *without, uint32_t side)
{
    return (query){words, without, side, SINEW_NONE, SINEW_NONE};
}

static query within(query q, uint32_t joint)
{
    q.within = joint;
    return q;
}

static query above(query q, uint32_t joint)
{
    q.above = joint;
    return q;
}

/* A hand or a foot is on its limb for choice, but may hang from the root. */
static void fill_end(rig_body *body, uint32_t role, query q)
{
    const uint32_t lower = body_at(body, role - 1, q.side);
    if (lower == SINEW_NONE)
        return;
    fill(body, role, within(q, lower));
    fill(body, role, q);
}

static void find_arm(rig_body *body, uint32_t side)
{
    fill(body, ROLE_LOWER_ARM,
         ask("forearm lowerarm lowarm loarm armlower armlow elbow radius ulna", "", side));
    const uint32_t lower = body_at(body, ROLE_LOWER_ARM, side);
    if (lower == SINEW_NONE)
        return;
    const query upper = ask("upperarm uparm armupper armup humerus bicep", "", side);
    fill(body, ROLE_UPPER_ARM, above(upper, lower));
    fill(body, ROLE_UPPER_ARM, above(ask("arm", "shoulder clavicle collar", side), lower));
    fill_upward(body, ROLE_UPPER_ARM, ask("shoulder shldr", "", side), lower);
    fill_end(body, ROLE_HAND, ask("hand wrist", "end", side));
}

static void find_leg(rig_body *body, uint32_t side)
{
    fill(body, ROLE_UPPER_LEG, ask("thigh upleg upperleg legupper legup femur", "", side));
    fill(body, ROLE_LOWER_LEG,
         within(ask("calf shin knee lowerleg lowleg loleg leglower leglow tibia crus", "", side),
                body_at(body, ROLE_UPPER_LEG, side)));
    if (body_at(body, ROLE_UPPER_LEG, side) != SINEW_NONE)
        fill(body, ROLE_LOWER_LEG,
             within(ask("leg", "up upper", side), body_at(body, ROLE_UPPER_LEG, side)));
    fill_upward(body, ROLE_UPPER_LEG, ask("hip leg", "", side),
                body_at(body, ROLE_LOWER_LEG, side));
    fill_end(body, ROLE_FOOT, ask("foot ankle", "end", side));
}

/* Half a limb, or a limb without its twin, is left for its shape to settle. */
static void forget_if_partial(rig_body *body, const uint32_t *before, uint32_t upper)
{
    bool whole = true;
    for (uint32_t i = 0; i < 4; i++)
        whole = whole && body_at(body, upper + i / 2, i % 2) != SINEW_NONE;
    for (uint32_t i = 0; !whole && i < 6; i++)
        body->roles[role_on(upper + i / 2, i % 2)] = before[role_on(upper + i / 2, i % 2)];
}

void sinew_find_roles_by_name(rig_body *body)
{
    uint32_t before[ROLE_COUNT];
    memcpy(before, body->roles, sizeof before);
    for (uint32_t side = 0; side < 2; side++) {
        find_arm(body, side);
        find_leg(body, side);
    }
    forget_if_partial(body, before, ROLE_UPPER_ARM);
    forget_if_partial(body, before, ROLE_UPPER_LEG);

    fill(body, ROLE_HEAD, ask("head", "end top nub tip", SIDE_NONE));
    const uint32_t head = body->roles[ROLE_HEAD];
    if (head == SINEW_NONE)
        return;
    fill(body, ROLE_JAW, within(ask("jaw", "end upper", SIDE_NONE), head));
    for (uint32_t side = 0; side < 2; side++)
        fill(body, ROLE_EYE, within(ask("eye eyeball", "end", side), head));
}
