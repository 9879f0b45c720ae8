/* Instances of geometries and controllers, as parts. */
#include "formats/collada/mesh.h"

/* What an instance shows. */
typedef struct subject {
    xml_element *geometry, *morph, *skin;
} subject;

typedef struct part_maker {
    joint_finder finder;
    sinew_table made; /* by subject, batch and materials, into `ranges` */
    SINEW_LIST(mesh_range) ranges;
    SINEW_LIST(uintptr_t) key;
    index_list materials; /* of each run of the batch at hand */
} part_maker;

/* Blender writes a morph for its shape keys, and then instances the base mesh without it. */
static bool find_spare_morphs(dae_reader *r)
{
    for (size_t i = 0; i < r->controller_uses.count; i++) {
        xml_element *use = r->controller_uses.items[i];
        xml_element *used =
            sinew_dae_follow(r, use, xml_is(use, "skin") ? "source" : "url", "controller");
        if (used)
            used->made = use;
    }
    for (size_t i = 0; i < r->morphs.count; i++) {
        xml_element *morph = r->morphs.items[i],
                    *base = sinew_dae_follow(r, morph, "source", "geometry");
        if (!base || !xml_is(morph->parent, "controller") || morph->parent->made)
            continue;
        dae_geometry *geometry = sinew_dae_geometry(r, base);
        if (!geometry)
            return false;
        geometry->spare_morph = morph;
    }
    return true;
}

/* A geometry, perhaps under a morph, perhaps under a skin. */
static bool find_subject(dae_reader *r, const xml_element *instance, subject *s)
{
    const xml_element *from = instance;
    const char *attribute = "url";
    const xml_element *controller = xml_is(instance, "instance_controller")
                                        ? sinew_dae_follow(r, from, attribute, "controller")
                                        : NULL;
    s->skin = xml_child(controller, "skin");
    if (s->skin) {
        from = s->skin;
        attribute = "source";
        const xml_element *inner = sinew_dae_follow(r, from, attribute, "controller");
        controller = inner == controller ? NULL : inner;
    }
    s->morph = xml_child(controller, "morph");
    s->geometry = s->morph ? sinew_dae_follow(r, s->morph, "source", "geometry")
                           : sinew_dae_follow(r, from, attribute, "geometry");
    if (s->geometry || !(s->skin || s->morph))
        return true;
    from = s->morph ? s->morph : s->skin;
    return dae_fail(r, from, "its source, \"%s\", is not a geometry",
                    sinew_xml_attribute(from, "source"));
}

/* Exporters list bindings in the primitives' order, so the search starts after the last match. */
static const xml_element *find_binding(const xml_element *list, const xml_element *last,
                                       const char *symbol)
{
    const xml_element *next = last ? xml_next(last) : NULL;
    if (next && strcmp(sinew_xml_attribute(next, "symbol"), symbol) == 0)
        return next;
    for (next = xml_child(list, "instance_material"); next; next = xml_next(next))
        if (strcmp(sinew_xml_attribute(next, "symbol"), symbol) == 0)
            return next;
    next = xml_child(list, "instance_material");
    return next && !xml_next(next) ? next : NULL;
}

static bool bind_materials(dae_reader *r, part_maker *m, const xml_element *instance,
                           const dae_batch *batch)
{
    const xml_element *list = xml_child(xml_child(instance, "bind_material"), "technique_common"),
                      *binding = NULL;
    m->materials.count = 0;
    for (size_t i = 0; i < batch->runs.count; i++) {
        uint32_t material;
        binding = find_binding(list, binding, batch->runs.items[i].symbol);
        if (!sinew_dae_material(r, binding, batch->runs.items[i].symbol, batch, &material) ||
            !SINEW_PUSH(r->scratch, &m->materials, material))
            return false;
    }
    return true;
}

