#include "headless.h"

#define EGL_NO_X11
#include <dlfcn.h>
#include <epoxy/egl.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_DEVICES = 16 };

#ifdef SINEW_CHECK_LEAKS
/* The leak checker would blame us for the globals of a driver that was unloaded. */
__attribute__((visibility("default"))) int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
#endif

/* Mesa complains on standard error of each device that it cannot open, and of a shader cache that
 * it cannot write. A user's own settings stand. */
static void quieten_mesa(void)
{
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    const char *cache = getenv("XDG_CACHE_HOME") ? getenv("XDG_CACHE_HOME") : getenv("HOME");
    if (!getenv("MESA_SHADER_CACHE_DIR") && (!cache || access(cache, W_OK) != 0))
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
}

/* libepoxy aborts when a library that it needs is absent. */
static bool has_libraries(void)
{
    return (dlopen("libOpenGL.so.0", RTLD_LAZY) || dlopen("libGL.so.1", RTLD_LAZY)) &&
           epoxy_has_egl();
}

static bool client_has(const char *extension)
{
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
}

static bool try_display(headless_gl *gl, EGLenum platform, void *native)
{
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                        3,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};
    *gl = (headless_gl){eglGetPlatformDisplayEXT(platform, native, NULL), EGL_NO_CONTEXT};
    if (gl->display == EGL_NO_DISPLAY || !eglInitialize(gl->display, NULL, NULL))
        return false;
    if (eglBindAPI(EGL_OPENGL_API))
        gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (gl->context && eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context))
        return true;
    headless_gl_close(gl);
    return false;
}

static bool try_devices(headless_gl *gl, bool software)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!client_has("EGL_EXT_platform_device") || !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && try_display(gl, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

static bool try_surfaceless(headless_gl *gl)
{
    return client_has("EGL_MESA_platform_surfaceless") &&
           try_display(gl, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

bool headless_gl_open(headless_gl *gl, fault *why)
{
    quieten_mesa();
    return (has_libraries() &&
            (try_devices(gl, false) || try_surfaceless(gl) || try_devices(gl, true))) ||
           FAULT(why, "there is no driver for OpenGL 3.3 through EGL; Debian's libegl-mesa0, "
                      "libgl1-mesa-dri and libopengl0 make one that needs no GPU");
}

void headless_gl_close(headless_gl *gl)
{
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (gl->context)
        eglDestroyContext(gl->display, gl->context);
    eglTerminate(gl->display);
    eglReleaseThread();
}
