/* Limbs come first, from claims, VRM's map, names and shape in that order. The trunk is then what
 * joins them. */
#include "rig/body/body.h"

#define FINGER(name) name "Proximal", name "Intermediate", name "Distal"
#define SIDE(side)                                                                                 \
    side "Eye", side "Shoulder", side "UpperArm", side "LowerArm", side "Hand", side "UpperLeg",   \
        side "LowerLeg", side "Foot", side "Toes", side "ThumbMetacarpal", side "ThumbProximal",   \
        side "ThumbDistal", FINGER(side "Index"), FINGER(side "Middle"), FINGER(side "Ring"),      \
        FINGER(side "Little")

/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
const char *const sinew_role_names[ROLE_COUNT] = {"root", "hips",       "chest",      "head",
                                                  "jaw",  SIDE("left"), SIDE("right")};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

/* As shares of a leg. */
#define SHORTEST_TRUNK 0.15f
#define NEAR_THE_HIPS 0.45f
#define FOOT_TO_TOES 0.03f /* the least */

bool sinew_role_is_vital(uint32_t role)
{
    const uint32_t own = role < ROLE_EYE ? role : ROLE_EYE + (role - ROLE_EYE) % SIDED_ROLES;
    return own == ROLE_HIPS || (own >= ROLE_UPPER_ARM && own <= ROLE_FOOT && own != ROLE_HAND);
}

static sinew_vec3 way(const rig_body *body, uint32_t from, uint32_t to)
{
    return vec3_sub(body->joints[to].place, body->joints[from].place);
}

static bool has_limbs(const rig_body *body)
{
    for (uint32_t role = ROLE_EYE; role < ROLE_COUNT; role++)
        if (sinew_role_is_vital(role) && body->roles[role] == SINEW_NONE)
            return false;
    sinew_vec3 trunk = {0};
    for (uint32_t side = 0; side < 2; side++)
        trunk = vec3_add(trunk, way(body, body_at(body, ROLE_UPPER_LEG, side),
                                    body_at(body, ROLE_UPPER_ARM, side)));
    const float leg = sinew_body_leg(body);
    return leg > 0 && vec3_length(trunk) / 2 > SHORTEST_TRUNK * leg;
}

bool sinew_body_is_whole(const rig_body *body)
{
    return has_limbs(body) && body->roles[ROLE_HIPS] != SINEW_NONE;
}

uint32_t sinew_body_role(const rig_body *body, uint32_t joint)
{
    for (uint32_t role = 0; joint != SINEW_NONE && role < ROLE_COUNT; role++)
        if (body->roles[role] == joint)
            return role;
    return SINEW_NONE;
}

void sinew_body_swap_sides(rig_body *body)
{
    for (uint32_t role = ROLE_EYE; role < ROLE_EYE + SIDED_ROLES; role++) {
        const uint32_t left = body->roles[role];
        body->roles[role] = body_at(body, role, SIDE_RIGHT);
        body->roles[role_on(role, SIDE_RIGHT)] = left;
    }
}

float sinew_body_leg(const rig_body *body)
{
    float sum = 0;
    for (uint32_t i = 0; i < 4; i++)
        sum += body_span(body, body_at(body, ROLE_UPPER_LEG + i / 2, i % 2),
                         body_at(body, ROLE_LOWER_LEG + i / 2, i % 2));
    return sum / 2;
}

static void offer(rig_body *body, uint32_t role, uint32_t joint)
{
    if (body->roles[role] == SINEW_NONE && sinew_body_role(body, joint) == SINEW_NONE)
        body->roles[role] = joint;
}