static bool add_meshes(dae_reader *r, sinew_arena *arena, const part_maker *m, const subject *s,
                       const dae_batch *batch, mesh_range *range)
{
    polygon_mesh mesh = {.name = sinew_dae_name(s->geometry)};
    uint32_t *materials = SINEW_NEW(arena, uint32_t, batch->sizes.count);
    if (!materials || !sinew_dae_fill_polygons(arena, s->geometry->made, batch, &mesh))
        return false;
    for (size_t run = 0, polygon = 0; run < batch->runs.count; run++)
        while (polygon < batch->runs.items[run].end)
            materials[polygon++] = m->materials.items[run];
    mesh.materials = materials;
    if (s->skin) {
        const dae_skin *skin = s->skin->made;
        mesh.influences = skin->influences.items;
        mesh.influence_count = skin->influences.count;
    }
    if (s->morph) {
        const dae_morph *morph = s->morph->made;
        mesh.morphs = morph->targets;
        mesh.morph_count = morph->count;
    }
    return sinew_scene_add_polygons(r->scene, &mesh, range) || dae_blame(r, s->geometry);
}

/* Instances that are dressed alike share their meshes. */
static bool find_meshes(dae_reader *r, part_maker *m, const subject *s, const dae_batch *batch,
                        mesh_range *range)
{
    m->key.count = 0;
    if (!SINEW_RESERVE(r->scratch, &m->key, 3 + m->materials.count))
        return false;
    m->key.items[m->key.count++] = (uintptr_t)batch;
    m->key.items[m->key.count++] = (uintptr_t)s->morph;
    m->key.items[m->key.count++] = (uintptr_t)s->skin;
    for (size_t i = 0; i < m->materials.count; i++)
        m->key.items[m->key.count++] = m->materials.items[i];
    uint32_t index =
        sinew_table_intern(r->scratch, &m->made, m->key.items, m->key.count * sizeof(uintptr_t),
                           (uint32_t)m->ranges.count);
    if (index < m->ranges.count) {
        *range = m->ranges.items[index];
        return true;
    }
    sinew_arena arena = {.context = r->context};
    bool ok = index != SINEW_NONE && add_meshes(r, &arena, m, s, batch, range);
    sinew_arena_release(&arena);
    return ok && SINEW_PUSH(r->scratch, &m->ranges, *range);
}

static bool add_parts(dae_reader *r, part_maker *m, const xml_element *instance, const subject *s,
                      sinew_part *part)
{
    const dae_geometry *geometry = s->geometry->made;
    for (size_t i = 0; i < geometry->batches.count; i++) {
        const dae_batch *batch = &geometry->batches.items[i];
        mesh_range range = {0};
        if (batch->sizes.count > 0 &&
            (!bind_materials(r, m, instance, batch) || !find_meshes(r, m, s, batch, &range)))
            return false;
        for (part->mesh = range.first; part->mesh < range.first + range.count; part->mesh++)
            if (sinew_scene_add_part(r->scene, part) == SINEW_NONE)
                return dae_blame(r, instance);
    }
    return true;
}

static bool read_instance(dae_reader *r, part_maker *m, const xml_element *instance,
                          uint32_t placement)
{
    subject s = {0};
    if (!find_subject(r, instance, &s))
        return false;
    if (!s.geometry) {
        sinew_dae_note(r, NOTE_LOST_INSTANCE, instance);
        return true;
    }
    const dae_geometry *geometry = sinew_dae_geometry(r, s.geometry);
    if (!geometry || geometry->batches.count == 0)
        return geometry != NULL;
    sinew_part part = sinew_part_defaults();
    part.joint = r->placements.items[placement].joint;
    s.morph = s.morph ? s.morph : geometry->spare_morph;
    if (s.morph) {
        const dae_morph *morph = sinew_dae_morph(r, s.morph, geometry, part.joint);
        if (!morph)
            return false;
        part.first_channel = morph->first_channel;
    }
    if (s.skin) {
        if (!sinew_dae_skin(r, s.skin, geometry->point_count))
            return false;
        part.skin = sinew_dae_bind_skin(r, &m->finder, s.skin, instance, placement);
        if (part.skin == SINEW_NONE)
            return dae_blame(r, s.skin);
    }
    return add_parts(r, m, instance, &s, &part);
}

bool sinew_dae_read_parts(dae_reader *r)
{
    part_maker m = {0};
    if (!find_spare_morphs(r))
        return false;
    for (uint32_t i = 0; i < r->placements.count; i++) {
        const element_list *instances = r->placements.items[i].instances;
        for (size_t k = 0; k < instances->count; k++)
            if (!read_instance(r, &m, instances->items[k], i))
                return false;
    }
    return true;
}
