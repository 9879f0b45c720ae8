/* Materials and their images, with glTF's metallic-roughness meaning. Colours are linear. */
#ifndef SINEW_MATERIAL_H
#define SINEW_MATERIAL_H

#include "base.h"

/* An image file, kept byte for byte. */
typedef struct sinew_image {
    size_t size;
    const char *name;
    sinew_bytes file;
} sinew_image;

typedef enum sinew_wrap { SINEW_WRAP_REPEAT, SINEW_WRAP_CLAMP, SINEW_WRAP_MIRROR } sinew_wrap;

typedef enum sinew_filter {
    SINEW_FILTER_UNSTATED, /* for `mipmap` beside a stated `minify`: no mipmaps */
    SINEW_FILTER_NEAREST,
    SINEW_FILTER_LINEAR
} sinew_filter;

/* An image in use. UVs start at its top left, and are scaled, then rotated, then offset. */
typedef struct sinew_texture {
    uint32_t image;          /* or SINEW_NONE */
    uint32_t fallback_image; /* the same picture in a commoner format, or SINEW_NONE */
    uint32_t uv_set;
    sinew_vec2 offset, scale;
    float rotation;
    sinew_wrap wrap_u, wrap_v;
    sinew_filter magnify, minify, mipmap;
} sinew_texture;

typedef enum sinew_map {
    SINEW_MAP_BASE_COLOR,
    SINEW_MAP_METALLIC_ROUGHNESS,
    SINEW_MAP_NORMAL,
    SINEW_MAP_OCCLUSION,
    SINEW_MAP_EMISSIVE,
    SINEW_MAP_CLEARCOAT,
    SINEW_MAP_CLEARCOAT_ROUGHNESS,
    SINEW_MAP_CLEARCOAT_NORMAL,
    SINEW_MAP_SHEEN_COLOR,
    SINEW_MAP_SHEEN_ROUGHNESS,
    SINEW_MAP_TRANSMISSION,
    SINEW_MAP_SPECULAR,
    SINEW_MAP_SPECULAR_COLOR,
    SINEW_MAX_MAPS = 24 /* with room to grow */
} sinew_map;

typedef enum sinew_alpha { SINEW_ALPHA_OPAQUE, SINEW_ALPHA_MASK, SINEW_ALPHA_BLEND } sinew_alpha;

typedef struct sinew_material {
    size_t size;
    const char *name;
    sinew_texture maps[SINEW_MAX_MAPS];

    sinew_vec4 base_color;
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    sinew_vec3 emissive;
    float emissive_strength;
    sinew_alpha alpha;
    float alpha_cutoff;
    bool double_sided, unlit;

    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    sinew_vec3 sheen_color;
    float sheen_roughness;
    float transmission, ior;
    float specular;
    sinew_vec3 specular_color;
} sinew_material;

static inline sinew_image sinew_image_defaults(void)
{
    sinew_image image;
    memset(&image, 0, sizeof image);
    image.size = sizeof image;
    return image;
}

/* glTF's defaults, which are those of a rough white metal. */
static inline sinew_material sinew_material_defaults(void)
{
    sinew_material material;
    memset(&material, 0, sizeof material);
    material.size = sizeof material;
    for (int map = 0; map < SINEW_MAX_MAPS; map++) {
        material.maps[map].image = material.maps[map].fallback_image = SINEW_NONE;
        material.maps[map].scale.x = material.maps[map].scale.y = 1;
    }
    material.base_color.x = material.base_color.y = material.base_color.z = 1;
    material.base_color.w = 1;
    material.metallic = material.roughness = 1;
    material.normal_scale = material.occlusion_strength = material.emissive_strength = 1;
    material.alpha_cutoff = 0.5f;
    material.clearcoat_normal_scale = 1;
    material.ior = 1.5f;
    material.specular = 1;
    material.specular_color.x = material.specular_color.y = material.specular_color.z = 1;
    return material;
}

#endif
