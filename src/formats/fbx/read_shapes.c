/* Blend shapes. Each shape, in-between or not, is a morph target with a channel of its own. */
#include "base/math.h"
#include "formats/fbx/reader.h"
#include "io/counted.h"

#include <stdlib.h>

typedef struct shape {
    const fbx_record *record;
    const char *name;
    float stop;
    uint32_t order;
} shape;

typedef struct shape_reader {
    fbx_reader *r;
    sinew_arena *arena;
    fbx_mesh *mesh;
    SINEW_LIST(sinew_morph) morphs;
} shape_reader;

/* The stop at a place in the row, which has the plain mesh, at 0%, in place `zero`. */
static float stop_at(const fbx_weight *weight, uint32_t zero, uint32_t place)
{
    return place == zero ? 0 : weight->stops[place - (place > zero)];
}

/* The two stops around the percentage share the weight, and the outermost pairs go on for ever. */
float sinew_fbx_shape_weight(const fbx_weight *weight, uint32_t shape_index, float percent)
{
    uint32_t zero = 0, low = 0;
    while (zero < weight->shape_count && weight->stops[zero] < 0)
        zero++;
    while (low + 1 < weight->shape_count && stop_at(weight, zero, low + 1) <= percent)
        low++;
    float from = stop_at(weight, zero, low), to = stop_at(weight, zero, low + 1);
    float along = to > from ? (percent - from) / (to - from) : 0;
    uint32_t place = shape_index + (shape_index >= zero);
    return place == low ? 1 - along : place == low + 1 ? along : 0;
}

static sinew_bytes property_key(sinew_arena *arena, const fbx_object *object, const char *property)
{
    size_t length = strlen(property);
    uint8_t *key = sinew_arena_take(arena, sizeof object + length + 1, 1);
    if (key) {
        memcpy(key, &object, sizeof object);
        memcpy(key + sizeof object, property, length + 1);
    }
    return (sinew_bytes){key, sizeof object + length};
}

bool sinew_fbx_name_weight(fbx_reader *r, const fbx_object *object, fbx_weight *weight)
{
    sinew_bytes key = property_key(r->scratch, object, weight->name);
    return key.data &&
           sinew_table_intern(r->scratch, &r->weight_names, key.data, key.size,
                              (uint32_t)r->named_weights.count) != SINEW_NONE &&
           SINEW_PUSH(r->scratch, &r->named_weights, weight);
}

bool sinew_fbx_find_weight(fbx_reader *r, const fbx_object *object, const char *property,
                           fbx_weight **weight)
{
    *weight = fbx_same(property, "DeformPercent") ? object->weight : NULL;
    if (*weight || r->named_weights.count == 0)
        return true;
    sinew_bytes key = property_key(r->scratch, object, property);
    uint32_t found = key.data ? sinew_table_find(&r->weight_names, key.data, key.size) : SINEW_NONE;
    if (found != SINEW_NONE)
        *weight = r->named_weights.items[found];
    return key.data != NULL;
}

/* `percents`, if there is one for each vertex, scale the offsets: Blender's vertex groups. */
static bool read_offsets(const shape_reader *s, const fbx_record *record,
                         const fbx_numbers *percents, sinew_morph *morph)
{
    fbx_numbers points, position_list, normal_list;
    if (!sinew_fbx_numbers(s->arena, record, "Indexes", FBX_INTS, &points) ||
        !sinew_fbx_numbers(s->arena, record, "Vertices", FBX_FLOATS, &position_list) ||
        !sinew_fbx_numbers(s->arena, record, "Normals", FBX_FLOATS, &normal_list))
        return false;
    if (position_list.count != 3 * (size_t)points.count)
        return sinew_fail(s->r->context, "it has %u %s for the offsets of %u %s",
                          COUNTED(position_list.count, "number", "numbers"),
                          COUNTED(points.count, "vertex", "vertices"));
    sinew_vec3 *positions = position_list.items;
    sinew_vec3 *normals = normal_list.count == position_list.count ? normal_list.items : NULL;
    bool masked = percents && percents->count == points.count;
    for (uint32_t i = 0; i < points.count; i++) {
        if ((uint32_t)points.ints[i] >= s->mesh->polygons.point_count)
            continue;
        float factor = masked ? percents->floats[i] / 100 : 1;
        points.ints[morph->count] = points.ints[i];
        positions[morph->count] = vec3_scale(positions[i], factor);
        if (normals) {
            normals[morph->count] = vec3_scale(normals[i], factor);
            if (!vec3_is_zero(normals[morph->count]))
                morph->normals = normals; /* most files hold only zeros */
        }
        morph->count++;
    }
    s->r->tally.stray_points += points.count - morph->count;
    morph->vertices = points.items;
    morph->positions = positions;
    return true;
}

