#include "graph/schema.h"

#define NAMES(array)                                                                               \
    {                                                                                              \
        array, SINEW_COUNT(array)                                                                  \
    }
#define SCHEMA(fields, defaults)                                                                   \
    {                                                                                              \
        fields, SINEW_COUNT(fields), &(defaults), sizeof(defaults)                                 \
    }
#define KIND(name) (1U << SINEW_NODE_##name)

const char *const sinew_kind_names[] = {
    "player", "rest",  "set",     "lerp",     "space1d", "space2d",  "additive",
    "layer",  "speed", "channel", "callback", "queue",   "machine",  "two_bone",
    "aim",    "chain", "feet",    "springs",  "ragdoll", "retarget", "mirror"};

const kind_schema sinew_kind_schemas[] = {
    [SINEW_NODE_SET] = {"inputs", {NULL}, 1},
    [SINEW_NODE_LERP] = {NULL, {"from", "to"}, 2},
    [SINEW_NODE_SPACE_1D] = {"inputs", {NULL}, 1},
    [SINEW_NODE_SPACE_2D] = {"inputs", {NULL}, 1},
    [SINEW_NODE_ADDITIVE] = {NULL, {"base", "over"}, 2},
    [SINEW_NODE_LAYER] = {NULL, {"base", "over"}, 2},
    [SINEW_NODE_SPEED] = {NULL, {"input"}, 1},
    [SINEW_NODE_CHANNEL] = {NULL, {"input"}, 0},
    [SINEW_NODE_CALLBACK] = {NULL, {"input"}, 0},
    [SINEW_NODE_QUEUE] = {NULL, {"input"}, 0},
    [SINEW_NODE_MACHINE] = {"states", {NULL}, 1},
    [SINEW_NODE_TWO_BONE] = {NULL, {"input"}, 0},
    [SINEW_NODE_AIM] = {NULL, {"input"}, 0},
    [SINEW_NODE_CHAIN] = {NULL, {"input"}, 0},
    [SINEW_NODE_FEET] = {NULL, {"input"}, 0},
    [SINEW_NODE_SPRINGS] = {NULL, {"input"}, 0},
    [SINEW_NODE_RAGDOLL] = {NULL, {"input"}, 0},
    [SINEW_NODE_RETARGET] = {NULL, {"input"}, 0},
    [SINEW_NODE_MIRROR] = {NULL, {"input"}, 1},
};

static const char *const modes[] = {"loop", "once", "ping-pong"};
static const char *const units[] = {"seconds", "cycles"};
static const char *const styles[] = {"smooth", "linear", "inertial"};
static const char *const types[] = {"number", "flag", "trigger"};

static const sinew_blueprint head_defaults = {.find_feet = true};
static const field head_fields[] = {
    {"joint", FIELD_TEXT, offsetof(sinew_blueprint, root_joint)},
    {"turn", FIELD_FLAG, offsetof(sinew_blueprint, root_turns)},
    {"rise", FIELD_FLAG, offsetof(sinew_blueprint, root_rises)},
    {NULL, FIELD_FLAG, offsetof(sinew_blueprint, find_feet)},
};
const record_schema sinew_head_schema = SCHEMA(head_fields, head_defaults);

#define SOLVERS (KIND(TWO_BONE) | KIND(AIM) | KIND(CHAIN))
#define NODE_FIELD(name, type) #name, type, offsetof(sinew_node, name)
static const sinew_node node_defaults = {.speed = {1},
                                         .weight = {1},
                                         .normalize = true,
                                         .max_playing = 4,
                                         .capacity = 4,
                                         .forward = {0, 0, 1},
                                         .max_angle = 3.14159265f,
                                         .max_step = 0.5f,
                                         .max_tilt = 0.7f,
                                         .iterations = 64};
