#include "gpu/suites.h"

#include <stdlib.h>

int main(void)
{
    use_only_mesa();
    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1); /* too old, so that ES stands in */
    setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
    return run_gl_suites("OpenGL ES 3.0", SINEW_GPU_VERTEX_STAGE);
}
