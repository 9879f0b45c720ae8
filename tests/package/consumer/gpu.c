/* sinew::gpu links, with all that it needs and without sinew::assets. */
#include <sinew/gpu_gl.h>

int main(void)
{
    sinew_gl_destroy(NULL);
    return 0;
}
