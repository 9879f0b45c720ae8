#include "headless_gl.h"

#include "mesa.h"

#define EGL_NO_X11
#include <epoxy/egl.h>
#include <string.h>
#ifdef __linux__
#include <dlfcn.h>
#endif

enum { MAX_DEVICES = 16 };

typedef struct request {
    const char *name, *package;
    const char *libraries[2]; /* either will do */
    EGLenum api;
    EGLint attributes[7];
} request;

static const request requests[] = {
    [HEADLESS_GL_3_3] = {"OpenGL 3.3",
                         "libopengl0",
                         {"libOpenGL.so.0", "libGL.so.1"},
                         EGL_OPENGL_API,
                         {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                          EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                          EGL_NONE}},
    [HEADLESS_ES_3_0] = {"OpenGL ES 3.0",
                         "libgles2",
                         {"libGLESv2.so.2", "libGLESv2.so"},
                         EGL_OPENGL_ES_API,
                         {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE}},
    [HEADLESS_ES_2_0] = {"OpenGL ES 2.0",
                         "libgles2",
                         {"libGLESv2.so.2", "libGLESv2.so"},
                         EGL_OPENGL_ES_API,
                         {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE}},
};

/* libepoxy aborts when a library that it needs is absent. */
static bool has_libraries(const request *r)
{
#ifdef __linux__
    if (!dlopen(r->libraries[0], RTLD_LAZY) && !dlopen(r->libraries[1], RTLD_LAZY))
        return false;
#else
    (void)r;
#endif
    return epoxy_has_egl();
}

static bool client_has(const char *extension)
{
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
}

static bool try_display(headless_gl *gl, const request *r, EGLenum platform, void *native)
{
    *gl = (headless_gl){eglGetPlatformDisplayEXT(platform, native, NULL), EGL_NO_CONTEXT};
    if (gl->display == EGL_NO_DISPLAY || !eglInitialize(gl->display, NULL, NULL))
        return false;
    if (eglBindAPI(r->api))
        gl->context =
            eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, r->attributes);
    if (gl->context && eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context))
        return true;
    headless_gl_close(gl);
    return false;
}

static bool try_devices(headless_gl *gl, const request *r, bool software)
{
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!client_has("EGL_EXT_platform_device") || !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && try_display(gl, r, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

static bool try_surfaceless(headless_gl *gl, const request *r)
{
    return client_has("EGL_MESA_platform_surfaceless") &&
           try_display(gl, r, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

bool headless_gl_open(headless_gl *gl, gl_flavour flavour, fault *why)
{
    const request *r = &requests[flavour];
    quieten_mesa();
    return (has_libraries(r) &&
            (try_devices(gl, r, false) || try_surfaceless(gl, r) || try_devices(gl, r, true))) ||
           FAULT(why,
                 "there is no driver for %s through EGL; Debian's libegl-mesa0, "
                 "libgl1-mesa-dri and %s make one that needs no GPU",
                 r->name, r->package);
}

void headless_gl_close(headless_gl *gl)
{
    eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (gl->context)
        eglDestroyContext(gl->display, gl->context);
    eglTerminate(gl->display);
    eglReleaseThread();
}
