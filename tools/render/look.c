#include "look.h"

#include "vectors.h"

/* Many materials blend for the sake of a few texels. The rest are drawn solid, and so need no
 * sorting. */
#define SOLID_ALPHA 0.99f

_Static_assert(2 * MAX_UV_PAIRS >= SINEW_MAX_UV_SETS, "a vertex has room for every UV set");

static const struct {
    sinew_map source;
    bool srgb;
    uint32_t layer; /* the feature without which it does nothing */
} map_kinds[MAP_COUNT] = {
    [MAP_BASE_COLOR] = {SINEW_MAP_BASE_COLOR, true},
    [MAP_METALLIC_ROUGHNESS] = {SINEW_MAP_METALLIC_ROUGHNESS, false},
    [MAP_NORMAL] = {SINEW_MAP_NORMAL, false},
    [MAP_OCCLUSION] = {SINEW_MAP_OCCLUSION, false},
    [MAP_EMISSIVE] = {SINEW_MAP_EMISSIVE, true},
    [MAP_CLEARCOAT] = {SINEW_MAP_CLEARCOAT, false, FEATURE_CLEARCOAT},
    [MAP_CLEARCOAT_ROUGHNESS] = {SINEW_MAP_CLEARCOAT_ROUGHNESS, false, FEATURE_CLEARCOAT},
    [MAP_CLEARCOAT_NORMAL] = {SINEW_MAP_CLEARCOAT_NORMAL, false, FEATURE_CLEARCOAT},
    [MAP_SHEEN_COLOR] = {SINEW_MAP_SHEEN_COLOR, true, FEATURE_SHEEN},
    [MAP_SHEEN_ROUGHNESS] = {SINEW_MAP_SHEEN_ROUGHNESS, false, FEATURE_SHEEN},
    [MAP_SPECULAR] = {SINEW_MAP_SPECULAR, false},
    [MAP_SPECULAR_COLOR] = {SINEW_MAP_SPECULAR_COLOR, true},
};

/* Clay, which shows a shape better than glTF's default of rough metal. */
static sinew_material plain_material(const sinew_mesh_info *mesh)
{
    sinew_material material = sinew_material_defaults();
    if (!mesh->colors)
        material.base_color = (sinew_vec4){0.42f, 0.24f, 0.16f, 1};
    material.metallic = 0;
    material.roughness = 0.55f;
    return material;
}

static surface_block surface_of(const sinew_material *m)
{
    float ior = fmaxf(m->ior, 0), amplitude = (ior - 1) / (ior + 1);
    return (surface_block){
        .base_color = m->base_color,
        .emissive = padded(scaled(m->emissive, m->emissive_strength)),
        .sheen_color = padded(m->sheen_color),
        .dielectric_f0 = padded(scaled(m->specular_color, amplitude * amplitude)),
        .metallic = m->metallic,
        .roughness = m->roughness,
        .normal_scale = m->normal_scale,
        .occlusion_strength = m->occlusion_strength,
        .clearcoat = m->clearcoat,
        .clearcoat_roughness = m->clearcoat_roughness,
        .clearcoat_normal_scale = m->clearcoat_normal_scale,
        .sheen_roughness = m->sheen_roughness,
        .specular = m->specular,
        .alpha_cutoff = m->alpha == SINEW_ALPHA_MASK ? m->alpha_cutoff : SOLID_ALPHA,
    };
}

static uint32_t features_of(const look_source *source, const sinew_mesh_info *mesh,
                            const sinew_material *m)
{
    /* Flat normals come from the picture, and so stay true however the faces bend. */
    bool normals = mesh->has_normals && !mesh->flat_normals;
    bool tangents = normals && mesh->has_tangents && source->layout == SINEW_LAYOUT_TANGENT;
    bool unlit = m->unlit || (!normals && mesh->topology != SINEW_TRIANGLES);
    return (normals ? FEATURE_NORMALS : 0) | (tangents ? FEATURE_TANGENTS : 0) |
           (mesh->colors ? FEATURE_COLORS : 0) |
           (m->alpha != SINEW_ALPHA_OPAQUE ? FEATURE_CUTOFF : 0) | (unlit ? FEATURE_UNLIT : 0) |
           (length(m->sheen_color) > 0 ? FEATURE_SHEEN : 0) |
           (m->clearcoat > 0 ? FEATURE_CLEARCOAT : 0);
}

static uint32_t features_of_bake(const sinew_vat *vat)
{
    return FEATURE_BAKED | (vat->bone_count > 0 ? FEATURE_BONES : 0) |
           (vat->joint_count > 0 ? FEATURE_LOCALS : 0) |
           (vat->texel == SINEW_TEXEL_SPLIT ? FEATURE_SPLIT_TEXELS : 0);
}

/* Returns the set's place in the vertex. */
static uint32_t add_uvs(look *l, const sinew_vec2 *uvs)
{
    for (uint32_t i = 0; i < l->uv_count; i++)
        if (l->uvs[i] == uvs)
            return i;
    l->uvs[l->uv_count] = uvs;
    return l->uv_count++;
}

static uint32_t find_texture(const look_source *source, uint32_t image, int map)
{
    return image == SINEW_NONE ? SINEW_NONE
                               : source->find_texture(source->user, image, map_kinds[map].srgb);
}

static void add_map(const look_source *source, look *l, int map, const sinew_texture *given)
{
    uint32_t found = find_texture(source, given->image, map);
    if (found == SINEW_NONE)
        found = find_texture(source, given->fallback_image, map);
    if (found == SINEW_NONE)
        return;
    l->features |= 1U << map;
    l->maps[map] = (texture_use){found, sampling_of(given)};

    float c = cosf(given->rotation), s = sinf(given->rotation);
    float uvs = (float)add_uvs(l, l->mesh->uvs[given->uv_set]);
    sinew_vec2 scale = given->scale;
    l->surface.uv_rows[2 * map] = (sinew_vec4){c * scale.x, s * scale.y, given->offset.x, uvs};
    l->surface.uv_rows[2 * map + 1] = (sinew_vec4){-s * scale.x, c * scale.y, given->offset.y, uvs};
}

look look_of(const look_source *source, uint32_t mesh)
{
    look l = {sinew_mesh_describe(sinew_model_mesh(source->model, mesh))};
    sinew_material material = l.mesh->material == SINEW_NONE
                                  ? plain_material(l.mesh)
                                  : *sinew_model_material(source->model, l.mesh->material);
    l.surface = surface_of(&material);
    l.features = features_of(source, l.mesh, &material);
    l.double_sided = material.double_sided;
    l.blends = material.alpha == SINEW_ALPHA_BLEND;
    for (int map = 0; map < MAP_COUNT; map++)
        if ((l.features & map_kinds[map].layer) == map_kinds[map].layer)
            add_map(source, &l, map, &material.maps[map_kinds[map].source]);
    if (l.uv_count > 0)
        l.features |= (l.uv_count - 1) / 2 * FEATURE_MORE_UV_PAIRS;
    if (source->bake) {
        l.addresses = l.mesh->uvs[source->bake->address_uv_set];
        l.features |= features_of_bake(source->bake->vat);
    }
    return l;
}