static bool add_shape(shape_reader *s, const fbx_weight *weight, uint32_t index, const shape *given,
                      const fbx_numbers *percents)
{
    sinew_morph morph = {.name = given->name};
    if (!read_offsets(s, given->record, percents, &morph))
        return sinew_blame(s->r->context, "shape \"%s\"", given->name);
    sinew_channel channel = sinew_channel_defaults();
    channel.name = morph.name;
    channel.joint = s->mesh->model->node->joint;
    channel.rest = sinew_fbx_shape_weight(weight, index, weight->percent);
    return sinew_scene_add_channel(s->r->scene, &channel) != SINEW_NONE &&
           SINEW_PUSH(s->arena, &s->morphs, morph);
}

/* Properties of the mesh and of its model that bear the channel's name drive it too. */
static fbx_weight *add_weight(shape_reader *s, fbx_weight given, const shape *shapes,
                              const fbx_numbers *percents)
{
    fbx_reader *r = s->r;
    fbx_weight *weight = SINEW_COPY(r->scratch, &given, 1);
    float *stops = SINEW_NEW(r->scratch, float, given.shape_count);
    if (!weight || !stops)
        return NULL;
    for (uint32_t i = 0; i < given.shape_count; i++)
        stops[i] = shapes[i].stop;
    weight->stops = stops;
    weight->first_channel = sinew_scene_counts(r->scene)->channels;
    for (uint32_t i = 0; i < given.shape_count; i++)
        if (!add_shape(s, weight, i, &shapes[i], percents))
            return NULL;
    bool named = sinew_fbx_name_weight(r, s->mesh->object, weight) &&
                 sinew_fbx_name_weight(r, s->mesh->model, weight);
    return named ? weight : NULL;
}

static int compare_shapes(const void *a, const void *b)
{
    const shape *left = a, *right = b;
    if (left->stop != right->stop)
        return left->stop < right->stop ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

static bool read_channel(shape_reader *s, fbx_object *channel)
{
    fbx_numbers full;
    SINEW_LIST(shape) shapes = {0};
    if (!sinew_fbx_numbers(s->arena, channel->record, "FullWeights", FBX_FLOATS, &full))
        return false;
    if (!floats_are_finite(full.floats, full.count))
        return sinew_fail(s->r->context, "FullWeights holds NaN or infinity");
    FBX_EACH_LINK (link, channel->sources, FBX_SHAPE) {
        uint32_t order = (uint32_t)shapes.count;
        shape each = {link->object->record, link->object->name,
                      order < full.count ? full.floats[order] : 100, order};
        if (!SINEW_PUSH(s->arena, &shapes, each))
            return false;
    }
    if (shapes.count == 0)
        return true;
    bool per_vertex = shapes.count == 1 && full.count > 1;
    if (per_vertex)
        shapes.items[0].stop = 100;
    qsort(shapes.items, shapes.count, sizeof(shape), compare_shapes);
    if (*channel->name)
        shapes.items[shapes.count - 1].name = channel->name;

    double percent = sinew_fbx_real(fbx_child(channel->record, "DeformPercent"), 0, 0);
    fbx_weight weight = {channel->name,
                         (float)sinew_fbx_property_real(channel, "DeformPercent", percent),
                         (uint32_t)shapes.count, .twin = channel->weight};
    channel->weight = add_weight(s, weight, shapes.items, per_vertex ? &full : NULL);
    return channel->weight != NULL;
}

/* Up to version 7100, shapes lie within the mesh. */
static bool read_inner_shapes(shape_reader *s)
{
    const fbx_object *mesh = s->mesh->object;
    FBX_EACH_CHILD (record, mesh->record, "Shape") {
        shape only = {record, sinew_fbx_text(record, 0), 100};
        double percent = sinew_fbx_property_real(mesh, only.name, 0);
        if (!add_weight(s, (fbx_weight){only.name, (float)percent, 1}, &only, NULL))
            return false;
    }
    return true;
}

bool sinew_fbx_read_shapes(fbx_reader *r, sinew_arena *arena, fbx_mesh *mesh)
{
    shape_reader s = {r, arena, mesh};
    mesh->first_channel = sinew_scene_counts(r->scene)->channels;
    FBX_EACH_LINK (deformer, mesh->object->sources, FBX_BLEND_SHAPE)
        FBX_EACH_LINK (link, deformer->object->sources, FBX_BLEND_CHANNEL)
            if (!read_channel(&s, link->object))
                return sinew_blame(r->context, "blend channel \"%s\"", link->object->name);
    if (s.morphs.count == 0 && !read_inner_shapes(&s))
        return false;
    mesh->polygons.morph_count = (uint32_t)s.morphs.count;
    mesh->polygons.morphs = s.morphs.items;
    return true;
}
