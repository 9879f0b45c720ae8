/* Godot 3 and 4: a project with a crowd. What they share is written in Godot 4's words. */
#include "bake/targets/integration.h"

/* Godot 3 reads an EXR file as half floats, and both cut a 16-bit PNG to 8 bits. */
static const storage storages[] = {
    {SINEW_BAKE_RAW, SINEW_TEXEL_HALF},        {SINEW_BAKE_RAW, SINEW_TEXEL_FLOAT},
    {SINEW_BAKE_RAW, SINEW_TEXEL_UNORM8},      {SINEW_BAKE_PNG8, SINEW_TEXEL_UNORM8},
    {SINEW_BAKE_PNG_SPLIT, SINEW_TEXEL_SPLIT}, {0}};

static const rewording in_godot3[] = {
    {"@export", "export"},
    {"Callable(self, \"_upload\")", "self, \"_upload\""},
    {"Camera3D", "Camera"},
    {"Instance3D", "Instance"},
    {"Light3D", "Light"},
    {"Node3D", "Spatial"},
    {"PackedFloat32", "PoolReal"},
    {"PackedInt32", "PoolInt"},
    {"Packed", "Pool"},
    {"Quaternion", "Quat"},
    {"RefCounted", "Reference"},
    {"RenderingServer", "VisualServer"},
    {"StandardMaterial3D", "SpatialMaterial"},
    {"Transform3D", "Transform"},
    {".is_empty(", ".empty("},
    {".keycode", ".scancode"},
    {".lerp(", ".linear_interpolate("},
    {".path_join(", ".plus_file("},
    {"randf_range(", "rand_range("},
    {"set_shader_parameter(", "set_shader_param("},
    {"NORMAL_MAP", "NORMALMAP"},
    {"_map : source_color", "_map : hint_albedo"},
    {"source_color", "hint_color"},
    /* It keeps 8-bit textures as sRGB, and only sampling them turns the decoding off. */
    {"texelFetch(pages, at, 0)", "textureLod(pages, vec3((vec2(at.xy) + vec2(0.5)) / "
                                 "vec2(textureSize(pages, 0).xy), float(at.z)), 0.0)"},
    {0},
};

/* The scripts read the file's own bytes, so the editor must export it as it is. */
static bool keep_unimported(const target_job *job, const char *file)
{
    static const char settings[] = "[remap]\n\nimporter=\"keep\"\n";
    const char *name = sinew_arena_format(job->scratch, "%s.import", file);
    return name && sinew_target_add_file(
                       job, name, (sinew_bytes){(const uint8_t *)settings, sizeof settings - 1});
}

static bool add_import_settings(const target_job *job)
{
    const sinew_bake_info *info = sinew_bake_describe(job->bake);
    bool ok = keep_unimported(job, job->files->mesh);
    for (uint32_t i = 0; ok && i < info->lod_count; i++)
        ok = keep_unimported(job, info->lods[i].file);
    for (int texture = 0; info->format != SINEW_BAKE_RAW && texture < SINEW_VAT_TEXTURES; texture++)
        for (size_t i = 0; ok && i < job->files->layers[texture].count; i++)
            ok = keep_unimported(job, job->files->layers[texture].items[i]);
    return ok;
}

static bool add_godot3_files(const target_job *job)
{
    return sinew_integration_add(job, "integrations/godot/", in_godot3) &&
           sinew_integration_add(job, "integrations/godot3/", NULL) && add_import_settings(job);
}

static bool add_godot4_files(const target_job *job)
{
    return sinew_integration_add(job, "integrations/godot/", NULL) &&
           sinew_integration_add(job, "integrations/godot4/", NULL) && add_import_settings(job);
}

const bake_target sinew_godot3_target = {"godot3", GLTF_AXES, storages, 1, add_godot3_files};
const bake_target sinew_godot4_target = {"godot4", GLTF_AXES, storages, 1, add_godot4_files};
