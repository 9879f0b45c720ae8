#include "mesa.h"

#include <stdlib.h>
#include <unistd.h>

#ifdef SINEW_CHECK_LEAKS
#include <dlfcn.h>

/* The leak checker would blame us for the globals of a driver that was unloaded. */
__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
#endif

void quieten_mesa(void)
{
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    const char *cache = getenv("XDG_CACHE_HOME") ? getenv("XDG_CACHE_HOME") : getenv("HOME");
    if (!getenv("MESA_SHADER_CACHE_DIR") && (!cache || access(cache, W_OK) != 0))
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
}
