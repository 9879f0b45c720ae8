/* Finding elements by id, and keeping count of repairs. */
#include "formats/collada/reader.h"
#include "io/text.h"

#include <stdio.h>

enum { KEY_BYTES = 512 };

/* Ids should be unique, but exporters give one to a node, its mesh and its material alike. */
static size_t key_of_kind(char key[KEY_BYTES], const char *kind, const char *id)
{
    snprintf(key, KEY_BYTES, "%s %s", kind, id);
    return strlen(key);
}

static bool index_id(dae_reader *r, xml_element *element, const char *id)
{
    uint32_t index = (uint32_t)r->identified.count;
    if (!SINEW_PUSH(r->scratch, &r->identified, element))
        return false;
    uint32_t first = sinew_table_intern(r->scratch, &r->ids, id, strlen(id), index);
    if (first == index || first == SINEW_NONE)
        return first == index;
    char key[KEY_BYTES];
    size_t length = key_of_kind(key, element->name, id);
    return sinew_table_intern(r->scratch, &r->repeated_ids, key, length, index) != SINEW_NONE;
}

static void compare_units(dae_reader *r, const xml_element *asset)
{
    const xml_element *outer = xml_child(r->root, "asset");
    const xml_element *unit = xml_child(asset, "unit"), *up = xml_child(asset, "up_axis");
    if ((unit &&
         !xml_says(unit, "meter", sinew_xml_attribute(xml_child(outer, "unit"), "meter"))) ||
        (up && strcmp(up->text, xml_text(xml_child(outer, "up_axis"))) != 0))
        sinew_dae_note(r, NOTE_INNER_UNITS, asset);
}

static bool index_children(dae_reader *r, const xml_element *parent)
{
    for (xml_element *e = parent->first_child; e; e = e->next) {
        const char *id = sinew_xml_attribute(e, "id");
        element_list *list = xml_is(e, "channel")               ? &r->channels
                             : xml_is(e, "animation_clip")      ? &r->clips
                             : xml_is(e, "morph")               ? &r->morphs
                             : xml_is(e, "instance_controller") ? &r->controller_uses
                             : xml_is(e, "skin")                ? &r->controller_uses
                                                                : NULL;
        if (xml_is(e, "asset"))
            compare_units(r, e);
        if ((*id && !index_id(r, e, id)) || (list && !SINEW_PUSH(r->scratch, list, e)) ||
            (!xml_is(e, "extra") && !index_children(r, e)))
            return false;
    }
    return true;
}

bool sinew_dae_index(dae_reader *r)
{
    return index_children(r, r->root);
}

xml_element *sinew_dae_find(const dae_reader *r, const char *id, const char *kind)
{
    id += *id == '#';
    uint32_t index = sinew_table_find(&r->ids, id, strlen(id));
    if (index != SINEW_NONE && kind && !xml_is(r->identified.items[index], kind)) {
        char key[KEY_BYTES];
        index = sinew_table_find(&r->repeated_ids, key, key_of_kind(key, kind, id));
    }
    return index == SINEW_NONE ? NULL : r->identified.items[index];
}

xml_element *sinew_dae_follow(const dae_reader *r, const xml_element *from, const char *attribute,
                              const char *kind)
{
    const char *url = sinew_xml_attribute(from, attribute);
    xml_element *found = sinew_dae_find(r, url, kind);
    const char *decoded =
        !found && strchr(url, '%') ? sinew_decode_percents(r->scratch, url) : NULL;
    return decoded ? sinew_dae_find(r, decoded, kind) : found;
}

const char *sinew_dae_name(const xml_element *element)
{
    const char *name = sinew_xml_attribute(element, "name");
    if (!*name)
        name = sinew_xml_attribute(element, "id");
    return *name ? name : sinew_xml_attribute(element, "sid");
}

void sinew_dae_note(dae_reader *r, dae_note note, const xml_element *element)
{
    if (r->notes[note].count++ == 0)
        r->notes[note].first_line = element->line;
}

void sinew_dae_tell_notes(const dae_reader *r)
{
    static const char *const messages[NOTE_KINDS] = {
        [NOTE_SHORT_ARRAY] = "an accessor counts more than its array holds, and is shortened",
        [NOTE_WRONG_COUNT] = "a count of primitives disagrees with the indices, which are followed",
        [NOTE_INNER_UNITS] =
            "an inner <asset> has a unit or up axis of its own, which is not applied",
        [NOTE_LOST_INSTANCE] = "an instance of something that is not in this file is left out",
        [NOTE_NOT_A_MESH] = "a geometry that is not a <mesh> is left out",
        [NOTE_SHORT_POLYGON] = "a primitive with too few corners is left out",
        [NOTE_UV_SETS] = "a set of texture coordinates beyond the eighth is left out",
        [NOTE_COLOR_SETS] = "a set of colours beyond the first is left out",
        [NOTE_LOST_JOINT] =
            "a skin names a joint that is not in the scene; its vertices stay as bound",
        [NOTE_LOST_MATERIAL] = "a material or effect that is not in this file is left out",
        [NOTE_LOST_TEXTURE] = "a texture that leads to no image is left out",
        [NOTE_SHADER] = "an effect without common shading is read as plain white",
        [NOTE_INVISIBLE] =
            "a wholly transparent effect is read as opaque, as its exporter likely meant",
        [NOTE_OTHER_TARGET] =
            "a channel that drives no transform or morph weight in the scene is left out",
        [NOTE_SPLINE] = "a curve that is not STEP, LINEAR, BEZIER or HERMITE is read as LINEAR",
        [NOTE_EXTRAPOLATION] = "a curve that goes on beyond its keys holds its end values instead",
        [NOTE_SHEAR] = "the shear of an animated skew or matrix entry is left out",
        [NOTE_CAMERA_OR_LIGHT] = "a camera or light is left out, and its node kept",
        [NOTE_PHYSICS] = "physics or kinematics is left out",
    };
    for (int i = 0; i < NOTE_KINDS; i++) {
        size_t count = r->notes[i].count, line = r->notes[i].first_line;
        if (count == 1)
            sinew_warn(r->context, "line %zu: %s", line, messages[i]);
        else if (count > 1)
            sinew_warn(r->context, "line %zu: %s (%zu times in all)", line, messages[i], count);
    }
}
