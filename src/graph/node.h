/* A built graph, and the one interface that all its nodes have.
 *
 * The graph is a tree: a node of the blueprint that is used twice is built twice. A node's part of
 * a character's state is its own bytes, followed by its inputs'. Under a synced blend, nodes are
 * *driven*: their time is the blend's phase, and they keep none. */
#ifndef SINEW_GRAPH_NODE_H
#define SINEW_GRAPH_NODE_H

#include "anim/kernels.h"
#include "anim/mask.h"
#include "graph/gait.h"
#include "graph/travel.h"

#include <sinew/mirror.h>

typedef struct node node;
typedef struct builder builder;

/* A sinew_value, looked up. */
typedef struct operand {
    float constant;
    uint32_t parameter; /* or SINEW_NONE */
} operand;

/* A clip as a graph plays it. */
typedef struct reel {
    timeline line;
    gait gait;
    trail trail; /* if the graph has root motion */
} reel;

/* A node in one character. */
typedef struct site {
    const node *node;
    char *state;
    double phase; /* if it is driven */
} site;

/* Where a node starts. */
typedef struct entry {
    enum { ENTER_AFTER, ENTER_AT_PHASE, ENTER_AT_CYCLES, ENTER_AT_SECONDS } kind;
    double time;   /* for ENTER_AFTER, cycles beyond its own start */
    bool backward; /* time will run backward in it */
    /* The state that a machine starts in, and then those of machines within that. */
    const uint32_t *states;
    uint32_t state_count;
} entry;

typedef struct step {
    double ticks;
    float weight; /* in the pose, for events; at 0 they are silent */
    bool counts;  /* its root motion is wanted */
    /* In a synced group, clips move by `cycles` of phase instead. */
    bool synced, fresh;
    double cycles;
} step;

/* What a synced group asks of its clips: their stretches `ahead` of where they are. */
typedef struct pace_query {
    double ahead;
    bool backward;
    double weight, speed; /* by the nodes on the way down */
    double later;         /* the ticks from now at which fades are weighed */
} pace_query;

/* Weighted sums of stretches, and the least room. */
typedef struct pace_sum {
    stretch total;
    double weight;
    double reversed; /* the weight whose speed a parameter makes negative */
    bool halted;     /* a speed is 0 */
} pace_sum;

/* How far through a node is, by the clip or the synced blend that leads in it. */
typedef struct cursor {
    double cycles, phase;
    double rate;   /* cycles in a tick */
    bool lasts;    /* a clip of some length leads */
    bool runs_on;  /* past its first cycle */
    bool repeats;  /* and does so by itself */
    bool backward; /* `cycles` fell when it last moved, or it started from its end */
    uint32_t clip;
    float seconds;
} cursor;

/* An input that is running, with its weight in the node. */
typedef struct branch {
    site at;
    float weight;
} branch;

/* How much of a node is not nothing. */
typedef struct presence {
    float share; /* at the joint of the root motion, or without one wherever no mask decides */
    bool any;    /* it changes the pose somewhere */
} presence;

typedef struct node_class {
    /* Its inputs are built, and its `bytes` are to be set to its own. */
    bool (*build)(builder *b, const sinew_node *plan, node *n);
    /* Its state is zeroed. NULL starts each branch. */
    void (*start)(sinew_runner *r, const site *at, const entry *how);
    sinew_travel (*advance)(sinew_runner *r, const site *at, const step *by);
    /* Appends its share of a weighted mean to the runner's terms. */
    void (*gather)(sinew_runner *r, const site *at, float weight);
    /* Makes the pose of one that gathered itself as a whole. */
    void (*render)(sinew_runner *r, const site *at, sinew_pose *out);
    /* NULL for one that keeps no step. */
    void (*pace)(sinew_runner *r, const site *at, const pace_query *query, pace_sum *sum);
    /* NULL goes by the first branch that lasts. */
    cursor (*locate)(sinew_runner *r, const site *at);
    /* False past the last. NULL gives the inputs, at a weight of 1. */
    bool (*branch)(sinew_runner *r, const site *at, uint32_t index, branch *out);
    /* Adds what only its kind has. May be NULL. */
    void (*inspect)(const site *at, sinew_node_status *status);
    /* Asked only if it may be nothing. NULL sums its branches. */
    presence (*measure)(sinew_runner *r, const site *at);
} node_class;

struct node {
    const node_class *class;
    const void *own; /* its kind's own definition */
    const node *above, *inputs;
    uint32_t input_count;
    uint32_t offset; /* in the state of the node above */
    uint32_t bytes, history_bytes;
    uint32_t cycles;     /* of phase, after which all its clips are where they were */
    uint32_t id;         /* among the graph's names, or SINEW_NONE */
    uint32_t use;        /* the id of this use alone: above every name's, and rising depth first */
    uint32_t most_terms; /* that it and its inputs may have gathered at once */
    bool driven;
    bool may_be_nothing; /* somewhere in its pose, so that what lies beneath shows */
    const char *path;
};

extern const node_class sinew_player_class, sinew_rest_class, sinew_blend_class, sinew_layer_class,
    sinew_speed_class, sinew_channel_class, sinew_callback_class, sinew_queue_class,
    sinew_machine_class, sinew_solver_class, sinew_springs_class, sinew_ragdoll_class,
    sinew_retarget_class, sinew_mirror_class;

