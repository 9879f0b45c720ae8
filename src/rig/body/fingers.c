/* Fingers: the chains that end a hand, by their names or else by their order across it. */
#include "rig/body/body.h"

enum { LONGEST_FINGER = 6, MOST_FINGERS = 8 };

typedef struct finger {
    uint32_t joints[LONGEST_FINGER], count; /* from the palm */
    uint32_t kind;                          /* 0 for the thumb; or SINEW_NONE */
} finger;

static uint32_t kind_by_name(const name_words *words)
{
    static const char *const names[FINGERS] = {"thumb", "index pointer", "middle mid", "ring",
                                               "pinky pinkie little small"};
    for (uint32_t kind = FINGERS; kind-- > 0;)
        if (sinew_words_have(words, names[kind]))
            return kind;
    return SINEW_NONE;
}

static finger follow_finger(const rig_body *body, uint32_t joint)
{
    finger f = {.kind = SINEW_NONE};
    for (; joint != SINEW_NONE && f.count < LONGEST_FINGER; joint = body->joints[joint].heir) {
        const body_joint *j = &body->joints[joint];
        f.kind = f.kind == SINEW_NONE ? kind_by_name(&j->words) : f.kind;
        if (!j->tip && (f.kind == 0 || !sinew_words_have(&j->words, "metacarpal carpal palm base")))
            f.joints[f.count++] = joint;
    }
    return f;
}

/* A finger starts below the last joint that branches. */
static bool starts_finger(const rig_body *body, uint32_t hand, uint32_t joint)
{
    const body_joint *j = &body->joints[joint];
    if (!j->usable || joint == hand || !body_holds(body, hand, joint) ||
        (j->parent != hand && body->joints[j->parent].forks < 2))
        return false;
    while (joint != SINEW_NONE && body->joints[joint].forks < 2)
        joint = body->joints[joint].heir;
    return joint == SINEW_NONE;
}

static uint32_t knuckle(const finger *f)
{
    return f->joints[f->count > PHALANGES ? 1 : 0];
}

/* The thumb is the one that ends nearest the wrist and starts so too; the rest follow from it. */
static void order_across(const rig_body *body, uint32_t hand, finger *fingers, uint32_t count)
{
    uint32_t last = hand;
    for (uint32_t kind = 0; kind < count; kind++) {
        finger *nearest = NULL;
        float least = FLT_MAX;
        for (finger *f = fingers; f < fingers + count; f++) {
            float distance = body_span(body, last, knuckle(f));
            distance += kind == 0 ? body_span(body, hand, f->joints[f->count - 1]) : 0;
            if (f->kind == SINEW_NONE && distance < least) {
                nearest = f;
                least = distance;
            }
        }
        if (!nearest)
            return;
        nearest->kind = kind;
        last = nearest->joints[kind == 0 ? SINEW_MIN(2, nearest->count - 1) : nearest->count > 3];
    }
}

static void give_roles(rig_body *body, uint32_t side, const finger *f)
{
    /* Of four joints, the first is in the palm if it is long, and otherwise the last is a tip. */
    const bool has_metacarpal = f->kind != 0 && f->count > PHALANGES &&
                                body_span(body, f->joints[0], f->joints[1]) >
                                    1.5f * body_span(body, f->joints[1], f->joints[2]);
    uint32_t *roles = &body->roles[role_on(ROLE_FINGER + f->kind * PHALANGES, side)];
    if (roles[0] != SINEW_NONE || roles[1] != SINEW_NONE)
        return;
    for (uint32_t i = 0; i < PHALANGES && i < f->count; i++)
        if (sinew_body_role(body, f->joints[i + has_metacarpal]) == SINEW_NONE)
            roles[i] = f->joints[i + has_metacarpal];
}

void sinew_find_fingers(rig_body *body, uint32_t side)
{
    const uint32_t hand = body_at(body, ROLE_HAND, side);
    finger fingers[MOST_FINGERS];
    uint32_t count = 0, named = 0;
    for (uint32_t i = 0; hand != SINEW_NONE && i < body->joint_count && count < MOST_FINGERS; i++) {
        if (!starts_finger(body, hand, i))
            continue;
        fingers[count] = follow_finger(body, i);
        if (fingers[count].count > 1)
            named += fingers[count++].kind != SINEW_NONE;
    }
    if (named == 0 && count >= 3 && count <= FINGERS)
        order_across(body, hand, fingers, count);
    for (uint32_t i = 0; i < count; i++)
        if (fingers[i].kind != SINEW_NONE)
            give_roles(body, side, &fingers[i]);
}
