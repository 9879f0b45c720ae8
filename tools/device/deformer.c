#include "deformer_api.h"

#include <stdlib.h>

static const deformer_api *find_api(graphics_api api)
{
    static const deformer_api *const built[API_VULKAN + 1] = {
#ifdef SINEW_HAVE_GL
        [API_GL] = &gl_deformer_api,
#else
        NULL,
#endif
#ifdef SINEW_HAVE_VULKAN
        [API_VULKAN] = &vulkan_deformer_api,
#endif
    };
    return built[api];
}

device_deformer *device_deformer_open(graphics_api api, sinew_context *context,
                                      const sinew_model *model, const sinew_gpu_options *options,
                                      fault *why)
{
    const deformer_api *calls = find_api(api);
    if (!calls) {
        fault_set(why, "this build has no %s",
                  api == API_GL ? "OpenGL, which needs libepoxy-dev"
                                : "Vulkan, which needs libvulkan-dev and glslc");
        return NULL;
    }
    device_deformer *d = calloc(1, calls->size);
    if (!d) {
        fault_set(why, "out of memory");
        return NULL;
    }
    sinew_layout layout =
        options->deform ? options->deform->layout : sinew_deform_defaults().layout;
    d->api = calls;
    d->character_bytes = sizeof(float) * layout * sinew_model_describe(model)->padded_vertex_count;
    if (calls->open(d, context, model, options, why))
        return d;
    device_deformer_close(d, why);
    return NULL;
}

bool device_deformer_close(device_deformer *d, fault *why)
{
    bool ok = !d || d->api->close(d, why);
    free(d);
    return ok;
}

bool device_deform(device_deformer *d, const sinew_affine *palettes, const float *channels,
                   uint32_t count, float *vertices, fault *why)
{
    const float *on_host = d->report->host_vertices;
    size_t bytes = vertices ? count * d->character_bytes : 0;
    if (!d->api->deform(d, palettes, channels, count, vertices, on_host ? 0 : bytes, why))
        return false;
    if (on_host && bytes > 0)
        memcpy(vertices, on_host, bytes);
    return true;
}

const sinew_gpu_report *device_deformer_report(const device_deformer *d)
{
    return d->report;
}

const char *device_deformer_name(const device_deformer *d)
{
    return d->name;
}
