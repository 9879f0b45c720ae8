/* A body: which joints of a rig are its hips, limbs, head and fingers. */
#ifndef SINEW_RIG_BODY_BODY_H
#define SINEW_RIG_BODY_BODY_H

#include "model/model.h"
#include "rig/joints.h"
#include "rig/words.h"

enum { FINGERS = 5, PHALANGES = 3 };

/* Those from ROLE_EYE on are the left side's; see role_on. */
typedef enum body_role {
    ROLE_ROOT,
    ROLE_HIPS,
    ROLE_CHEST, /* it carries the arms */
    ROLE_HEAD,
    ROLE_JAW,
    ROLE_EYE,
    ROLE_SHOULDER,
    ROLE_UPPER_ARM,
    ROLE_LOWER_ARM,
    ROLE_HAND,
    ROLE_UPPER_LEG,
    ROLE_LOWER_LEG,
    ROLE_FOOT,
    ROLE_TOES,
    ROLE_FINGER, /* the thumb's first joint; the little finger's are the last */
    SIDED_ROLES = ROLE_FINGER + FINGERS * PHALANGES - ROLE_EYE,
    ROLE_COUNT = ROLE_EYE + 2 * SIDED_ROLES
} body_role;

static inline uint32_t role_on(uint32_t role, uint32_t side)
{
    return role + side * SIDED_ROLES;
}

/* As VRM 1 spells them. */
extern const char *const sinew_role_names[ROLE_COUNT];

/* Searches take a time that grows with the square of this. */
enum { MOST_BODY_JOINTS = 8192 };

/* The joints that a caller has given roles; SINEW_NONE says that none has it. */
typedef struct role_claims {
    bool made[ROLE_COUNT];
    uint32_t joints[ROLE_COUNT];
} role_claims;

typedef struct body_joint {
    name_words words;
    sinew_vec3 place; /* at rest */
    /* The limb or bone that it belongs to, which need not be above it in the hierarchy: a foot may
     * hang from the root, and Rigify's deforming bones from its controls. */
    uint32_t parent;
    bool weighs; /* on some vertex, and so is no control, whatever its name */
    bool live;   /* it or one below it weighs, or the body has no skin */
    bool usable; /* it is a bone, and no control */
    bool tip;    /* it only marks where its parent ends */
    /* Of the usable joints below it: */
    uint32_t heir;  /* the child on the longest way down, or SINEW_NONE */
    uint32_t forks; /* children that have children */
    float reach;    /* the length of that way */
} body_joint;

typedef struct rig_body {
    const sinew_model *model;
    uint32_t joint_count;
    body_joint *joints;
    uint32_t roles[ROLE_COUNT]; /* a joint, or SINEW_NONE */
    uint32_t carrier;           /* the hips, or the highest joint that goes wherever they go */
    bool has_skin;              /* a mesh covers it, and not only a prop */
    bool sides_are_given;       /* by a claim or by VRM, and not by names or by guessing */
    bool sides_are_named;
} rig_body;

/* Finds what there is; it fails only for lack of memory. */
bool sinew_find_body(sinew_arena *arena, const sinew_model *model, const role_claims *claims,
                     rig_body *body);

/* Whether a body cannot do without the role. */
bool sinew_role_is_vital(uint32_t role);
bool sinew_body_is_whole(const rig_body *body);
/* A joint's role, or SINEW_NONE. */
uint32_t sinew_body_role(const rig_body *body, uint32_t joint);
void sinew_body_swap_sides(rig_body *body);

static inline uint32_t body_at(const rig_body *body, uint32_t role, uint32_t side)
{
    return body->roles[role_on(role, side)];
}

static inline float body_span(const rig_body *body, uint32_t from, uint32_t to)
{
    return vec3_distance(body->joints[from].place, body->joints[to].place);
}

/* Whether `joint` is `top` or belongs to it. */
static inline bool body_holds(const rig_body *body, uint32_t top, uint32_t joint)
{
    while (joint != top && joint != SINEW_NONE)
        joint = body->joints[joint].parent;
    return joint != SINEW_NONE;
}

/* The lowest joint that holds both, or SINEW_NONE. */
static inline uint32_t body_fork(const rig_body *body, uint32_t a, uint32_t b)
{
    while (a != SINEW_NONE && !body_holds(body, a, b))
        a = body->joints[a].parent;
    return a;
}

/* From hip to ankle, of a whole body. */
float sinew_body_leg(const rig_body *body);

/* The steps of sinew_find_body. Each fills only roles that are empty. */
bool sinew_survey_joints(sinew_arena *arena, rig_body *body);
void sinew_find_roles_by_name(rig_body *body);
void sinew_find_limbs_by_shape(rig_body *body);
void sinew_find_fingers(rig_body *body, uint32_t side);

#endif
