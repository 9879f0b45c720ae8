/* Unity: an importer that makes a prefab, its shader, and functions for Shader Graph. */
#include "bake/targets/integration.h"

static const storage storages[] = {{SINEW_BAKE_RAW, SINEW_TEXEL_HALF},
                                   {SINEW_BAKE_RAW, SINEW_TEXEL_FLOAT},
                                   {SINEW_BAKE_RAW, SINEW_TEXEL_UNORM8},
                                   {SINEW_BAKE_RAW, SINEW_TEXEL_UNORM16},
                                   {0}};

static bool add_files(const target_job *job)
{
    return sinew_integration_add(job, "integrations/unity/", NULL) &&
           sinew_integration_add(job, "integrations/hlsl/", NULL);
}

const bake_target sinew_unity_target = {
    "unity", {{0, 1, 2}, {-1, 1, 1}, 1}, storages, 1, add_files};
