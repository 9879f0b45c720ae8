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

const char *const sinew_kind_names[] = {"player",   "rest",     "set",    "lerp",  "space1d",
                                        "space2d",  "additive", "layer",  "speed", "channel",
                                        "callback", "queue",    "machine"};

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

#define NODE_FIELD(name, type) #name, type, offsetof(sinew_node, name)
static const sinew_node node_defaults = {
    .speed = {1}, .weight = {1}, .normalize = true, .max_playing = 4, .capacity = 4};
static const field node_fields[] = {
    {"type", FIELD_CHOICE, offsetof(sinew_node, kind), .choices = NAMES(sinew_kind_names)},
    {NULL, FIELD_TEXT, offsetof(sinew_node, name)},
    {NODE_FIELD(clip, FIELD_TEXT), KIND(PLAYER)},
    {NODE_FIELD(mode, FIELD_CHOICE), KIND(PLAYER), .choices = NAMES(modes)},
    {NODE_FIELD(start, FIELD_FLOAT), KIND(PLAYER)},
    {NODE_FIELD(time, FIELD_TEXT), KIND(PLAYER)},
    {NODE_FIELD(unit, FIELD_CHOICE), KIND(PLAYER), .choices = NAMES(units)},
    {NODE_FIELD(speed, FIELD_VALUE), KIND(PLAYER) | KIND(SPEED)},
    {NODE_FIELD(weight, FIELD_VALUE),
     KIND(LERP) | KIND(ADDITIVE) | KIND(LAYER) | KIND(CHANNEL) | KIND(CALLBACK)},
    {NODE_FIELD(x, FIELD_VALUE), KIND(SPACE_1D) | KIND(SPACE_2D), .required = true},
    {NODE_FIELD(y, FIELD_VALUE), KIND(SPACE_2D), .required = true},
    {NODE_FIELD(value, FIELD_VALUE), KIND(CHANNEL)},
    {NODE_FIELD(sync, FIELD_FLAG), KIND(SET) | KIND(LERP) | KIND(SPACE_1D) | KIND(SPACE_2D)},
    {NODE_FIELD(slerp, FIELD_FLAG), KIND(LERP)},
    {NODE_FIELD(add, FIELD_FLAG), KIND(CHANNEL)},
    {NODE_FIELD(normalize, FIELD_FLAG), KIND(SET)},
    {NODE_FIELD(mask, FIELD_TEXT), KIND(ADDITIVE) | KIND(LAYER)},
    {NODE_FIELD(channel, FIELD_TEXT), KIND(CHANNEL)},
    {NODE_FIELD(reference, FIELD_TEXT), KIND(ADDITIVE)},
    {NODE_FIELD(reference_time, FIELD_FLOAT), KIND(ADDITIVE)},
    {NODE_FIELD(initial, FIELD_TEXT), KIND(MACHINE)},
    {NODE_FIELD(max_playing, FIELD_COUNT), KIND(QUEUE) | KIND(MACHINE)},
    {NODE_FIELD(capacity, FIELD_COUNT), KIND(QUEUE)},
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
