#include "gpu/suites.h"

#include <stdlib.h>

int main(void)
{
    setenv("MESA_GL_VERSION_OVERRIDE", "4.3", 1);
    return run_gl_suites("4.", SINEW_GPU_COMPUTE);
}
