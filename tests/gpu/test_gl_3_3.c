#include "gpu/suites.h"

#include <stdlib.h>

int main(void)
{
    use_only_mesa();
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "330", 1);
    setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_texture_buffer_object_rgb32", 1);
    return run_gl_suites("3.3", SINEW_GPU_VERTEX_STAGE);
}
