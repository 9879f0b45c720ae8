/* A blueprint: an animation graph as data, which names what it uses and belongs to no model.
 * docs/graphs.md says what each kind of node does, and gives the same thing as JSON.
 *
 * Each add returns a record with its defaults, for you to fill in, and links it into a list that
 * you only read. Adds never return NULL, and check nothing: sinew_graph_create reports every fault.
 * Strings are not copied, and must live as long as the blueprint is used. */
#ifndef SINEW_BLUEPRINT_H
#define SINEW_BLUEPRINT_H

#include "player.h"

typedef struct sinew_node sinew_node;

typedef enum sinew_parameter_type {
    SINEW_PARAMETER_NUMBER,
    SINEW_PARAMETER_FLAG,   /* 0 or 1 */
    SINEW_PARAMETER_TRIGGER /* a flag that is cleared after an update in which a transition used it
                             */
} sinew_parameter_type;

typedef struct sinew_parameter {
    struct sinew_parameter *next;
    const char *name; /* without spaces or any of < > = ! & | */
    sinew_parameter_type type;
    float initial;
} sinew_parameter;

/* A number, or the parameter that gives it. */
typedef struct sinew_value {
    float constant;
    const char *parameter; /* or NULL */
} sinew_value;

/* A point in a joint's space, or without one in model space. */
typedef struct sinew_point {
    const char *joint;
    sinew_value x, y, z;
} sinew_point;

/* Beside each are the fields of sinew_node that it reads, and its inputs. */
typedef enum sinew_node_kind {
    SINEW_NODE_PLAYER,   /* clip, mode, speed, start, time, unit */
    SINEW_NODE_REST,     /* nothing: the rest pose, or over a base the base alone */
    SINEW_NODE_SET,      /* normalize, sync; inputs with a weight each */
    SINEW_NODE_LERP,     /* weight, slerp, sync; two inputs */
    SINEW_NODE_SPACE_1D, /* x, sync; inputs at an x each */
    SINEW_NODE_SPACE_2D, /* x, y, sync; inputs at an x and a y each */
    SINEW_NODE_ADDITIVE, /* weight, mask, reference, reference_time; a base and what goes over it */
    SINEW_NODE_LAYER,    /* weight, mask; a base and what goes over it */
    SINEW_NODE_SPEED,    /* speed; one input */
    SINEW_NODE_CHANNEL,  /* channel, value, add, weight; one input or none */
    SINEW_NODE_CALLBACK, /* weight; one input or none */
    SINEW_NODE_QUEUE,    /* capacity, max_playing; one input, to play while it is empty, or none */
    SINEW_NODE_MACHINE,  /* initial, max_playing, transitions; inputs with a state's name each */

    /* Each of these has a weight, and one input or none. docs/ik.md describes them. */
    SINEW_NODE_TWO_BONE, /* joint, middle, root, hinge, target, pole, softness */
    SINEW_NODE_AIM,      /* joint, root, target, eye, forward, up, max_angle */
    SINEW_NODE_CHAIN,    /* joint, root, target, iterations, limits */
    SINEW_NODE_FEET,     /* legs, pelvis, floor, max_step, max_tilt */
    SINEW_NODE_SPRINGS,  /* chains, colliders, position, heading */
    SINEW_NODE_RAGDOLL,

    SINEW_NODE_RETARGET, /* weight, mask; one input or none */
    SINEW_NODE_MIRROR    /* one input */
} sinew_node_kind;

typedef struct sinew_input {
    struct sinew_input *next;
    sinew_node *node; /* several inputs may share one, and each then runs its own copy */
    sinew_value weight;
    sinew_vec2 at;
    const char *state;
} sinew_input;

typedef enum sinew_fade_style {
    SINEW_FADE_SMOOTH,
    SINEW_FADE_LINEAR,
    SINEW_FADE_INERTIAL /* the old state stops at once, and its pose and motion die away */
} sinew_fade_style;

/* A state within a state that is a machine is named "outer/inner". */
typedef struct sinew_transition {
    struct sinew_transition *next;
    const char *from, *to; /* from NULL is from any state */
    const char *when;      /* such as "jump and speed > 2 or not grounded"; NULL is always */
    float exit_time;       /* in cycles of the state that it leaves; -1, the default, is any time */
    float fade;            /* seconds; 0.2 by default */
    sinew_fade_style style;
    float start;        /* in cycles of the state that it enters */
    bool sync;          /* enters in step with the state that it leaves, and fades in step */
    bool interruptible; /* true by default */
    bool restart;       /* one from any state may also leave its own target */
} sinew_transition;

/* As a sinew_joint_limit. */
typedef struct sinew_node_limit {
    struct sinew_node_limit *next;
    const char *joint;
    sinew_vec3 axis;
    float min_angle, max_angle, swing;
} sinew_node_limit;

/* As a sinew_limb, to be completed. */
typedef struct sinew_node_leg {
    struct sinew_node_leg *next;
    const char *joint, *middle, *root;
    sinew_vec3 hinge;
    sinew_value ground; /* its height over the floor, unless the program finds another */
} sinew_node_leg;

/* A sinew_spring on a joint, and on each below it. */
typedef struct sinew_node_chain {
    struct sinew_node_chain *next;
    const char *joint, *center;
    float radius, stiffness, drag; /* 0, 10 and 0.4 by default */
    sinew_vec3 gravity;
} sinew_node_chain;

