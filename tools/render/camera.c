#include "camera.h"

#include "vectors.h"

#define HALF_FIELD (16 * DEGREE) /* across the picture's shorter side */
#define FILL 0.93f               /* the share of the picture that the points may take */
#define LEAST_DISTANCE 0.05f

/* Low and from the front left, so that it reaches under a hat's brim. */
#define SUN_YAW (-38 * DEGREE)
#define SUN_PITCH (30 * DEGREE)
#define SUN_IRRADIANCE ((sinew_vec3){3.3f, 3.0f, 2.57f})

/* A shadow's edge is three texels soft, so finer texels would only make it hard. */
#define FINEST_SHADOW_TEXEL 0.003f
enum { MAX_SHADOW_SIDE = 4096, SHADOW_BORDER = 4 };

static axes looking(float yaw, float pitch)
{
    sinew_vec3 forward = {-sinf(yaw) * cosf(pitch), -sinf(pitch), -cosf(yaw) * cosf(pitch)};
    sinew_vec3 right = {cosf(yaw), 0, -sinf(yaw)};
    return (axes){right, cross(right, forward), forward};
}

sinew_vec3 to_sun(void)
{
    return scaled(looking(SUN_YAW, SUN_PITCH).forward, -1);
}

static sinew_vec3 along(const axes *a, sinew_vec3 p)
{
    return (sinew_vec3){dot(a->right, p), dot(a->up, p), dot(a->forward, p)};
}

framing framing_start(float pitch, float aspect)
{
    float slope = tanf(HALF_FIELD);
    return (framing){
        .camera = looking(0, pitch),
        .sun = looking(SUN_YAW, SUN_PITCH),
        .slope = {slope * fmaxf(aspect, 1), slope / fminf(aspect, 1)},
        .seen = empty_box(),
        .lit = empty_box(),
    };
}

void framing_add(framing *f, sinew_vec3 point)
{
    sinew_vec3 p = along(&f->camera, point);
    float half_width = FILL * f->slope.x * p.z, half_height = FILL * f->slope.y * p.z;
    f->seen.min.x = fminf(f->seen.min.x, p.x + half_width);
    f->seen.max.x = fmaxf(f->seen.max.x, p.x - half_width);
    f->seen.min.y = fminf(f->seen.min.y, p.y + half_height);
    f->seen.max.y = fmaxf(f->seen.max.y, p.y - half_height);
    widen(&f->seen.min.z, &f->seen.max.z, p.z);
    enclose(&f->lit, along(&f->sun, point));
}

/* Makes a row of the matrix give scale * (dot(axis, point) - origin). */
static void set_row(float matrix[4][4], int row, sinew_vec3 axis, float origin, float scale)
{
    matrix[0][row] = axis.x * scale;
    matrix[1][row] = axis.y * scale;
    matrix[2][row] = axis.z * scale;
    matrix[3][row] = -origin * scale;
}

/* In the camera's axes. Each pair of opposite edges meets in a line, and the eye is on the one
 * further back. */
static sinew_vec3 closest_eye(const framing *f)
{
    sinew_vec3 span = difference(f->seen.max, f->seen.min);
    sinew_vec3 eye = scaled(sum(f->seen.min, f->seen.max), 0.5f);
    eye.z = fminf(-fmaxf(span.x / f->slope.x, span.y / f->slope.y) / (2 * FILL),
                  f->seen.min.z - LEAST_DISTANCE);
    return eye;
}

static void place_camera(const framing *f, sinew_vec3 eye, float near, float far, view *v)
{
    const axes *a = &f->camera;
    set_row(v->to_clip, 0, a->right, eye.x, 1 / f->slope.x);
    set_row(v->to_clip, 1, a->up, eye.y, 1 / f->slope.y);
    set_row(v->to_clip, 2, a->forward, eye.z + 2 * far * near / (far + near),
            (far + near) / (far - near));
    set_row(v->to_clip, 3, a->forward, eye.z, 1);

    v->eye =
        padded(sum(sum(scaled(a->right, eye.x), scaled(a->up, eye.y)), scaled(a->forward, eye.z)));
    v->right = padded(scaled(a->right, f->slope.x));
    v->up = padded(scaled(a->up, f->slope.y));
    v->forward = padded(a->forward);
    v->haze = padded(HAZE);
}

static void place_sun(const framing *f, view *v)
{
    sinew_vec3 span = difference(f->lit.max, f->lit.min);
    sinew_vec3 middle = scaled(sum(f->lit.min, f->lit.max), 0.5f);
    float widest = fmaxf(span.x, span.y);
    v->shadow_texel = fmaxf(widest / (MAX_SHADOW_SIDE - 2 * SHADOW_BORDER), FINEST_SHADOW_TEXEL);
    v->shadow_side = (int)fmaxf(widest / v->shadow_texel, 1) + 2 * SHADOW_BORDER;

    float scale = 2 / ((float)v->shadow_side * v->shadow_texel);
    set_row(v->to_shadow, 0, f->sun.right, middle.x, scale);
    set_row(v->to_shadow, 1, f->sun.up, middle.y, scale);
    set_row(v->to_shadow, 2, f->sun.forward, middle.z, 2 / (span.z + 1));
    v->to_shadow[3][3] = 1;
    v->to_sun = padded(to_sun());
    v->sun = padded(SUN_IRRADIANCE);
}

view framing_finish(const framing *f)
{
    view v = {0};
    const sinew_vec3 eye = closest_eye(f);
    const float nearest = f->seen.min.z - eye.z, furthest = f->seen.max.z - eye.z;
    place_camera(f, eye, nearest / 2, furthest * 2, &v);
    place_sun(f, &v);
    v.haze_start = nearest * 1.25f;
    v.haze_depth = furthest * 1.5f;
    return v;
}

view framing_look_at(const framing *f, sinew_vec3 focus, float distance)
{
    view v = {0};
    sinew_vec3 eye = along(&f->camera, focus);
    eye.z -= distance;
    const float furthest = fmaxf(fmaxf(f->seen.max.z - eye.z, distance), 2);
    place_camera(f, eye, distance / 50, furthest * 8, &v);
    place_sun(f, &v);
    v.haze_start = furthest;
    v.haze_depth = furthest * 2;
    return v;
}
