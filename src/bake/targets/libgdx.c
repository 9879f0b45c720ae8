/* libGDX: a shader over buffer textures or 2D arrays, and the classes that feed it. */
#include "bake/targets/integration.h"

/* OpenGL ES has no 16-bit normalised textures. */
static const storage storages[] = {{SINEW_BAKE_RAW, SINEW_TEXEL_HALF},
                                   {SINEW_BAKE_RAW, SINEW_TEXEL_FLOAT},
                                   {SINEW_BAKE_RAW, SINEW_TEXEL_UNORM8},
                                   {0}};

static bool add_files(const target_job *job)
{
    /* GLSL has no #include. */
    const rewording whole[] = {
        {"#include \"vat.glsl\"\n", sinew_integration_text("shaders/vat.glsl")},
        {"#include \"character.glsl\"\n",
         sinew_integration_text("integrations/glsl/character.glsl")},
        {0}};
    return sinew_integration_add(job, "integrations/libgdx/", whole);
}

const bake_target sinew_libgdx_target = {"libgdx", GLTF_AXES, storages, 1, add_files};
