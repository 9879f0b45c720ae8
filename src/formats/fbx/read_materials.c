/* Materials. Every one has Lambert or Phong properties. The physically based shaders of Maya and
 * 3ds Max add their own, named like "Maya|baseColor", and those win. */
#include "base/math.h"
#include "formats/fbx/reader.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Inputs that glTF has no map for, but can take from another map's image. */
enum { OPACITY_INPUT = SINEW_MAX_MAPS, METALLIC_INPUT, INPUT_COUNT };

static const struct {
    int input;
    const char *const *names;
} inputs[] = {
    {SINEW_MAP_BASE_COLOR, NAMES("DiffuseColor", "baseColor", "base_color", "base_color_map",
                                 "baseColorMap", "TEX_color_map")},
    {SINEW_MAP_NORMAL, NAMES("NormalMap", "normalCamera", "norm_map", "TEX_normal_map")},
    {SINEW_MAP_EMISSIVE, NAMES("EmissiveColor", "emissionColor", "emit_color_map", "emissionMap",
                               "emission_color_map", "TEX_emissive_map")},
    {SINEW_MAP_OCCLUSION, NAMES("ao_map", "ambientOcclusionMap", "TEX_ao_map")},
    {SINEW_MAP_SPECULAR_COLOR, NAMES("SpecularColor", "specularColorMap", "specular_color_map")},
    {SINEW_MAP_METALLIC_ROUGHNESS, NAMES("specularRoughness", "roughness_map", "roughnessMap",
                                         "specular_roughness_map", "TEX_roughness_map")},
    {SINEW_MAP_CLEARCOAT, NAMES("coat", "coat_map", "clearcoatMap")},
    {SINEW_MAP_TRANSMISSION, NAMES("transmission", "transparency_map", "transmissionMap")},
    {METALLIC_INPUT, NAMES("metalness", "metalness_map", "metalnessMap", "TEX_metallic_map")},
    {OPACITY_INPUT, NAMES("TransparentColor", "TransparencyFactor", "opacity", "opacity_map",
                          "cutout_map", "AlphaMap")},
};

/* Whether what follows the property's last bar is one of `names`. */
static bool ends_as(const char *property, const char *const *names)
{
    const char *bar = strrchr(property, '|');
    for (; *names; names++)
        if (fbx_same(bar ? bar + 1 : property, *names))
            return true;
    return false;
}

/* The values of a shader's own property; none if it has no such. */
static fbx_record shader_property(const fbx_object *material, const char *const *names)
{
    for (const fbx_record *each = material->properties; each; each = each->next) {
        const char *name = sinew_fbx_text(each, 0);
        if (strchr(name, '|') && ends_as(name, names))
            return sinew_fbx_property_values(each);
    }
    return (fbx_record){""};
}

static float shader_number(const fbx_object *material, const char *const *names, float absent)
{
    fbx_record values = shader_property(material, names);
    return (float)sinew_fbx_real(&values, 0, absent);
}

static sinew_vec3 shader_color(const fbx_object *material, const char *const *names,
                               sinew_vec3 absent)
{
    fbx_record values = shader_property(material, names);
    return (sinew_vec3){(float)sinew_fbx_real(&values, 0, absent.x),
                        (float)sinew_fbx_real(&values, 1, absent.y),
                        (float)sinew_fbx_real(&values, 2, absent.z)};
}

/* A colour and the factor on it. A texture takes the colour's place. */
typedef struct tint {
    sinew_vec3 color;
    float factor;
} tint;

typedef struct surface {
    sinew_material material;
    tint base, glow;
} surface;

static float read_opacity(const fbx_object *object)
{
    sinew_vec3 color = sinew_fbx_property_vec3(object, "TransparentColor", 1);
    double clear = sinew_fbx_property_real(object, "TransparencyFactor", 0) *
                   (color.x + color.y + color.z) / 3;
    /* Exporters disagree on these two, and none means a surface that cannot be seen. */
    return (float)sinew_fbx_property_real(object, "Opacity", clear < 1 ? 1 - clear : 1);
}

