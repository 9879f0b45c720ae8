/* Unreal: the code of a Custom node, and an editor script that imports the bake. */
#include "bake/targets/integration.h"

static const storage storages[] = {
    {SINEW_BAKE_RAW, SINEW_TEXEL_HALF}, {SINEW_BAKE_RAW, SINEW_TEXEL_FLOAT}, {0}};

static bool add_files(const target_job *job)
{
    /* A Custom node can include only what a C++ module has mapped for it. */
    const rewording whole[] = {
        {"#include \"SinewVat.hlsl\"\n", sinew_integration_text("integrations/hlsl/SinewVat.hlsl")},
        {0}};
    return sinew_integration_add(job, "integrations/unreal/", whole);
}

const bake_target sinew_unreal_target = {
    "unreal", {{0, 2, 1}, {1, 1, 1}, 100}, storages, 1, add_files};