static const field node_fields[] = {
    {"type", FIELD_CHOICE, offsetof(sinew_node, kind), .choices = NAMES(sinew_kind_names)},
    {NULL, FIELD_TEXT, offsetof(sinew_node, name)},
    {NODE_FIELD(clip, FIELD_TEXT), KIND(PLAYER)},
    {NODE_FIELD(mode, FIELD_CHOICE), KIND(PLAYER), .choices = NAMES(modes)},
    {NODE_FIELD(start, FIELD_FLOAT), KIND(PLAYER)},
    {NODE_FIELD(time, FIELD_TEXT), KIND(PLAYER)},
    {NODE_FIELD(unit, FIELD_CHOICE), KIND(PLAYER), .choices = NAMES(units)},
    {NODE_FIELD(speed, FIELD_VALUE), KIND(PLAYER) | KIND(SPEED)},
    {NODE_FIELD(weight, FIELD_VALUE), KIND(LERP) | KIND(ADDITIVE) | KIND(LAYER) | KIND(CHANNEL) |
                                          KIND(CALLBACK) | SOLVERS | KIND(FEET) | KIND(SPRINGS) |
                                          KIND(RAGDOLL) | KIND(RETARGET)},
    {NODE_FIELD(x, FIELD_VALUE), KIND(SPACE_1D) | KIND(SPACE_2D), .required = true},
    {NODE_FIELD(y, FIELD_VALUE), KIND(SPACE_2D), .required = true},
    {NODE_FIELD(value, FIELD_VALUE), KIND(CHANNEL)},
    {NODE_FIELD(sync, FIELD_FLAG), KIND(SET) | KIND(LERP) | KIND(SPACE_1D) | KIND(SPACE_2D)},
    {NODE_FIELD(slerp, FIELD_FLAG), KIND(LERP)},
    {NODE_FIELD(add, FIELD_FLAG), KIND(CHANNEL)},
    {NODE_FIELD(normalize, FIELD_FLAG), KIND(SET)},
    {NODE_FIELD(mask, FIELD_TEXT), KIND(ADDITIVE) | KIND(LAYER) | KIND(RETARGET)},
    {NODE_FIELD(channel, FIELD_TEXT), KIND(CHANNEL)},
    {NODE_FIELD(reference, FIELD_TEXT), KIND(ADDITIVE)},
    {NODE_FIELD(reference_time, FIELD_FLOAT), KIND(ADDITIVE)},
    {NODE_FIELD(initial, FIELD_TEXT), KIND(MACHINE)},
    {NODE_FIELD(max_playing, FIELD_COUNT), KIND(QUEUE) | KIND(MACHINE)},
    {NODE_FIELD(capacity, FIELD_COUNT), KIND(QUEUE)},
    {NODE_FIELD(joint, FIELD_TEXT), SOLVERS, .required = true},
    {NODE_FIELD(middle, FIELD_TEXT), KIND(TWO_BONE)},
    {NODE_FIELD(root, FIELD_TEXT), SOLVERS},
    {NODE_FIELD(pelvis, FIELD_TEXT), KIND(FEET)},
    {NODE_FIELD(target, FIELD_POINT), SOLVERS, .required = true},
    {NODE_FIELD(pole, FIELD_POINT), KIND(TWO_BONE)},
    {NODE_FIELD(hinge, FIELD_VECTOR), KIND(TWO_BONE)},
    {NODE_FIELD(eye, FIELD_VECTOR), KIND(AIM)},
    {NODE_FIELD(forward, FIELD_VECTOR), KIND(AIM)},
    {NODE_FIELD(up, FIELD_VECTOR), KIND(AIM)},
    {NODE_FIELD(softness, FIELD_FLOAT), KIND(TWO_BONE)},
    {NODE_FIELD(max_angle, FIELD_FLOAT), KIND(AIM)},
    {NODE_FIELD(floor, FIELD_FLOAT), KIND(FEET)},
    {NODE_FIELD(max_step, FIELD_FLOAT), KIND(FEET)},
    {NODE_FIELD(max_tilt, FIELD_FLOAT), KIND(FEET)},
    {NODE_FIELD(iterations, FIELD_COUNT), KIND(CHAIN)},
    {NODE_FIELD(position, FIELD_POINT), KIND(SPRINGS)},
    {NODE_FIELD(heading, FIELD_VALUE), KIND(SPRINGS)},
};
const record_schema sinew_node_schema = SCHEMA(node_fields, node_defaults);