static void read_phong(const fbx_object *object, surface *s)
{
    s->base = (tint){sinew_fbx_property_vec3(object, "DiffuseColor", 0.8f),
                     (float)sinew_fbx_property_real(object, "DiffuseFactor", 1)};
    s->glow = (tint){sinew_fbx_property_vec3(object, "EmissiveColor", 0),
                     (float)sinew_fbx_property_real(object, "EmissiveFactor", 1)};
    s->material.base_color.w = read_opacity(object);
    if (fbx_same(fbx_child_text(object->record, "ShadingModel"), "lambert"))
        return;
    /* The highlight of exponent n is as wide as a microfacet one with alpha^2 = 2 / (n + 2). */
    double exponent = sinew_fbx_property_real(object, "ShininessExponent",
                                              sinew_fbx_property_real(object, "Shininess", 20));
    s->material.roughness = (float)sqrt(sqrt(2 / (fmax(exponent, 0) + 2)));
}

static void read_coatings(const fbx_object *object, sinew_material *m)
{
    if (shader_number(object, NAMES("enableClearCoat"), 1) != 0) {
        m->clearcoat =
            shader_number(object, NAMES("coat", "coating", "coat_weight", "clearcoat"), 0);
        if (m->clearcoat > 0)
            m->clearcoat_roughness = shader_number(
                object, NAMES("coatRoughness", "coat_roughness", "clearcoatRoughness"), 0);
    }
    if (shader_number(object, NAMES("enableTransmission"), 1) != 0)
        m->transmission =
            shader_number(object, NAMES("transmission", "transparency", "transmission_weight"), 0);
    m->ior = shader_number(
        object, NAMES("specularIOR", "specular_ior", "trans_ior", "indexOfRefraction"), m->ior);
}

static void read_shader(const fbx_object *object, surface *s)
{
    const char *const *base_names = NAMES("baseColor", "base_color");
    if (shader_property(object, base_names).value_count == 0)
        return;
    s->base = (tint){shader_color(object, base_names, s->base.color),
                     shader_number(object, NAMES("base", "base_weight"), 1)};
    s->glow = (tint){
        shader_color(object, NAMES("emissionColor", "emission_color", "emit_color", "emissive"),
                     (sinew_vec3){0}),
        shader_number(object, NAMES("emission", "emission_weight", "emissive_intensity"), 1)};

    sinew_material *m = &s->material;
    m->metallic = shader_number(object, NAMES("metalness", "metallic", "base_metalness"), 0);
    m->roughness = shader_number(
        object, NAMES("roughness", "specularRoughness", "specular_roughness", "glossiness"),
        m->roughness);
    if (shader_number(object, NAMES("roughness_inv", "useGlossiness"), 0) == 1)
        m->roughness = 1 - m->roughness;
    m->double_sided = shader_number(object, NAMES("DoubleSided"), 0) != 0;
    m->unlit = shader_number(object, NAMES("unlit"), 0) != 0;
    read_coatings(object, m);
    if (m->transmission > 0)
        m->base_color.w = 1; /* the Phong stand-in says the same thing as opacity */
}

static void find_textures(fbx_reader *r, const fbx_object *object,
                          const fbx_object *textures[INPUT_COUNT])
{
    FBX_EACH_LINK (link, object->sources, FBX_TEXTURE) {
        size_t i = 0;
        while (i < SINEW_COUNT(inputs) && !ends_as(link->property, inputs[i].names))
            i++;
        if (i == SINEW_COUNT(inputs))
            r->tally.unused_textures++;
        else if (!textures[inputs[i].input] || strchr(link->property, '|'))
            textures[inputs[i].input] = link->object;
    }
}

/* Whether there is a texture for `input`, and it shows the same file as the one for `map`. */
static bool shares_image(fbx_reader *r, const fbx_object *const textures[INPUT_COUNT], int input,
                         sinew_map map)
{
    bool shares =
        textures[input] && textures[map] &&
        strcmp(sinew_fbx_texture_file(textures[input]), sinew_fbx_texture_file(textures[map])) == 0;
    r->tally.unused_textures += textures[input] && !shares;
    return shares;
}