/* A sphere in a joint's space, or a capsule that goes on from there. */
typedef struct sinew_node_collider {
    struct sinew_node_collider *next;
    const char *joint;
    sinew_vec3 at, along;
    float radius;
} sinew_node_collider;

struct sinew_node {
    sinew_node *next;
    sinew_input *inputs;
    sinew_transition *transitions;
    sinew_node_limit *limits;
    sinew_node_leg *legs;     /* with none, the model's are found */
    sinew_node_chain *chains; /* with none, the model's own springs are used */
    sinew_node_collider *colliders;

    sinew_node_kind kind;
    const char *name; /* by which a program finds it; or NULL */

    const char *clip; /* its name, or else its index in digits */
    sinew_play_mode mode;
    float start;      /* in cycles */
    const char *time; /* the parameter that is the player's clock, or NULL */
    sinew_time_unit unit;
    sinew_value speed, weight; /* 1 by default */
    sinew_value x, y, value;
    bool sync, slerp, add;
    bool normalize; /* true by default */
    const char *mask, *channel;
    const char *reference; /* a clip; NULL is the rest pose */
    float reference_time;
    const char *initial;  /* NULL is the first state */
    uint32_t max_playing; /* states or clips that fade at once, 2 to 8; 4 by default */
    uint32_t capacity;    /* clips that wait, 1 to 1024; 4 by default */

    /* These have the meanings and the defaults of ik.h. */
    const char *joint, *middle, *root, *pelvis;
    sinew_point target, pole; /* a pole of all zeros is none */
    sinew_vec3 hinge, eye, forward, up;
    float softness, max_angle, floor, max_step, max_tilt;
    uint32_t iterations;
    /* The character's place in the world, for springs. If all zeros, it follows the root motion. */
    sinew_point position;
    sinew_value heading;
};

/* Part of a mask: a joint with all below it, or the channels of one name. */
typedef struct sinew_mask_part {
    struct sinew_mask_part *next;
    const char *mask, *target;
    float weight;
} sinew_mask_part;

/* One that a clip has in this graph, beside its own. */
typedef struct sinew_clip_event {
    struct sinew_clip_event *next;
    const char *clip;
    sinew_event event;
} sinew_clip_event;

/* The name of events by which clips keep in step. A clip with none of them gets them where the
 * joints of those names touch the ground. The first marker starts a cycle. */
typedef struct sinew_marker {
    struct sinew_marker *next;
    const char *name;
} sinew_marker;

typedef struct sinew_blueprint {
    sinew_node *root;
    bool find_feet; /* to be the markers, if none is named; true by default */
    /* The joint whose travel over the ground is taken out of the pose and given to the caller, or
     * NULL; and whether its turning about Y and its height go with that. */
    const char *root_joint;
    bool root_turns, root_rises;

    sinew_node *nodes;
    sinew_parameter *parameters;
    sinew_mask_part *mask_parts;
    sinew_clip_event *events;
    sinew_marker *markers;
} sinew_blueprint;

/* It allocates from `context`, which must outlive the adds. */
SINEW_API sinew_blueprint *sinew_blueprint_create(sinew_context *context);
SINEW_API void sinew_blueprint_destroy(sinew_blueprint *blueprint);

SINEW_API sinew_node *sinew_blueprint_add_node(sinew_blueprint *blueprint, sinew_node_kind kind);
SINEW_API sinew_node *sinew_blueprint_add_player(sinew_blueprint *blueprint, const char *clip);
SINEW_API sinew_input *sinew_blueprint_add_input(sinew_blueprint *blueprint, sinew_node *owner,
                                                 sinew_node *input);
SINEW_API sinew_transition *sinew_blueprint_add_transition(sinew_blueprint *blueprint,
                                                           sinew_node *machine, const char *from,
                                                           const char *to, const char *when);
SINEW_API sinew_node_limit *sinew_blueprint_add_limit(sinew_blueprint *blueprint, sinew_node *owner,
                                                      const char *joint);
SINEW_API sinew_node_leg *sinew_blueprint_add_leg(sinew_blueprint *blueprint, sinew_node *owner,
                                                  const char *joint);
SINEW_API sinew_node_chain *sinew_blueprint_add_chain(sinew_blueprint *blueprint, sinew_node *owner,
                                                      const char *joint);
SINEW_API sinew_node_collider *sinew_blueprint_add_collider(sinew_blueprint *blueprint,
                                                            sinew_node *owner, const char *joint);
SINEW_API sinew_parameter *sinew_blueprint_add_parameter(sinew_blueprint *blueprint,
                                                         const char *name,
                                                         sinew_parameter_type type);
SINEW_API sinew_mask_part *sinew_blueprint_add_mask_part(sinew_blueprint *blueprint,
                                                         const char *mask, const char *target,
                                                         float weight);
SINEW_API sinew_clip_event *sinew_blueprint_add_event(sinew_blueprint *blueprint, const char *clip,
                                                      const char *name, float time);
SINEW_API sinew_marker *sinew_blueprint_add_marker(sinew_blueprint *blueprint, const char *name);

/* The one in a model's .sinew file; an error if it has none. The model must outlive it. */
SINEW_API sinew_blueprint *sinew_model_to_blueprint(sinew_context *context,
                                                    const sinew_model *model);

#endif