static const sinew_input input_defaults = {.weight = {1}};
static const field input_fields[] = {
    {"weight", FIELD_VALUE, offsetof(sinew_input, weight), KIND(SET)},
    {"x", FIELD_FLOAT, offsetof(sinew_input, at.x), KIND(SPACE_1D) | KIND(SPACE_2D)},
    {"y", FIELD_FLOAT, offsetof(sinew_input, at.y), KIND(SPACE_2D)},
    {NULL, FIELD_TEXT, offsetof(sinew_input, state)},
};
const record_schema sinew_input_schema = SCHEMA(input_fields, input_defaults);

#define TRANSITION_FIELD(name, type) #name, type, offsetof(sinew_transition, name)
static const sinew_transition transition_defaults = {
    .exit_time = -1, .fade = 0.2f, .interruptible = true};
static const field transition_fields[] = {
    {TRANSITION_FIELD(from, FIELD_TEXT)},
    {TRANSITION_FIELD(to, FIELD_TEXT)},
    {TRANSITION_FIELD(when, FIELD_TEXT)},
    {TRANSITION_FIELD(exit_time, FIELD_FLOAT)},
    {TRANSITION_FIELD(fade, FIELD_FLOAT)},
    {TRANSITION_FIELD(style, FIELD_CHOICE), .choices = NAMES(styles)},
    {TRANSITION_FIELD(start, FIELD_FLOAT)},
    {TRANSITION_FIELD(sync, FIELD_FLAG)},
    {TRANSITION_FIELD(interruptible, FIELD_FLAG)},
    {TRANSITION_FIELD(restart, FIELD_FLAG)},
};
const record_schema sinew_transition_schema = SCHEMA(transition_fields, transition_defaults);

static const sinew_node_limit limit_defaults = {0};
static const field limit_fields[] = {
    {"joint", FIELD_TEXT, offsetof(sinew_node_limit, joint)},
    {"axis", FIELD_VECTOR, offsetof(sinew_node_limit, axis)},
    {"min_angle", FIELD_FLOAT, offsetof(sinew_node_limit, min_angle)},
    {"max_angle", FIELD_FLOAT, offsetof(sinew_node_limit, max_angle)},
    {"swing", FIELD_FLOAT, offsetof(sinew_node_limit, swing)},
};
const record_schema sinew_limit_schema = SCHEMA(limit_fields, limit_defaults);

static const sinew_node_leg leg_defaults = {0};
static const field leg_fields[] = {
    {"joint", FIELD_TEXT, offsetof(sinew_node_leg, joint)},
    {"middle", FIELD_TEXT, offsetof(sinew_node_leg, middle)},
    {"root", FIELD_TEXT, offsetof(sinew_node_leg, root)},
    {"hinge", FIELD_VECTOR, offsetof(sinew_node_leg, hinge)},
    {"ground", FIELD_VALUE, offsetof(sinew_node_leg, ground)},
};
const record_schema sinew_leg_schema = SCHEMA(leg_fields, leg_defaults);

static const sinew_node_chain chain_defaults = {.stiffness = 10, .drag = 0.4f};
static const field chain_fields[] = {
    {"joint", FIELD_TEXT, offsetof(sinew_node_chain, joint)},
    {"center", FIELD_TEXT, offsetof(sinew_node_chain, center)},
    {"radius", FIELD_FLOAT, offsetof(sinew_node_chain, radius)},
    {"stiffness", FIELD_FLOAT, offsetof(sinew_node_chain, stiffness)},
    {"drag", FIELD_FLOAT, offsetof(sinew_node_chain, drag)},
    {"gravity", FIELD_VECTOR, offsetof(sinew_node_chain, gravity)},
};
const record_schema sinew_chain_schema = SCHEMA(chain_fields, chain_defaults);

