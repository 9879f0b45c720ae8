#include "mesa.h"

#include <stdlib.h>

#ifdef SINEW_CHECK_LEAKS
#include <dlfcn.h>
#include <sanitizer/lsan_interface.h>

/* The leak checker would blame us for the globals of a driver that was unloaded. */
__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

/* Vulkan's validation layer loses a few blocks of its own for each device. It still reports any
 * object of ours that is left alive. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void)
{
    return "leak:libVkLayer_khronos_validation.so";
}

/* Up to GCC 13 the checker guesses the extent of a driver's thread-local block from its address,
 * and now and then crashes on the guess. */
__attribute__((visibility("default"))) const char *__lsan_default_options(void)
{
    return "print_suppressions=0:intercept_tls_get_addr=0";
}
#endif

#ifdef _WIN32
void quieten_mesa(void) {}
#else
#include <unistd.h>

void quieten_mesa(void)
{
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    const char *cache = getenv("XDG_CACHE_HOME") ? getenv("XDG_CACHE_HOME") : getenv("HOME");
    if (!getenv("MESA_SHADER_CACHE_DIR") && (!cache || access(cache, W_OK) != 0))
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
}
#endif
