/* Skin controllers, and finding their joints. */
#include "base/math.h"
#include "formats/collada/mesh.h"
#include "formats/collada/stack.h"
#include "io/counted.h"

enum { BY_SID, BY_ID, BY_NAME, KEY_KINDS };

typedef struct weight_table {
    const xml_element *element;
    const dae_source *weights;
    uint32_t joint_offset, weight_offset;
    size_t stride;
    index_list counts, pairs;
} weight_table;

static bool read_weight_table(dae_reader *r, weight_table *table)
{
    table->weights = sinew_dae_input(r, table->element, "WEIGHT", 1);
    if (!table->weights)
        return false;
    for (const xml_element *input = xml_child(table->element, "input"); input;
         input = xml_next(input)) {
        uint32_t offset = 0;
        if (!sinew_dae_count(r, input, "offset", &offset))
            return false;
        table->stride = SINEW_MAX(table->stride, (size_t)offset + 1);
        if (xml_says(input, "semantic", "JOINT"))
            table->joint_offset = offset;
        else if (xml_says(input, "semantic", "WEIGHT"))
            table->weight_offset = offset;
    }
    return sinew_dae_indices(r, xml_child(table->element, "vcount"), &table->counts) &&
           sinew_dae_indices(r, xml_child(table->element, "v"), &table->pairs);
}

static bool add_influence(dae_reader *r, dae_skin *skin, uint32_t point, uint32_t joint,
                          float weight)
{
    skin->uses_last_slot = skin->uses_last_slot || joint == SINEW_NONE;
    point_influence added = {point, {joint == SINEW_NONE ? skin->names->count : joint, weight}};
    return SINEW_PUSH(r->scratch, &skin->influences, added);
}

static bool read_influences(dae_reader *r, const weight_table *table, uint32_t point_count,
                            dae_skin *skin)
{
    if (table->counts.count > point_count)
        return dae_fail(r, table->element, "it weighs %zu %s of %u",
                        COUNTED(table->counts.count, "vertex", "vertices"), point_count);
    size_t at = 0;
    for (uint32_t point = 0; point < point_count; point++) {
        uint32_t count = point < table->counts.count ? table->counts.items[point] : 0;
        bool is_moved = false;
        for (uint32_t i = 0; i < count; i++, at += table->stride) {
            if (table->pairs.count - at < table->stride)
                return dae_fail(r, table->element, "its <v> ends at vertex %u", point);
            uint32_t joint = table->pairs.items[at + table->joint_offset];
            uint32_t row = table->pairs.items[at + table->weight_offset];
            if (joint != SINEW_NONE && joint >= skin->names->count)
                return dae_fail(r, table->element, "vertex %u names joint %u of %u", point, joint,
                                skin->names->count);
            if (row >= table->weights->count)
                return dae_fail(r, table->element, "vertex %u names weight %d of %u", point,
                                (int)row, table->weights->count);
            float weight = source_float(table->weights, row, 0);
            is_moved = is_moved || weight > 0;
            if (weight != 0 && !add_influence(r, skin, point, joint, weight))
                return false;
        }
        if (!is_moved && !add_influence(r, skin, point, SINEW_NONE, 1))
            return false;
    }
    return true;
}

static bool read_skin(dae_reader *r, const xml_element *element, uint32_t point_count,
                      dae_skin *skin)
{
    const xml_element *joints = xml_child(element, "joints"),
                      *shape = xml_child(element, "bind_shape_matrix");
    weight_table table = {.element = xml_child(element, "vertex_weights")};
    float rows[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    if (!joints || !table.element)
        return dae_fail(r, element, "it has no <%s>", joints ? "vertex_weights" : "joints");
    if (shape && *shape->text && !sinew_dae_floats(r, shape, rows, 16, 16))
        return false;
    skin->bind_shape = affine_from_rows(rows);
    skin->names = sinew_dae_input(r, joints, "JOINT", 0);
    skin->inverse_binds = skin->names ? sinew_dae_input(r, joints, "INV_BIND_MATRIX", 16) : NULL;
    if (!skin->inverse_binds)
        return false;
    if (skin->inverse_binds->count < skin->names->count)
        return dae_fail(r, joints, "it has %u inverse bind matrices for %u %s",
                        skin->inverse_binds->count, COUNTED(skin->names->count, "joint", "joints"));
    return read_weight_table(r, &table) && read_influences(r, &table, point_count, skin);
}

const dae_skin *sinew_dae_skin(dae_reader *r, xml_element *element, uint32_t point_count)
{
    if (element->made)
        return element->made;
    dae_skin *skin = element->made = SINEW_NEW(r->scratch, dae_skin, 1);
    return skin && read_skin(r, element, point_count, skin) ? skin : NULL;
}

static bool start_finder(dae_reader *r, joint_finder *finder)
{
    static const char *const attributes[KEY_KINDS] = {"sid", "id", "name"};
    for (uint32_t i = 0; i < r->placements.count; i++) {
        for (int kind = 0; kind < KEY_KINDS; kind++) {
            const char *key = sinew_xml_attribute(r->placements.items[i].node, attributes[kind]);
            uint32_t next = (uint32_t)finder->lists.count;
            uint32_t list =
                sinew_table_intern(r->scratch, &finder->keys[kind], key, strlen(key), next);
            if (list == SINEW_NONE ||
                (list == next && !SINEW_PUSH(r->scratch, &finder->lists, (index_list){0})) ||
                !SINEW_PUSH(r->scratch, &finder->lists.items[list], i))
                return false;
        }
    }
    finder->matrices = sinew_scene_rest_matrices(r->scratch, r->scene);
    return finder->matrices != NULL;
}

static const index_list *find_list(const joint_finder *finder, int kind, const char *key)
{
    uint32_t list = sinew_table_find(&finder->keys[kind], key, strlen(key));
    return list == SINEW_NONE ? NULL : &finder->lists.items[list];
}

/* The first of the list that is `top` or lies below it, or SINEW_NONE. */
static uint32_t find_under(const dae_reader *r, const index_list *list, uint32_t top)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle] < top)
            low = middle + 1;
        else
            high = middle;
    }
    return low < list->count && list->items[low] < r->placements.items[top].end ? list->items[low]
                                                                                : SINEW_NONE;
}

