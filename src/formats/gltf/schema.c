#include "formats/gltf/schema.h"

#include <float.h>

const uint32_t sinew_gltf_wraps[] = {10497, 33071, 33648};

const char *const sinew_gltf_types[] = {
    [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [9] = "MAT3", [16] = "MAT4"};
const char *const sinew_gltf_paths[] = {"translation", "rotation", "scale", "weights"};
const char *const sinew_gltf_interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
const char *const sinew_gltf_alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
const char *const sinew_gltf_joint_kinds[] = {"plain", "bone", "helper"};
const char *const sinew_gltf_skinnings[] = {NULL, "linear", "dualQuaternion", "mixed"};

#define AT(field) offsetof(sinew_material, field)
#define CLEARCOAT "KHR_materials_clearcoat"
#define SHEEN "KHR_materials_sheen"
#define SPECULAR "KHR_materials_specular"
#define TRANSMISSION "KHR_materials_transmission"

const gltf_factor sinew_gltf_factors[] = {
    {GLTF_PBR, "baseColorFactor", AT(base_color), 4, 1},
    {GLTF_PBR, "metallicFactor", AT(metallic), 1, 1},
    {GLTF_PBR, "roughnessFactor", AT(roughness), 1, 1},
    {NULL, "emissiveFactor", AT(emissive), 3, 1},
    {"KHR_materials_emissive_strength", "emissiveStrength", AT(emissive_strength), 1, FLT_MAX},
    {CLEARCOAT, "clearcoatFactor", AT(clearcoat), 1, 1},
    {CLEARCOAT, "clearcoatRoughnessFactor", AT(clearcoat_roughness), 1, 1},
    {SHEEN, "sheenColorFactor", AT(sheen_color), 3, 1},
    {SHEEN, "sheenRoughnessFactor", AT(sheen_roughness), 1, 1},
    {TRANSMISSION, "transmissionFactor", AT(transmission), 1, 1},
    {"KHR_materials_ior", "ior", AT(ior), 1, FLT_MAX},
    {SPECULAR, "specularFactor", AT(specular), 1, 1},
    {SPECULAR, "specularColorFactor", AT(specular_color), 3, FLT_MAX},
};

const gltf_map sinew_gltf_maps[] = {
    [SINEW_MAP_BASE_COLOR] = {GLTF_PBR, "baseColorTexture", NULL, 0},
    [SINEW_MAP_METALLIC_ROUGHNESS] = {GLTF_PBR, "metallicRoughnessTexture", NULL, 0},
    [SINEW_MAP_NORMAL] = {NULL, "normalTexture", "scale", AT(normal_scale)},
    [SINEW_MAP_OCCLUSION] = {NULL, "occlusionTexture", "strength", AT(occlusion_strength)},
    [SINEW_MAP_EMISSIVE] = {NULL, "emissiveTexture", NULL, 0},
    [SINEW_MAP_CLEARCOAT] = {CLEARCOAT, "clearcoatTexture", NULL, 0},
    [SINEW_MAP_CLEARCOAT_ROUGHNESS] = {CLEARCOAT, "clearcoatRoughnessTexture", NULL, 0},
    [SINEW_MAP_CLEARCOAT_NORMAL] = {CLEARCOAT, "clearcoatNormalTexture", "scale",
                                    AT(clearcoat_normal_scale)},
    [SINEW_MAP_SHEEN_COLOR] = {SHEEN, "sheenColorTexture", NULL, 0},
    [SINEW_MAP_SHEEN_ROUGHNESS] = {SHEEN, "sheenRoughnessTexture", NULL, 0},
    [SINEW_MAP_TRANSMISSION] = {TRANSMISSION, "transmissionTexture", NULL, 0},
    [SINEW_MAP_SPECULAR] = {SPECULAR, "specularTexture", NULL, 0},
    [SINEW_MAP_SPECULAR_COLOR] = {SPECULAR, "specularColorTexture", NULL, 0},
};
