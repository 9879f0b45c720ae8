/* Finding what a take drives. */
#include "base/math.h"
#include "formats/fbx/take.h"

/* A property that a take may drive: of a node, a blend channel, or neither. */
typedef struct target {
    fbx_node *node;
    fbx_weight *weight;
    fbx_slot slot;
    sinew_vec3 stored;
} target;

static bool find_target(const fbx_take *take, const fbx_object *object, const char *property,
                        target *found)
{
    fbx_slot slot = sinew_fbx_slot(property);
    *found = (target){0};
    if (object->kind == FBX_MODEL && object->node && slot != FBX_SLOTS) {
        *found = (target){object->node, NULL, slot, object->node->placement.slots[slot]};
        return true;
    }
    if (!sinew_fbx_find_weight(take->r, object, property, &found->weight))
        return false;
    found->stored.x = found->weight ? found->weight->percent : 0;
    return true;
}

static bool has_curve(const fbx_motion *motion)
{
    return motion->records[0] || motion->records[1] || motion->records[2];
}

/* A layer drives a property once, though Blender reaches a blend channel by two names. */
static bool append_driver(fbx_take *take, fbx_driver **list, fbx_slot slot,
                          const fbx_motion *motion)
{
    const fbx_layer *layer = take->layers.items[take->layers.count - 1];
    for (; *list; list = &(*list)->next) {
        if ((*list)->layer == layer && (*list)->slot == slot) {
            if (!has_curve(&(*list)->motion))
                (*list)->motion = *motion;
            return true;
        }
    }
    *list = SINEW_NEW(take->arena, fbx_driver, 1);
    if (*list)
        **list = (fbx_driver){slot, layer, *motion};
    return *list != NULL;
}

/* Counts the curves that ever leave `*still`, or for NULL their own first value. One that cannot be
 * read counts too. */
static bool count_changing(const fbx_take *take, const fbx_motion *motion, const float *still,
                           size_t *count)
{
    for (int i = 0; i < 3; i++) {
        fbx_curve curve;
        if (!sinew_fbx_read_curve(take->arena, &take->r->document, motion->records[i], 0, &curve)) {
            if (take->r->context->status != SINEW_ERROR_DATA)
                return false;
            ++*count;
            continue;
        }
        uint32_t same = 0;
        while (same < curve.key_count &&
               curve.keys[same].value == (still ? *still : curve.keys[0].value))
            same++;
        *count += same < curve.key_count;
    }
    return true;
}

static bool add_driver(fbx_take *take, const target *t, const fbx_motion *motion)
{
    if (t->node)
        return (t->node->drivers || SINEW_PUSH(take->arena, &take->nodes, t->node)) &&
               append_driver(take, &t->node->drivers, t->slot, motion);
    if (!t->weight)
        return count_changing(take, motion, NULL, &take->r->tally.unused_curves);
    if (t->weight->first_channel == SINEW_NONE) {
        size_t changing = 0;
        if (!count_changing(take, motion, &t->weight->percent, &changing))
            return false;
        if (changing == 0)
            return true;
        if (!sinew_fbx_add_user_channel(take->r, t->weight))
            return false;
    }
    for (fbx_weight *weight = t->weight; weight; weight = weight->twin)
        if (!(weight->drivers || SINEW_PUSH(take->arena, &take->weights, weight)) ||
            !append_driver(take, &weight->drivers, t->slot, motion))
            return false;
    return true;
}

/* Of "d|Y" or "Y"; a property with one number has any other name. */
static int component_of(const char *name)
{
    const char *bar = strchr(name, '|');
    name = bar ? bar + 1 : name;
    return fbx_same(name, "Y") ? 1 : fbx_same(name, "Z") ? 2 : 0;
}

static fbx_motion motion_of_curve_node(const fbx_object *curve_node, sinew_vec3 stored)
{
    fbx_motion motion = {0};
    vec3_store(motion.values, stored);
    for (const fbx_record *property = curve_node->properties; property; property = property->next) {
        fbx_record values = sinew_fbx_property_values(property);
        float *value = &motion.values[component_of(values.name)];
        *value = (float)sinew_fbx_real(&values, 0, *value);
    }
    FBX_EACH_LINK (link, curve_node->sources, FBX_CURVE)
        motion.records[component_of(link->property)] = link->object->record;
    return motion;
}

/* Stacks, layers and curve nodes may each be linked many times over, which multiplies the visits.
 */
static bool visit(const fbx_take *take, const fbx_object *object)
{
    uint64_t count = 1;
    for (const fbx_link *link = object->sources; link; link = link->next)
        count++;
    for (const fbx_record *property = object->properties; property; property = property->next)
        count++;
    return sinew_spend(take->r->context, count * sizeof(fbx_driver));
}

