/* A retarget from inside: short programs, with every constant folded in, that need no scratch. */
#ifndef SINEW_RIG_RETARGET_RETARGET_H
#define SINEW_RIG_RETARGET_RETARGET_H

#include "rig/body/stance.h"

#include <sinew/ik.h>
#include <sinew/retarget.h>

/* One rotation on the way from a joint of the source to another. */
typedef struct path_step {
    uint32_t slot;
    uint8_t flip; /* see scale_flip */
    bool upward;
} path_step;

typedef struct source_path {
    const path_step *steps;
    uint32_t count;
} source_path;

/* A frame between those of two joints of the source, in the first one's space. */
typedef struct shared_frame {
    source_path path;
    sinew_quat near, far; /* each in its own joint's space */
    float share;
} shared_frame;

/* A joint's rotation is before * (from^-1 * path * to) * after: the way from what its parent
 * follows to what it follows. The two constants are one matrix, by columns. */
typedef struct turn_step {
    float columns[4][4];
    source_path path;
    const shared_frame *from, *to; /* or NULL */
    uint32_t slot;
    bool plain; /* the path is one step down with no flip, and no frame is shared */
} turn_step;

/* A translation that follows one of the source's. */
typedef struct shift_step {
    sinew_affine map;
    uint32_t source_slot, slot;
} shift_step;

/* A joint that keeps its place on one that is not above it. */
typedef struct tether {
    uint32_t joint, anchor;
    sinew_vec3 place; /* in the anchor's space */
} tether;

/* The point between the hip joints goes where the source's does, scaled. */
typedef struct travel_step {
    uint32_t source_hips, carrier;
    sinew_vec3 source_point, point; /* in their spaces */
    sinew_affine map;               /* from the source's model space to the target's */
    sinew_affine undo_parent;       /* of the carrier, if that holds still */
    bool parent_moves;
} travel_step;

typedef struct retarget_end {
    rig_body body; /* unless the rigs are the same */
    stance stance;
} retarget_end;

struct sinew_retarget {
    sinew_arena arena; /* holds all of it, this struct too */
    sinew_retarget_info info;
    const sinew_model *source_model, *target_model;
    retarget_end source, target;
    sinew_retarget_link *links; /* for each joint of the target */
    uint32_t *channels;         /* for each of the target's, the source's or SINEW_NONE */

    SINEW_LIST(turn_step) turns;
    SINEW_LIST(shift_step) shifts;
    SINEW_LIST(tether) tethers; /* each after any that moves its anchor */
    travel_step travel;         /* for bodies, like these: */
    sinew_limb legs[2];         /* the target's, whose feet may be tethered */
};

/* The steps of creating one. */

/* Links joints that have the same names, parents and rests; `*same` says if all bones do. */
bool sinew_link_same_rig(sinew_retarget *r, sinew_arena *scratch, bool *same);
bool sinew_link_channels(sinew_retarget *r, sinew_arena *scratch);
void sinew_link_bodies(sinew_retarget *r);
/* Joints with no link yet follow their namesakes. Between bodies their parents must be linked. */
bool sinew_link_namesakes(sinew_retarget *r, sinew_arena *scratch);
bool sinew_plan_retarget(sinew_retarget *r);

void sinew_pull_tethers(const sinew_retarget *r, sinew_pose *target);

/* Corrects limbs whose bones stretch, shear or bend in the source between the joints that lead. */
void sinew_aim_limbs(const sinew_retarget *r, const sinew_pose *source, sinew_pose *target);

/* Puts the ankles at their goals, turned as they are. */
void sinew_reach_feet(const sinew_retarget *r, const sinew_vec3 goals[2], sinew_pose *target);

/* Where a joint with a role is, in the target's model space. */
static inline sinew_vec3 source_place(const sinew_retarget *r, const sinew_pose *source,
                                      uint32_t role, uint32_t side)
{
    return affine_point(&r->travel.map,
                        find_point(source, body_at(&r->source.body, role, side), (sinew_vec3){0}));
}

static inline sinew_vec3 target_place(const sinew_retarget *r, const sinew_pose *target,
                                      uint32_t role, uint32_t side)
{
    return find_point(target, body_at(&r->target.body, role, side), (sinew_vec3){0});
}

/* In legs. */
static inline float hip_width(const retarget_end *end)
{
    return body_span(&end->body, body_at(&end->body, ROLE_UPPER_LEG, SIDE_LEFT),
                     body_at(&end->body, ROLE_UPPER_LEG, SIDE_RIGHT)) /
           end->stance.leg;
}

/* The eight bones of the limbs: a role, whose bone runs to the next, and a side. */
enum { LIMB_BONES = 8 };

static inline uint32_t limb_role(uint32_t bone)
{
    return (bone < 4 ? ROLE_UPPER_ARM : ROLE_UPPER_LEG) + bone / 2 % 2;
}

/* Whether both rigs have the bone, and the one follows the other. */
static inline bool limb_is_led(const sinew_retarget *r, uint32_t bone)
{
    const uint32_t role = role_on(limb_role(bone), bone % 2);
    const uint32_t *from = &r->source.body.roles[role], *to = &r->target.body.roles[role];
    return from[1] != SINEW_NONE && to[1] != SINEW_NONE && r->links[*to].source == *from;
}

/* Whether sinew_retarget_plant last held the foot wholly. */
bool sinew_foot_is_planted(const sinew_footing *footing, uint32_t side);

#endif
