#include "film.h"

#ifdef SINEW_HAVE_GL

#include "device/headless_gl.h"
#include "gl/renderer.h"
#include "gl/target.h"

static bool draw_frames(gl_renderer *renderer, const gl_target *target, show *s, const film *out,
                        fault *why)
{
    for (uint32_t i = 0; i < s->frame_count; i++) {
        out->progress(out->user, (float)i / (float)s->frame_count);
        shot next = show_shot(s, i);
        if (!gl_renderer_draw(renderer, &next, target->drawn, target->width, target->height, why) ||
            !gl_target_read(target, out->frames[i].rgba, why))
            return false;
    }
    return true;
}

bool film_with_gl(const figure *f, show *s, const film *out, fault *why)
{
    headless_gl gl;
    if (!headless_gl_open(&gl, HEADLESS_GL_3_3, why))
        return false;
    gl_target target;
    gl_renderer *renderer = NULL;
    if (gl_target_open(&target, out->frames->width, out->frames->height, why))
        renderer = gl_renderer_create(f, why);
    bool ok = renderer && draw_frames(renderer, &target, s, out, why);
    gl_renderer_destroy(renderer);
    gl_target_close(&target);
    headless_gl_close(&gl);
    return ok;
}

#else

bool film_with_gl(const figure *f, show *s, const film *out, fault *why)
{
    (void)f, (void)s, (void)out;
    return FAULT(why, "drawing needs a build with libepoxy-dev and libegl-dev");
}

#endif