static bool gather_curve_node(fbx_take *take, const fbx_object *curve_node)
{
    for (const fbx_link *link = curve_node->destinations; link; link = link->next) {
        target t;
        if (!sinew_spend(take->r->context, sizeof *link))
            return false;
        if (!*link->property || link->object->kind == FBX_LAYER)
            continue;
        if (!visit(take, curve_node) || !find_target(take, link->object, link->property, &t))
            return false;
        fbx_motion motion = motion_of_curve_node(curve_node, t.stored);
        if (!add_driver(take, &t, &motion))
            return false;
    }
    return true;
}

static bool add_layer(fbx_take *take, const fbx_layer *given)
{
    fbx_layer *layer = SINEW_COPY(take->arena, given, 1);
    return layer && SINEW_PUSH(take->arena, &take->layers, layer);
}

static fbx_layer read_layer(const fbx_object *object)
{
    int64_t mode = sinew_fbx_property_integer(object, "BlendMode", 0);
    fbx_layer layer = {
        mode == 0   ? FBX_BLEND_ADD
        : mode == 2 ? FBX_BLEND_TOWARD
                    : FBX_BLEND_REPLACE,
        sinew_fbx_property_integer(object, "RotationAccumulationMode", 0) == 0,
        sinew_fbx_property_integer(object, "ScaleAccumulationMode", 0) == 0,
        .weight.values = {(float)sinew_fbx_property_real(object, "Weight", 100)},
    };
    FBX_EACH_LINK (link, object->sources, FBX_CURVE_NODE)
        if (fbx_same(link->property, "Weight"))
            layer.weight = motion_of_curve_node(link->object, vec3_load(layer.weight.values));
    return layer;
}

bool sinew_fbx_gather_stack(fbx_take *take, const fbx_object *stack)
{
    const fbx_link *first = fbx_find_link(stack->sources, FBX_LAYER);
    FBX_EACH_LINK (link, first, FBX_LAYER) {
        if (!visit(take, link->object))
            return false;
        if (sinew_fbx_property_integer(link->object, "Mute", 0))
            continue;
        fbx_layer layer = link == first ? (fbx_layer){FBX_BLEND_REPLACE} : read_layer(link->object);
        if (!add_layer(take, &layer))
            return false;
        FBX_EACH_LINK (member, link->object->sources, FBX_CURVE_NODE)
            if (!*member->property && !gather_curve_node(take, member->object))
                return false;
    }
    return true;
}

static void include_channel(fbx_motion *motion, int component, const fbx_record *channel)
{
    motion->records[component] = channel;
    motion->values[component] =
        (float)sinew_fbx_real(fbx_child(channel, "Default"), 0, motion->values[component]);
}

static const char *property_of_channel(const fbx_record *channel)
{
    const char *name = sinew_fbx_text(channel, 0);
    return fbx_same(name, "T")   ? "Lcl Translation"
           : fbx_same(name, "R") ? "Lcl Rotation"
           : fbx_same(name, "S") ? "Lcl Scaling"
                                 : name;
}

static bool gather_channel(fbx_take *take, const fbx_object *object, const fbx_record *channel,
                           const char *property)
{
    target t;
    if (!find_target(take, object, property, &t))
        return false;
    fbx_motion motion = {0};
    vec3_store(motion.values, t.stored);
    include_channel(&motion, 0, channel);
    FBX_EACH_CHILD (part, channel, "Channel")
        include_channel(&motion, component_of(sinew_fbx_text(part, 0)), part);
    return add_driver(take, &t, &motion);
}

static bool gather_object(fbx_take *take, const fbx_object *object, const fbx_record *record)
{
    FBX_EACH_CHILD (channel, record, "Channel") {
        const char *name = sinew_fbx_text(channel, 0);
        if (!fbx_same(name, "Transform")) {
            if (!gather_channel(take, object, channel, name))
                return false;
            continue;
        }
        FBX_EACH_CHILD (part, channel, "Channel")
            if (!gather_channel(take, object, part, property_of_channel(part)))
                return false;
    }
    return true;
}

bool sinew_fbx_gather_take(fbx_take *take, const fbx_record *record)
{
    if (!add_layer(take, &(fbx_layer){FBX_BLEND_REPLACE}))
        return false;
    for (const fbx_record *each = record->children; each; each = each->next) {
        const fbx_object *object = sinew_fbx_object(&take->r->document, each, 0);
        if (object && !gather_object(take, object, each))
            return false;
    }
    return true;
}