/* An input of a blend that has weight. */
typedef struct portion {
    uint32_t input;
    float weight;
} portion;

/* A blend's latest weights, and what they were for. */
typedef struct weighing {
    sinew_vec2 at;
    uint32_t count;
    float unfilled; /* what the weights lack of 1 */
    portion *shares;
} weighing;

struct sinew_graph {
    sinew_arena arena; /* holds all of it, this struct too */
    sinew_graph_info info;
    const sinew_model *model;
    const sinew_parameter *parameters;
    name_list parameter_names, node_names;
    const reel **reels; /* for each clip; NULL for one that is never played */
    root_motion root_motion;
    const sinew_ragdoll *ragdoll;
    sinew_mirror *mirror;
    node root;

    /* What a runner needs. */
    uint32_t depth;
    uint32_t matrix_count;
    uint32_t most_trigger_uses;
    SINEW_LIST(uint32_t) blend_widths;
};

/* A whole node among the terms of a mean. */
typedef struct whole_term {
    site at;
    float weight;
} whole_term;

/* How many terms of each kind there are. */
typedef struct term_mark {
    uint32_t layers, wholes;
} term_mark;

typedef struct trigger_use {
    const node *machine;
    uint32_t parameter;
} trigger_use;

struct sinew_runner {
    sinew_arena arena; /* holds all of it, this struct too */
    const sinew_graph *graph;
    weighing *weighings; /* for each blend */
    sinew_pose spares[MOST_TERMS];
    sinew_pose *next_pose; /* a stack */
    char *trial_state;
    sinew_affine *matrices;
    sinew_layer *layers;
    whole_term *wholes;
    term_mark terms;

    /* Of the call in progress. */
    float *parameters;
    const sinew_hooks *hooks;
    bool listening; /* for events */
    bool flattening;
    const char *obstacle;
    const sinew_pose *beneath; /* what shows where nothing plays; NULL is the rest pose */
    uint32_t switches_left;
    trigger_use *trigger_uses;
    uint32_t trigger_use_count;
    bool leaving; /* this is within a state that is fading out */
};

static inline float operand_value(const sinew_runner *r, operand value)
{
    return value.parameter == SINEW_NONE ? value.constant : r->parameters[value.parameter];
}

/* A constant speed below 0 plays its clips the other way through a group's phase. A parameter's
 * sign may change, which would make them jump; so it turns the whole group round instead. */
static inline bool mirrors_phase(operand speed)
{
    return speed.parameter == SINEW_NONE && speed.constant < 0;
}

static inline double speed_in_group(const sinew_runner *r, operand speed)
{
    return speed.parameter == SINEW_NONE ? fabsf(speed.constant) : r->parameters[speed.parameter];
}

static inline site input_site(const site *at, uint32_t index)
{
    const node *input = &at->node->inputs[index];
    return (site){input, at->state + input->offset, at->phase};
}

static inline sinew_travel advance_node(sinew_runner *r, const site *at, const step *by)
{
    bool idle = at->node->bytes == 0 && !by->counts && !(r->listening && by->weight > 0);
    return idle ? NO_TRAVEL : at->node->class->advance(r, at, by);
}

static inline void gather_node(sinew_runner *r, const site *at, float weight)
{
    if (weight > 0)
        at->node->class->gather(r, at, weight);
}

static inline void pace_node(sinew_runner *r, const site *at, pace_query query, float weight,
                             pace_sum *sum)
{
    query.weight *= weight;
    if (at->node->class->pace)
        at->node->class->pace(r, at, &query, sum);
}

/* A step for an input that has `weight` in its node. */
static inline step step_within(const step *by, float weight)
{
    step within = *by;
    within.weight *= weight;
    within.counts = by->counts && weight > 0;
    return within;
}

/* The other members of the interface, with their defaults. Starting zeroes the state first. */
void sinew_start_node(sinew_runner *r, const site *at, const entry *how);
void sinew_start_branches(sinew_runner *r, const site *at, const entry *how);
cursor sinew_locate_node(sinew_runner *r, const site *at);
bool sinew_find_branch(sinew_runner *r, const site *at, uint32_t index, branch *out);
presence sinew_measure_node(sinew_runner *r, const site *at);
/* For a node that follows its first input, and leaves its time alone. */
void sinew_pace_first_input(sinew_runner *r, const site *at, const pace_query *query,
                            pace_sum *sum);

/* A node's cursor if it lasts, or else `other`. */
static inline cursor lasting_cursor(sinew_runner *r, const site *at, cursor other)
{
    const cursor own = sinew_locate_node(r, at);
    return own.lasts ? own : other;
}

static inline void add_presence(sinew_runner *r, const site *at, float weight, presence *sum)
{
    const presence own = weight > 0 ? sinew_measure_node(r, at) : (presence){0};
    *sum = (presence){sum->share + weight * own.share, sum->any || own.any};
}

/* The ticks until a cursor is at `cycles`, while time runs the way of the sign of `way`, or for 0
 * stands still. One that repeats comes to a number up to 1 in every lap; otherwise it stays past
 * it. */
double sinew_ticks_until(cursor c, double way, double cycles);

#endif
