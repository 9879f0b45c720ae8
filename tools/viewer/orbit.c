#include "orbit.h"

#include "render/motion.h"
#include "render/vectors.h"

#define TURN_ACROSS (240 * DEGREE)
#define STEEPEST (89 * DEGREE)
#define ZOOM_NOTCH 0.88f
#define NEAREST 0.02f
#define FURTHEST 2000.0f
#define MARGIN 1.04f

orbit orbit_start(void)
{
    return (orbit){{0, 0.5f, 0}, -25 * DEGREE, 10 * DEGREE, 2.5f};
}

sinew_affine orbit_turntable(const orbit *o)
{
    return stand_on((sinew_vec3){0}, (sinew_vec3){0}, 1, -o->yaw);
}

void orbit_turn(orbit *o, sinew_vec2 drag)
{
    o->yaw = remainderf(o->yaw - drag.x * TURN_ACROSS, 360 * DEGREE);
    o->pitch = fminf(fmaxf(o->pitch + drag.y * TURN_ACROSS, -STEEPEST), STEEPEST);
}

/* In the world, for a drag in heights of the picture at some depth. */
static sinew_vec3 across(const view *v, sinew_vec2 drag, float depth)
{
    const sinew_vec3 up = vec3_at(&v->up.x), right = scaled(unit(vec3_at(&v->right.x)), length(up));
    return scaled(difference(scaled(right, drag.x), scaled(up, drag.y)), 2 * depth);
}

/* Takes a direction back through a matrix that only scales and turns. */
static sinew_vec3 undone(const sinew_affine *a, sinew_vec3 d)
{
    const sinew_vec3 x = vec3_at(a->m[0]), y = vec3_at(a->m[1]), z = vec3_at(a->m[2]);
    return scaled(sum(sum(scaled(x, d.x), scaled(y, d.y)), scaled(z, d.z)), 1 / dot(x, x));
}

void orbit_pan(orbit *o, const view *seen, sinew_vec2 drag)
{
    const sinew_affine turntable = orbit_turntable(o);
    o->is_fitted = false;
    o->focus = difference(o->focus, undone(&turntable, across(seen, drag, o->distance)));
}

void orbit_zoom(orbit *o, float notches)
{
    o->is_fitted = o->is_fitted && notches == 0;
    o->distance = fminf(fmaxf(o->distance * powf(ZOOM_NOTCH, notches), NEAREST), FURTHEST);
}

void orbit_fit(orbit *o, const framing *f)
{
    const view fitted = framing_finish(f);
    const sinew_affine turntable = orbit_turntable(o);
    const sinew_vec3 eye = vec3_at(&fitted.eye.x), forward = vec3_at(&fitted.forward.x);
    const float distance = (f->seen.min.z + f->seen.max.z) / 2 - dot(eye, forward);
    if (!isfinite(distance))
        return;
    o->focus = undone(&turntable, sum(eye, scaled(forward, distance)));
    o->is_fitted = true;
    o->distance = fmaxf(distance * MARGIN, NEAREST);
}

static sinew_vec3 from_eye(const lens *l, sinew_vec3 point)
{
    return difference(transformed(&l->to_world, point), vec3_at(&l->view.eye.x));
}

bool lens_project(const lens *l, sinew_vec3 point, sinew_vec2 *at)
{
    const sinew_vec3 ray = from_eye(l, point), right = vec3_at(&l->view.right.x),
                     up = vec3_at(&l->view.up.x);
    const float depth = dot(ray, vec3_at(&l->view.forward.x));
    const float x = dot(ray, right) / dot(right, right) / depth,
                y = dot(ray, up) / dot(up, up) / depth;
    at->x = l->box.min.x + (1 + x) / 2 * (l->box.max.x - l->box.min.x);
    at->y = l->box.min.y + (1 - y) / 2 * (l->box.max.y - l->box.min.y);
    return depth > 0;
}

sinew_vec3 lens_drag(const lens *l, sinew_vec3 point, sinew_vec2 drag)
{
    const float height = l->box.max.y - l->box.min.y,
                depth = dot(from_eye(l, point), vec3_at(&l->view.forward.x));
    return sum(point,
               undone(&l->to_world,
                      across(&l->view, (sinew_vec2){drag.x / height, drag.y / height}, depth)));
}
