/* three.js: an ES module, and a page with a crowd. */
#include "bake/targets/integration.h"

/* WebGL has no 16-bit normalised textures, and a browser cuts a 16-bit PNG to 8 bits. */
static const storage storages[] = {
    {SINEW_BAKE_EXR, SINEW_TEXEL_HALF},    {SINEW_BAKE_EXR, SINEW_TEXEL_FLOAT},
    {SINEW_BAKE_PNG8, SINEW_TEXEL_UNORM8}, {SINEW_BAKE_PNG_SPLIT, SINEW_TEXEL_SPLIT},
    {SINEW_BAKE_RAW, SINEW_TEXEL_HALF},    {SINEW_BAKE_RAW, SINEW_TEXEL_FLOAT},
    {SINEW_BAKE_RAW, SINEW_TEXEL_UNORM8},  {0}};

static bool add_files(const target_job *job)
{
    return sinew_integration_add(job, "integrations/three/", NULL) &&
           sinew_integration_add(job, "integrations/glsl/", NULL) &&
           sinew_integration_add(job, "shaders/vat.glsl", NULL);
}

const bake_target sinew_three_target = {"three", GLTF_AXES, storages, 3, add_files};
