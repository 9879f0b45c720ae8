#include "graph/schema.h"

/* What lies before each record. */
typedef struct record_header {
    void *last; /* of the list, in its first record */
    size_t index;
} record_header;

typedef struct own_blueprint {
    sinew_blueprint blueprint;
    sinew_arena arena; /* holds all of it, this struct too */
    bool failed;
    /* What every add returns once one has failed. */
    union {
        sinew_node node;
        sinew_input input;
        sinew_transition transition;
        sinew_parameter parameter;
        sinew_mask_part mask_part;
        sinew_clip_event event;
        sinew_marker marker;
        sinew_node_limit limit;
        sinew_node_leg leg;
        sinew_node_chain chain;
        sinew_node_collider collider;
    } stand_in;
} own_blueprint;

sinew_blueprint *sinew_blueprint_create(sinew_context *context)
{
    sinew_arena arena = {.context = context};
    own_blueprint *own = SINEW_NEW(&arena, own_blueprint, 1);
    if (!own)
        return NULL;
    own->blueprint = *(const sinew_blueprint *)sinew_head_schema.defaults;
    own->arena = arena;
    return &own->blueprint;
}

void sinew_blueprint_destroy(sinew_blueprint *blueprint)
{
    if (blueprint) {
        sinew_arena arena = *sinew_blueprint_arena(blueprint);
        sinew_arena_release(&arena);
    }
}

sinew_arena *sinew_blueprint_arena(sinew_blueprint *blueprint)
{
    return &((own_blueprint *)blueprint)->arena;
}

bool sinew_blueprint_is_whole(sinew_context *context, const sinew_blueprint *blueprint)
{
    return !((const own_blueprint *)blueprint)->failed ||
           sinew_fail_as(context, SINEW_ERROR_MEMORY,
                         "there was no memory for the whole blueprint");
}

uint32_t sinew_record_index(const void *record)
{
    return (uint32_t)((const record_header *)record)[-1].index;
}

void *sinew_blueprint_append(sinew_blueprint *blueprint, void *list, const record_schema *schema)
{
    own_blueprint *own = (own_blueprint *)blueprint;
    record_header *header =
        own->failed ? NULL : sinew_arena_new(&own->arena, 1, sizeof *header + schema->size);
    own->failed = !header;
    if (!header)
        return memcpy(&own->stand_in, schema->defaults, schema->size);

    void *record = memcpy(header + 1, schema->defaults, schema->size), *first = next_record(list);
    record_header *first_header = first ? (record_header *)first - 1 : header;
    header->index = first ? sinew_record_index(first_header->last) + 1 : 0;
    memcpy(first ? first_header->last : list, &record, sizeof record);
    first_header->last = record;
    return record;
}

sinew_node *sinew_blueprint_add_node(sinew_blueprint *blueprint, sinew_node_kind kind)
{
    sinew_node *node = sinew_blueprint_append(blueprint, &blueprint->nodes, &sinew_node_schema);
    node->kind = kind;
    return node;
}

sinew_node *sinew_blueprint_add_player(sinew_blueprint *blueprint, const char *clip)
{
    sinew_node *node = sinew_blueprint_add_node(blueprint, SINEW_NODE_PLAYER);
    node->clip = clip;
    return node;
}

sinew_input *sinew_blueprint_add_input(sinew_blueprint *blueprint, sinew_node *owner,
                                       sinew_node *input)
{
    sinew_input *added = sinew_blueprint_append(blueprint, &owner->inputs, &sinew_input_schema);
    added->node = input;
    return added;
}

sinew_transition *sinew_blueprint_add_transition(sinew_blueprint *blueprint, sinew_node *machine,
                                                 const char *from, const char *to, const char *when)
{
    sinew_transition *added =
        sinew_blueprint_append(blueprint, &machine->transitions, &sinew_transition_schema);
    added->from = from;
    added->to = to;
    added->when = when;
    return added;
}

sinew_node_limit *sinew_blueprint_add_limit(sinew_blueprint *blueprint, sinew_node *owner,
                                            const char *joint)
{
    sinew_node_limit *added =
        sinew_blueprint_append(blueprint, &owner->limits, &sinew_limit_schema);
    added->joint = joint;
    return added;
}

sinew_node_leg *sinew_blueprint_add_leg(sinew_blueprint *blueprint, sinew_node *owner,
                                        const char *joint)
{
    sinew_node_leg *added = sinew_blueprint_append(blueprint, &owner->legs, &sinew_leg_schema);
    added->joint = joint;
    return added;
}

sinew_node_chain *sinew_blueprint_add_chain(sinew_blueprint *blueprint, sinew_node *owner,
                                            const char *joint)
{
    sinew_node_chain *added =
        sinew_blueprint_append(blueprint, &owner->chains, &sinew_chain_schema);
    added->joint = joint;
    return added;
}

sinew_node_collider *sinew_blueprint_add_collider(sinew_blueprint *blueprint, sinew_node *owner,
                                                  const char *joint)
{
    sinew_node_collider *added =
        sinew_blueprint_append(blueprint, &owner->colliders, &sinew_collider_schema);
    added->joint = joint;
    return added;
}

sinew_parameter *sinew_blueprint_add_parameter(sinew_blueprint *blueprint, const char *name,
                                               sinew_parameter_type type)
{
    sinew_parameter *added =
        sinew_blueprint_append(blueprint, &blueprint->parameters, &sinew_parameter_schema);
    *added = (sinew_parameter){NULL, name, type, 0};
    return added;
}

sinew_mask_part *sinew_blueprint_add_mask_part(sinew_blueprint *blueprint, const char *mask,
                                               const char *target, float weight)
{
    sinew_mask_part *added =
        sinew_blueprint_append(blueprint, &blueprint->mask_parts, &sinew_mask_part_schema);
    *added = (sinew_mask_part){NULL, mask, target, weight};
    return added;
}

sinew_clip_event *sinew_blueprint_add_event(sinew_blueprint *blueprint, const char *clip,
                                            const char *name, float time)
{
    sinew_clip_event *added =
        sinew_blueprint_append(blueprint, &blueprint->events, &sinew_event_schema);
    *added = (sinew_clip_event){NULL, clip, {name, time}};
    return added;
}

sinew_marker *sinew_blueprint_add_marker(sinew_blueprint *blueprint, const char *name)
{
    sinew_marker *added =
        sinew_blueprint_append(blueprint, &blueprint->markers, &sinew_marker_schema);
    added->name = name;
    return added;
}
