/* Morph controllers. */
#include "base/math.h"
#include "formats/collada/mesh.h"
#include "io/counted.h"

/* The mean direction of the normals at each point: targets need not share the base's corners. */
static sinew_vec3 *find_point_normals(sinew_arena *arena, const dae_geometry *geometry)
{
    sinew_vec3 *normals = SINEW_NEW(arena, sinew_vec3, geometry->point_count);
    for (size_t b = 0; normals && b < geometry->batches.count; b++) {
        const dae_batch *batch = &geometry->batches.items[b];
        for (size_t i = 0; i < batch->corners[SLOT_NORMAL].count; i++) {
            uint32_t row = batch->corners[SLOT_NORMAL].items[i];
            float normal[3] = {0};
            for (uint32_t k = 0; k < 3 && row != SINEW_NONE; k++)
                normal[k] = source_float(batch->sources[SLOT_NORMAL], row, k);
            sinew_vec3 *sum = &normals[batch->corners[SLOT_POINT].items[i]];
            if (floats_are_finite(normal, 3))
                *sum = vec3_add(*sum, vec3_normalize(vec3_load(normal)));
        }
    }
    for (size_t i = 0; normals && i < geometry->point_count; i++)
        normals[i] = vec3_normalize(normals[i]);
    return normals;
}

/* A NORMALIZED target is a whole shape; a RELATIVE one holds offsets already. */
static bool make_target(dae_reader *r, const dae_geometry *base, const sinew_vec3 *base_normals,
                        const dae_geometry *shape, sinew_morph *target)
{
    target->count = shape->point_count;
    target->positions = shape->points;
    if (!base_normals)
        return true;
    sinew_vec3 *positions = SINEW_COPY(r->scratch, shape->points, shape->point_count);
    sinew_vec3 *normals = find_point_normals(r->scratch, shape);
    if (!positions || !normals)
        return false;
    for (size_t i = 0; i < shape->point_count; i++) {
        positions[i] = vec3_sub(positions[i], base->points[i]);
        if (!vec3_is_zero(normals[i]))
            normals[i] = vec3_sub(normals[i], base_normals[i]);
    }
    target->positions = positions;
    target->normals = normals;
    return true;
}

static bool read_targets(dae_reader *r, const xml_element *element, const dae_source *names,
                         const dae_geometry *base, sinew_morph *targets)
{
    bool is_relative = xml_says(element, "method", "RELATIVE");
    const sinew_vec3 *base_normals = is_relative ? NULL : find_point_normals(r->scratch, base);
    if ((!is_relative && !base_normals) ||
        !sinew_within(r->context, (uint64_t)names->count * base->point_count, max_vertices,
                      "morphed vertices"))
        return false;
    for (uint32_t i = 0; i < names->count; i++) {
        xml_element *found = sinew_dae_find(r, source_name(names, i), "geometry");
        if (!found)
            return dae_fail(r, element, "there is no geometry \"%s\"", source_name(names, i));
        const dae_geometry *shape = sinew_dae_geometry(r, found);
        if (!shape)
            return false;
        targets[i].name = sinew_dae_name(found);
        if (shape->point_count != base->point_count)
            return dae_fail(r, element, "target \"%s\" has %u %s, but the base has %u",
                            targets[i].name, COUNTED(shape->point_count, "vertex", "vertices"),
                            base->point_count);
        if (!make_target(r, base, base_normals, shape, &targets[i]))
            return false;
    }
    return true;
}

static bool read_morph(dae_reader *r, const xml_element *element, const dae_geometry *base,
                       uint32_t joint, dae_morph *morph)
{
    const xml_element *inputs = xml_child(element, "targets");
    if (!inputs)
        return dae_fail(r, element, "it has no <targets>");
    const dae_source *names = sinew_dae_input(r, inputs, "MORPH_TARGET", 0);
    const dae_source *weights = names ? sinew_dae_input(r, inputs, "MORPH_WEIGHT", 1) : NULL;
    sinew_morph *targets = weights ? SINEW_NEW(r->scratch, sinew_morph, names->count) : NULL;
    if (!targets || !read_targets(r, element, names, base, targets))
        return false;
    if (weights->count < names->count)
        return dae_fail(r, element, "it has %u %s for %u %s",
                        COUNTED(weights->count, "weight", "weights"),
                        COUNTED(names->count, "target", "targets"));
    *morph = (dae_morph){names->count, sinew_scene_counts(r->scene)->channels, targets};
    for (uint32_t i = 0; i < morph->count; i++) {
        sinew_channel channel = sinew_channel_defaults();
        channel.name = targets[i].name;
        channel.joint = joint;
        channel.rest = source_float(weights, i, 0);
        if (sinew_scene_add_channel(r->scene, &channel) == SINEW_NONE)
            return dae_blame(r, element);
    }
    return true;
}

const dae_morph *sinew_dae_morph(dae_reader *r, xml_element *element, const dae_geometry *base,
                                 uint32_t joint)
{
    if (element->made)
        return element->made;
    dae_morph *morph = element->made = SINEW_NEW(r->scratch, dae_morph, 1);
    return morph && read_morph(r, element, base, joint, morph) ? morph : NULL;
}