static const sinew_node_collider collider_defaults = {0};
static const field collider_fields[] = {
    {"joint", FIELD_TEXT, offsetof(sinew_node_collider, joint)},
    {"at", FIELD_VECTOR, offsetof(sinew_node_collider, at)},
    {"along", FIELD_VECTOR, offsetof(sinew_node_collider, along)},
    {"radius", FIELD_FLOAT, offsetof(sinew_node_collider, radius)},
};
const record_schema sinew_collider_schema = SCHEMA(collider_fields, collider_defaults);

const list_schema sinew_list_schemas[] = {
    {"transitions", &sinew_transition_schema, SINEW_NODE_MACHINE,
     offsetof(sinew_node, transitions)},
    {"limits", &sinew_limit_schema, SINEW_NODE_CHAIN, offsetof(sinew_node, limits)},
    {"legs", &sinew_leg_schema, SINEW_NODE_FEET, offsetof(sinew_node, legs)},
    {"chains", &sinew_chain_schema, SINEW_NODE_SPRINGS, offsetof(sinew_node, chains)},
    {"colliders", &sinew_collider_schema, SINEW_NODE_SPRINGS, offsetof(sinew_node, colliders)},
};

static const sinew_parameter parameter_defaults = {0};
static const field parameter_fields[] = {
    {NULL, FIELD_TEXT, offsetof(sinew_parameter, name)},
    {NULL, FIELD_CHOICE, offsetof(sinew_parameter, type), .choices = NAMES(types)},
    {NULL, FIELD_FLOAT, offsetof(sinew_parameter, initial)},
};
const record_schema sinew_parameter_schema = SCHEMA(parameter_fields, parameter_defaults);

static const sinew_mask_part mask_part_defaults = {0};
static const field mask_part_fields[] = {
    {NULL, FIELD_TEXT, offsetof(sinew_mask_part, mask)},
    {NULL, FIELD_TEXT, offsetof(sinew_mask_part, target)},
    {NULL, FIELD_FLOAT, offsetof(sinew_mask_part, weight)},
};
const record_schema sinew_mask_part_schema = SCHEMA(mask_part_fields, mask_part_defaults);

static const sinew_clip_event event_defaults = {0};
static const field event_fields[] = {
    {"clip", FIELD_TEXT, offsetof(sinew_clip_event, clip)},
    {"name", FIELD_TEXT, offsetof(sinew_clip_event, event.name)},
    {"time", FIELD_FLOAT, offsetof(sinew_clip_event, event.time)},
};
const record_schema sinew_event_schema = SCHEMA(event_fields, event_defaults);

static const sinew_marker marker_defaults = {0};
static const field marker_fields[] = {{NULL, FIELD_TEXT, offsetof(sinew_marker, name)}};
const record_schema sinew_marker_schema = SCHEMA(marker_fields, marker_defaults);

const char *sinew_node_path(sinew_arena *arena, const char *owner_path, const sinew_node *owner,
                            const sinew_input *input, uint32_t index)
{
    if (input->node && input->node->name)
        return sinew_arena_format(arena, "nodes.%s", input->node->name);
    if (!owner)
        return "root";
    const kind_schema *kind = &sinew_kind_schemas[owner->kind];
    if (owner->kind == SINEW_NODE_MACHINE)
        return sinew_arena_format(arena, "%s.states.%s", owner_path,
                                  input->state ? input->state : "");
    return kind->list ? sinew_arena_format(arena, "%s.inputs[%u].play", owner_path, index)
                      : sinew_arena_format(arena, "%s.%s", owner_path, kind->roles[index]);
}