/* VRM's "chest" need not carry the arms, so it is found as on any other rig. */
static void take_given_roles(rig_body *body, const role_claims *claims)
{
    const sinew_joint *joints = body->model->skeleton->joints;
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        body->roles[role] = claims->made[role] ? claims->joints[role] : SINEW_NONE;
    for (uint32_t i = 0; i < body->joint_count; i++)
        for (uint32_t role = 0; *joints[i].humanoid && role < ROLE_COUNT; role++)
            if (role != ROLE_CHEST && strcmp(joints[i].humanoid, sinew_role_names[role]) == 0)
                offer(body, role, i);
    for (uint32_t role = ROLE_EYE; role < ROLE_COUNT; role++)
        body->sides_are_given |= body->roles[role] != SINEW_NONE;
}

static void hang(rig_body *body, uint32_t joint, uint32_t parent)
{
    if (joint != SINEW_NONE && parent != SINEW_NONE && !body_holds(body, parent, joint) &&
        !body_holds(body, joint, parent))
        body->joints[joint].parent = parent;
}

/* Where names give no lower joint or end, they are next in line; but fingers are no hand. */
static void finish_limb(rig_body *body, uint32_t upper)
{
    for (uint32_t role = upper + 1; role < upper + 3; role++) {
        const uint32_t above = body->roles[role - 1];
        if (above != SINEW_NONE && body->joints[above].forks < 2)
            offer(body, role, body->joints[above].heir);
        hang(body, body->roles[role], above);
    }
}

/* The child of `top` that holds `joint`, or SINEW_NONE. */
static uint32_t first_below(const rig_body *body, uint32_t top, uint32_t joint)
{
    while (joint != SINEW_NONE && body->joints[joint].parent != top)
        joint = body->joints[joint].parent;
    return joint;
}

static uint32_t fork_of(const rig_body *body, uint32_t role)
{
    return body_fork(body, body_at(body, role, SIDE_LEFT), body_at(body, role, SIDE_RIGHT));
}

/* The joint itself, unless it has one of these words: then the first above it that has none. */
static uint32_t climb_past(const rig_body *body, uint32_t joint, const char *words)
{
    while (joint != SINEW_NONE && body->joints[joint].parent != SINEW_NONE &&
           sinew_words_have(&body->joints[joint].words, words))
        joint = body->joints[joint].parent;
    return joint;
}

/* 3ds Max's Biped hangs its legs from the spine, and its arms from the neck. */
static void find_hips_and_chest(rig_body *body)
{
    const uint32_t fork = fork_of(body, ROLE_UPPER_LEG);
    for (uint32_t i = fork; i != SINEW_NONE; i = body->joints[i].parent)
        if (sinew_words_have(&body->joints[i].words, "hips hip pelvis"))
            offer(body, ROLE_HIPS, i);
    offer(body, ROLE_HIPS, fork);
    offer(body, ROLE_CHEST, climb_past(body, fork_of(body, ROLE_UPPER_ARM), "neck"));
}

static void find_carrier_and_root(rig_body *body)
{
    const uint32_t hips = body->roles[ROLE_HIPS];
    const float near = NEAR_THE_HIPS * sinew_body_leg(body);
    uint32_t above = body->joints[hips].parent;
    for (body->carrier = hips; above != SINEW_NONE && above != body->roles[ROLE_ROOT] &&
                               body_span(body, hips, above) < near;
         above = body->joints[above].parent)
        body->carrier = above;
    offer(body, ROLE_ROOT, above);
}

/* A spine or a leg that starts beside the hips, and not on them, goes with them all the same. */
static void hang_on_hips(rig_body *body, uint32_t joint)
{
    const uint32_t hips = body->roles[ROLE_HIPS];
    if (joint != SINEW_NONE && !body_holds(body, body->carrier, joint))
        hang(body, first_below(body, body_fork(body, hips, joint), joint), hips);
}

static bool holds_limb(const rig_body *body, uint32_t joint)
{
    for (uint32_t i = 0; i < 4; i++)
        if (body_holds(body, joint, body_at(body, i / 2 ? ROLE_UPPER_LEG : ROLE_UPPER_ARM, i % 2)))
            return true;
    return false;
}

