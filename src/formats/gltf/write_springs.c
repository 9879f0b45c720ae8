/* Springs go in our own extras, as they are: VRM's extension would need a whole VRM, and a node at
 * each tail. */
#include "formats/gltf/writer.h"

static json_t *make_spring(gltf_writer *w, const sinew_spring *s)
{
    json_t *json = json_object();
    gltf_set(w, json, "node", json_integer(s->joint));
    if (s->center != SINEW_NONE)
        gltf_set(w, json, "center", json_integer(s->center));
    gltf_set(w, json, "tail", sinew_json_new_floats(&s->tail, 3));
    gltf_set(w, json, "radius", sinew_json_new_float(s->radius));
    gltf_set(w, json, "stiffness", sinew_json_new_float(s->stiffness));
    gltf_set(w, json, "gravity", sinew_json_new_floats(&s->gravity, 3));
    gltf_set(w, json, "drag", sinew_json_new_float(s->drag));
    gltf_set(w, json, "firstContact", json_integer(s->first_contact));
    gltf_set(w, json, "contactCount", json_integer(s->contact_count));
    return json;
}

static json_t *make_collider(gltf_writer *w, const sinew_collider *c)
{
    json_t *json = json_object();
    gltf_set(w, json, "node", json_integer(c->joint));
    gltf_set(w, json, "offset", sinew_json_new_floats(&c->from, 3));
    gltf_set(w, json, "tail", sinew_json_new_floats(&c->to, 3));
    gltf_set(w, json, "radius", sinew_json_new_float(c->radius));
    return json;
}

void sinew_gltf_write_springs(gltf_writer *w)
{
    const sinew_spring_set *set = &w->scene->springs;
    for (uint32_t i = 0; i < set->spring_count; i++)
        gltf_append(w, sinew_gltf_own_extras(w, w->root), "springs",
                    make_spring(w, &set->springs[i]));
    for (uint32_t i = 0; i < set->collider_count; i++)
        gltf_append(w, sinew_gltf_own_extras(w, w->root), "colliders",
                    make_collider(w, &set->colliders[i]));
    for (uint32_t i = 0; i < set->contact_count; i++)
        gltf_append(w, sinew_gltf_own_extras(w, w->root), "contacts",
                    json_integer(set->contacts[i]));
}
