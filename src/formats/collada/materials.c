/* Materials: the common profile's shading, as a dielectric. */
#include "base/math.h"
#include "formats/collada/mesh.h"

enum { MAP_COUNT = SINEW_MAP_EMISSIVE + 1 }; /* the last one that is used */

/* A material's `made`. */
typedef struct dae_material {
    sinew_material material;
    const char *texcoords[MAP_COUNT]; /* what each map calls its UV set */
} dae_material;

typedef struct effect_reader {
    dae_reader *reader;
    const xml_element *effect, *shading;
    dae_material *made;
} effect_reader;

/* A colour or a number, given in place or by a parameter. An absent one leaves `values` alone. */
static bool read_values(const effect_reader *e, const char *name, float *values, size_t most)
{
    const xml_element *holder = xml_child(e->shading, name),
                      *parameter = xml_child(holder, "param");
    if (parameter) {
        const char *sid = sinew_xml_attribute(parameter, "ref");
        holder =
            sinew_xml_child_with(xml_child(e->effect, "profile_COMMON"), "newparam", "sid", sid);
        holder = holder ? holder : sinew_xml_child_with(e->effect, "newparam", "sid", sid);
    }
    static const char *const kinds[] = {"color", "float4", "float3"};
    const xml_element *numbers = most == 1 ? xml_child(holder, "float") : NULL;
    for (size_t i = 0; most > 1 && !numbers && i < SINEW_COUNT(kinds); i++)
        numbers = xml_child(holder, kinds[i]);
    return !numbers || sinew_dae_floats(e->reader, numbers, values, 0, most);
}

static bool read_map(const effect_reader *e, const xml_element *holder, sinew_map map)
{
    const xml_element *texture = xml_child(holder, "texture");
    e->made->texcoords[map] = sinew_xml_attribute(texture, "texcoord");
    return !texture ||
           sinew_dae_texture(e->reader, e->effect, texture, &e->made->material.maps[map]);
}

static bool read_color(const effect_reader *e, const char *name, sinew_map map, float color[4])
{
    if (!read_values(e, name, color, 4) || !read_map(e, xml_child(e->shading, name), map))
        return false;
    for (int i = 0; i < 4 && e->made->material.maps[map].image != SINEW_NONE; i++)
        color[i] = 1;
    return true;
}

static bool read_opacity(const effect_reader *e, float *opacity)
{
    const xml_element *transparent = xml_child(e->shading, "transparent");
    float color[4] = {1, 1, 1, 1}, amount = 1;
    if (!read_values(e, "transparent", color, 4) || !read_values(e, "transparency", &amount, 1))
        return false;
    if (xml_child(transparent, "texture")) {
        e->made->material.alpha = SINEW_ALPHA_BLEND;
        return true;
    }
    bool by_zero =
        xml_says(transparent, "opaque", "RGB_ZERO") || xml_says(transparent, "opaque", "A_ZERO");
    bool by_color =
        xml_says(transparent, "opaque", "RGB_ZERO") || xml_says(transparent, "opaque", "RGB_ONE");
    amount *= by_color ? vec3_dot(vec3_load(color), (sinew_vec3){0.212671f, 0.715160f, 0.072169f})
                       : color[3];
    amount = by_zero ? 1 - amount : amount;
    /* Many exporters have the sense backward, and no one exports what cannot be seen. */
    if (amount > 1e-6f)
        *opacity *= amount;
    else if (xml_says(transparent, "opaque", "A_ONE"))
        sinew_dae_note(e->reader, NOTE_INVISIBLE, e->shading);
    return true;
}