static bool has_map(const sinew_material *m, sinew_map map)
{
    return m->maps[map].image != SINEW_NONE;
}

static bool read_maps(fbx_reader *r, const fbx_mesh *mesh,
                      const fbx_object *const textures[INPUT_COUNT], sinew_material *m)
{
    for (int map = 0; map < SINEW_MAX_MAPS; map++)
        if (textures[map] && !sinew_fbx_texture(r, mesh, textures[map], &m->maps[map]))
            return false;
    if (shares_image(r, textures, OPACITY_INPUT, SINEW_MAP_BASE_COLOR)) {
        m->alpha = SINEW_ALPHA_BLEND;
        m->base_color.w = 1;
    }
    bool packed = shares_image(r, textures, METALLIC_INPUT, SINEW_MAP_METALLIC_ROUGHNESS);
    if (has_map(m, SINEW_MAP_METALLIC_ROUGHNESS)) {
        m->roughness = 1;
        m->metallic = packed ? 1 : m->metallic;
    }
    if (has_map(m, SINEW_MAP_CLEARCOAT))
        m->clearcoat = 1;
    if (has_map(m, SINEW_MAP_TRANSMISSION))
        m->transmission = 1;
    return true;
}

static sinew_vec3 tint_color(tint t, bool textured)
{
    sinew_vec3 color = vec3_scale(textured ? (sinew_vec3){1, 1, 1} : t.color, t.factor);
    return vec3_max(color, (sinew_vec3){0});
}

/* Brings the factors into the ranges that the scene's model gives a meaning to. */
static void finish(surface *s)
{
    sinew_material *m = &s->material;
    sinew_vec3 base =
        vec3_min(tint_color(s->base, has_map(m, SINEW_MAP_BASE_COLOR)), (sinew_vec3){1, 1, 1});
    m->base_color = (sinew_vec4){base.x, base.y, base.z, float_clamp(m->base_color.w, 0, 1)};
    if (m->base_color.w < 1)
        m->alpha = SINEW_ALPHA_BLEND;
    sinew_vec3 glow = tint_color(s->glow, has_map(m, SINEW_MAP_EMISSIVE));
    m->emissive_strength = fmaxf(fmaxf(1, glow.x), fmaxf(glow.y, glow.z));
    m->emissive = vec3_scale(glow, 1 / m->emissive_strength);
    m->metallic = float_clamp(m->metallic, 0, 1);
    m->roughness = float_clamp(m->roughness, 0, 1);
    m->ior = fmaxf(m->ior, 1);
}

static bool add_material(fbx_reader *r, const fbx_mesh *mesh, const fbx_object *object,
                         const fbx_object *texture)
{
    surface s = {sinew_material_defaults(), .base = {{1, 1, 1}, 1}};
    s.material.name = object ? object->name : texture->name;
    s.material.metallic = 0;
    const fbx_object *textures[INPUT_COUNT] = {[SINEW_MAP_BASE_COLOR] = texture};
    if (object) {
        read_phong(object, &s);
        read_shader(object, &s);
        find_textures(r, object, textures);
    }
    if (!read_maps(r, mesh, textures, &s.material))
        return sinew_blame(r->context, "material \"%s\"", s.material.name);
    finish(&s);
    return sinew_scene_add_material(r->scene, &s.material) != SINEW_NONE;
}

bool sinew_fbx_material(fbx_reader *r, const fbx_mesh *mesh, const fbx_object *material,
                        const fbx_object *texture, uint32_t *index)
{
    *index = SINEW_NONE;
    if (!material && !texture)
        return true;
    const fbx_object *const key[] = {material, texture};
    uint32_t next = sinew_scene_counts(r->scene)->materials;
    *index = sinew_table_intern(r->scratch, &r->materials, key, sizeof key, next);
    return *index == next ? add_material(r, mesh, material, texture) : *index != SINEW_NONE;
}