/* The neck is the branch that goes furthest from the hips. The head is where it branches or ends.
 */
static void find_head(rig_body *body)
{
    const uint32_t fork = fork_of(body, ROLE_UPPER_ARM), hips = body->roles[ROLE_HIPS];
    uint32_t head = SINEW_NONE;
    float furthest = 0;
    for (uint32_t i = 0; fork != SINEW_NONE && i < body->joint_count; i++) {
        const body_joint *j = &body->joints[i];
        if (!j->usable || j->tip || j->parent != fork || j->words.side != SIDE_NONE ||
            holds_limb(body, i))
            continue;
        const float distance = body_span(body, hips, j->heir == SINEW_NONE ? i : j->heir);
        head = distance > furthest ? i : head;
        furthest = float_max(furthest, distance);
    }
    for (uint32_t steps = 0; head != SINEW_NONE; steps++) {
        const uint32_t next = body->joints[head].heir;
        if (next == SINEW_NONE || body->joints[next].tip)
            break;
        const sinew_vec3 onward = vec3_normalize(way(body, head, next));
        /* With no mesh to say so, a last bone that is longer than the neck's is the skull. */
        const bool at_top =
            steps > 0 && body->joints[next].heir == SINEW_NONE && !body->has_skin &&
            body_span(body, head, next) > 1.3f * body_span(body, body->joints[head].parent, head);
        if (at_top ||
            (steps > 0 && (body->joints[head].forks > 1 ||
                           vec3_dot(onward, vec3_normalize(way(body, hips, head))) < 0.7f)))
            break;
        head = next;
    }
    offer(body, ROLE_HEAD, head);
}

static void finish_side(rig_body *body, uint32_t side)
{
    const uint32_t foot = body_at(body, ROLE_FOOT, side), toes = body->joints[foot].heir;
    offer(body, role_on(ROLE_SHOULDER, side),
          first_below(body, fork_of(body, ROLE_UPPER_ARM), body_at(body, ROLE_UPPER_ARM, side)));
    if (toes != SINEW_NONE && !body->joints[toes].tip && body->joints[foot].forks < 2 &&
        body_span(body, foot, toes) > FOOT_TO_TOES * sinew_body_leg(body))
        offer(body, role_on(ROLE_TOES, side), toes);
    sinew_find_fingers(body, side);
    hang_on_hips(body, body_at(body, ROLE_UPPER_LEG, side));
    body->sides_are_named = body->joints[foot].words.side != SIDE_NONE;
}

static bool find_roles(sinew_arena *arena, const role_claims *claims, rig_body *body)
{
    if (!sinew_survey_joints(arena, body))
        return false;
    take_given_roles(body, claims);
    sinew_find_roles_by_name(body);
    sinew_find_limbs_by_shape(body);
    for (uint32_t i = 0; i < 4; i++)
        finish_limb(body, role_on(i / 2 ? ROLE_UPPER_LEG : ROLE_UPPER_ARM, i % 2));
    if (has_limbs(body))
        find_hips_and_chest(body);
    if (sinew_body_is_whole(body)) {
        find_carrier_and_root(body);
        hang_on_hips(body, body->roles[ROLE_CHEST]);
        find_head(body);
        finish_side(body, SIDE_LEFT);
        finish_side(body, SIDE_RIGHT);
    }
    for (uint32_t role = 0; role < ROLE_COUNT; role++)
        if (claims->made[role])
            body->roles[role] = claims->joints[role];
    return true;
}

bool sinew_find_body(sinew_arena *arena, const sinew_model *model, const role_claims *claims,
                     rig_body *body)
{
    for (int skinned = model->info.vertex_count > 0; skinned >= 0; skinned--) {
        *body = (rig_body){.model = model, .carrier = SINEW_NONE, .has_skin = skinned};
        if (!find_roles(arena, claims, body))
            return false;
        if (sinew_body_is_whole(body))
            break;
    }
    return true;
}