static bool read_shading(const effect_reader *e)
{
    sinew_material *m = &e->made->material;
    float base[4] = {1, 1, 1, 1}, glow[4] = {0}, shininess = 0;
    m->unlit = xml_is(e->shading, "constant");
    /* SketchUp colours its lines through <transparent>. */
    const char *colored = !m->unlit                           ? "diffuse"
                          : xml_child(e->shading, "emission") ? "emission"
                                                              : "transparent";
    const xml_element *bump = sinew_xml_descendant(e->effect, "bump");
    if (!read_color(e, colored, SINEW_MAP_BASE_COLOR, base) ||
        (!m->unlit && !read_color(e, "emission", SINEW_MAP_EMISSIVE, glow)) ||
        (!xml_says(bump, "bumptype", "HEIGHTFIELD") && !read_map(e, bump, SINEW_MAP_NORMAL)) ||
        !read_values(e, "shininess", &shininess, 1))
        return false;
    /* Exporters repeat the diffuse colour's alpha in <transparent>. */
    if (xml_child(e->shading, "transparent") || base[3] <= 0)
        base[3] = 1;
    if (!read_opacity(e, &base[3]))
        return false;
    for (int i = 0; i < 4; i++)
        base[i] = float_clamp(base[i], 0, 1);
    m->base_color = (sinew_vec4){base[0], base[1], base[2], base[3]};
    m->emissive_strength = fmaxf(fmaxf(glow[0], glow[1]), fmaxf(glow[2], 1));
    m->emissive = vec3_scale(vec3_max(vec3_load(glow), (sinew_vec3){0}), 1 / m->emissive_strength);
    /* The microfacet width that matches a Blinn-Phong exponent, and its root. */
    m->roughness = sqrtf(sqrtf(2 / (fmaxf(shininess, 0) + 2)));
    if (base[3] < 0.999f)
        m->alpha = SINEW_ALPHA_BLEND;
    const char *both_sides = xml_text(sinew_xml_descendant(e->effect, "double_sided"));
    m->double_sided = strcmp(both_sides, "1") == 0 || sinew_equal_ignoring_case(both_sides, "true");
    return true;
}

static bool read_material(dae_reader *r, const xml_element *element, dae_material *made)
{
    static const char *const models[] = {"phong", "blinn", "lambert", "constant"};
    made->material = sinew_material_defaults();
    made->material.name = sinew_dae_name(element);
    made->material.metallic = 0;
    effect_reader e = {
        r, sinew_dae_follow(r, xml_child(element, "instance_effect"), "url", "effect"), NULL, made};
    for (size_t i = 0; !e.shading && i < SINEW_COUNT(models); i++)
        e.shading =
            xml_child(xml_child(xml_child(e.effect, "profile_COMMON"), "technique"), models[i]);
    if (!e.shading)
        sinew_dae_note(r, e.effect ? NOTE_SHADER : NOTE_LOST_MATERIAL, element);
    return !e.shading || read_shading(&e);
}

/* Which of the batch's UV sets the binding gives to `texcoord`; the first, if it does not say. */
static bool find_uv_set(const dae_reader *r, const xml_element *binding, const char *texcoord,
                        const dae_batch *batch, uint32_t *slot)
{
    uint32_t set = SINEW_NONE;
    if (!sinew_dae_count(r,
                         sinew_xml_child_with(binding, "bind_vertex_input", "semantic", texcoord),
                         "input_set", &set))
        return false;
    for (uint32_t i = SINEW_MAX_UV_SETS; i-- > 0;)
        if (batch->sources[SLOT_UV + i] && batch->uv_sets[i] == set)
            *slot = i;
    return true;
}

bool sinew_dae_material(dae_reader *r, const xml_element *binding, const char *symbol,
                        const dae_batch *batch, uint32_t *index)
{
    xml_element *element = binding ? sinew_dae_follow(r, binding, "target", "material")
                                   : sinew_dae_find(r, symbol, "material");
    *index = SINEW_NONE;
    if (!element) {
        if (binding)
            sinew_dae_note(r, NOTE_LOST_MATERIAL, binding);
        return true;
    }
    if (!element->made) {
        element->made = SINEW_NEW(r->scratch, dae_material, 1);
        if (!element->made || !read_material(r, element, element->made))
            return false;
    }
    const dae_material *made = element->made;
    sinew_material material = made->material;
    uintptr_t key[MAP_COUNT + 1] = {[MAP_COUNT] = (uintptr_t)element};
    for (int map = 0; map < MAP_COUNT; map++) {
        sinew_texture *texture = &material.maps[map];
        if (texture->image != SINEW_NONE &&
            !find_uv_set(r, binding, made->texcoords[map], batch, &texture->uv_set))
            return false;
        key[map] = texture->uv_set;
    }
    uint32_t next = sinew_scene_counts(r->scene)->materials;
    *index = sinew_table_intern(r->scratch, &r->materials, key, sizeof key, next);
    if (*index == next)
        *index = sinew_scene_add_material(r->scene, &material);
    return *index != SINEW_NONE;
}
