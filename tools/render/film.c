#include "film.h"

#include "canvas.h"

#include <stdlib.h>

static const struct {
    const char *name, *packages;
    const canvas_calls *calls;
} apis[GRAPHICS_COUNT] = {
    [GRAPHICS_GL] = {"OpenGL", "libepoxy-dev and libegl-dev",
#ifdef SINEW_HAVE_GL
                     &gl_canvas_calls
#endif
    },
    [GRAPHICS_VULKAN] = {"Vulkan", "libvulkan-dev and glslc",
#ifdef SINEW_HAVE_VULKAN
                         &vk_canvas_calls
#endif
    },
};

static bool draw_frames(const canvas_calls *calls, void *canvas, show *s, const film *out,
                        fault *why)
{
    for (uint32_t i = 0; i < s->frame_count; i++) {
        out->progress(out->user, (float)i / (float)s->frame_count);
        shot next = show_shot(s, i, !out->gpu);
        if (!calls->draw(canvas, &next, out->frames[i].rgba, why))
            return false;
        turn_over(&out->frames[i]);
    }
    return true;
}

static void tell_of_cpu(const sinew_gpu_report *report, const film *out)
{
    if (report->path != SINEW_GPU_CPU && report->path != SINEW_GPU_CPU_ONLY)
        return;
    fault notice;
    fault_set(&notice, "deforming on the CPU: %s", report->reason);
    out->notice(out->user, notice.text);
}

static bool film_with(graphics api, const figure *f, show *s, const film *out, fault *why)
{
    const canvas_calls *calls = apis[api].calls;
    if (!calls)
        return FAULT(why, "drawing with %s needs a build with %s", apis[api].name,
                     apis[api].packages);
    void *canvas = calloc(1, calls->size);
    if (!canvas)
        return FAULT(why, "out of memory");
    canvas_options options = {f, out->frames->width, out->frames->height, out->gpu, out->context};
    bool ok = calls->open(canvas, &options, why) && draw_frames(calls, canvas, s, out, why);
    if (ok && out->gpu)
        tell_of_cpu(calls->report(canvas), out);
    ok = calls->close(canvas, ok ? why : &(fault){0}) && ok;
    free(canvas);
    return ok;
}

static bool film_with_either(const figure *f, show *s, const film *out, fault *why)
{
    fault first, second;
    if (film_with(GRAPHICS_GL, f, s, out, &first))
        return true;
    if (!film_with(GRAPHICS_VULKAN, f, s, out, &second))
        return strcmp(first.text, second.text) == 0
                   ? FAULT(why, "%s", first.text)
                   : FAULT(why, "%s. Nor does Vulkan work: %s", first.text, second.text);
    if (apis[GRAPHICS_GL].calls) {
        fault_set(&second, "drawing with Vulkan, since OpenGL failed: %s", first.text);
        out->notice(out->user, second.text);
    }
    return true;
}

bool film_show(const figure *f, show *s, const film *out, fault *why)
{
    return out->api == GRAPHICS_ANY ? film_with_either(f, s, out, why)
                                    : film_with(out->api, f, s, out, why);
}