/* The closest relative, so that each instance of a character is bound to its own skeleton. */
static uint32_t find_near(const dae_reader *r, const index_list *list, uint32_t placement)
{
    for (; list->count > 1 && placement != SINEW_NONE;
         placement = r->placements.items[placement].parent) {
        uint32_t found = find_under(r, list, placement);
        if (found != SINEW_NONE)
            return found;
    }
    return list->items[0];
}

/* A sid under one of the instance's <skeleton>s is the rule; exporters also use ids and names. */
static uint32_t find_joint(const dae_reader *r, const joint_finder *finder, const dae_skin *skin,
                           size_t slot, const xml_element *instance, uint32_t placement)
{
    const char *name = source_name(skin->names, slot);
    if (xml_is(skin->names->array, "SIDREF_array"))
        name = sinew_path_name(name);
    const index_list *list =
        xml_is(skin->names->array, "IDREF_array") ? find_list(finder, BY_ID, name) : NULL;
    for (int kind = 0; !list && kind < KEY_KINDS; kind++)
        list = find_list(finder, kind, name);
    if (!list)
        return SINEW_NONE;
    for (const xml_element *e = xml_child(instance, "skeleton"); e && list->count > 1;
         e = xml_next(e)) {
        const index_list *roots = find_list(finder, BY_ID, e->text + (*e->text == '#'));
        uint32_t found = roots ? find_under(r, list, find_near(r, roots, placement)) : SINEW_NONE;
        if (found != SINEW_NONE)
            return found;
    }
    return find_near(r, list, placement);
}

/* The inverse bind with which `joint`, at rest, leaves vertices where the document has them. */
static sinew_affine hold_still(const dae_reader *r, const joint_finder *finder, uint32_t joint)
{
    sinew_affine inverse = AFFINE_IDENTITY, to_scene = sinew_affine_from_transform(&r->to_scene);
    sinew_affine_invert(&finder->matrices[joint], &inverse);
    return sinew_affine_mul(&inverse, &to_scene);
}

uint32_t sinew_dae_bind_skin(dae_reader *r, joint_finder *finder, const xml_element *skin,
                             const xml_element *instance, uint32_t placement)
{
    const dae_skin *read = skin->made;
    sinew_skin bound = sinew_skin_defaults();
    bound.name = sinew_dae_name(skin->parent);
    bound.joint_count = read->names->count + read->uses_last_slot;
    uint32_t *joints = SINEW_NEW(r->scratch, uint32_t, bound.joint_count);
    sinew_affine *matrices = SINEW_NEW(r->scratch, sinew_affine, bound.joint_count);
    if (!joints || !matrices || (!finder->matrices && !start_finder(r, finder)))
        return SINEW_NONE;
    for (uint32_t i = 0; i < bound.joint_count; i++) {
        bool is_named = i < read->names->count;
        uint32_t found =
            is_named ? find_joint(r, finder, read, i, instance, placement) : SINEW_NONE;
        if (is_named && found == SINEW_NONE)
            sinew_dae_note(r, NOTE_LOST_JOINT, read->names->element);
        joints[i] = r->placements.items[found == SINEW_NONE ? placement : found].joint;
        sinew_affine inverse = found == SINEW_NONE ? hold_still(r, finder, joints[i])
                                                   : source_matrix(read->inverse_binds, i);
        matrices[i] = sinew_affine_mul(&inverse, &read->bind_shape);
    }
    bound.joints = joints;
    bound.inverse_binds = matrices;
    return sinew_scene_add_skin(r->scene, &bound);
}
