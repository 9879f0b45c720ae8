#include "base/math.h"

size_t sinew_first_not_finite(const void *floats, size_t count)
{
    const uint32_t exponent = 0x7F800000;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + i * sizeof bits, sizeof bits);
        if ((bits & exponent) == exponent)
            return i;
    }
    return count;
}

bool sinew_quat_repair(sinew_quat *q)
{
    float miss = fabsf(quat_dot(*q, *q) - 1);
    if (miss > 3 * FLT_EPSILON)
        *q = quat_normalize(*q);
    return miss > 0.04f;
}

sinew_quat sinew_quat_from_axis(sinew_vec3 axis, double angle)
{
    double sine, cosine;
    sinew_sin_cos(angle / 2, &sine, &cosine);
    axis = vec3_scale(axis, (float)sine);
    return (sinew_quat){axis.x, axis.y, axis.z, (float)cosine};
}

/* sin(t a) / sin(a) as a series in x = cos(a) - 1, after Eberly, "A Fast and Accurate Algorithm
 * for Computing SLERP". Four terms reach a float's precision while x is above -0.05. */
static float sine_ratio_of_small_arc(float t, float x)
{
    float tt = t * t;
    float sum = 1 + (tt - 16) * (1.0f / 36) * x;
    sum = 1 + (tt - 9) * (1.0f / 21) * x * sum;
    sum = 1 + (tt - 4) * (1.0f / 10) * x * sum;
    sum = 1 + (tt - 1) * (1.0f / 3) * x * sum;
    return t * sum;
}

sinew_quat sinew_quat_slerp(sinew_quat a, sinew_quat b, float t)
{
    float dot = quat_dot(a, b), cosine = fabsf(dot), of_a, of_b;
    if (cosine > 0.95f) {
        of_a = sine_ratio_of_small_arc(1 - t, cosine - 1);
        of_b = sine_ratio_of_small_arc(t, cosine - 1);
    } else {
        double sine = double_sqrt(1 - (double)cosine * cosine), part_sine, part_cosine;
        sinew_sin_cos(t * sinew_atan2(sine, cosine), &part_sine, &part_cosine);
        of_b = (float)(part_sine / sine);
        of_a = (float)(part_cosine - cosine * part_sine / sine);
    }
    return quat_add(quat_scale(a, of_a), quat_scale(b, dot < 0 ? -of_b : of_b));
}

float sinew_quat_angle(sinew_quat a, sinew_quat b)
{
    sinew_quat turn = quat_mul(quat_conjugate(a), b);
    float sine = vec3_length((sinew_vec3){turn.x, turn.y, turn.z});
    return (float)(2 * sinew_atan2(sine, fabsf(turn.w)));
}

sinew_vec3 sinew_affine_normal(const sinew_affine *a, sinew_vec3 normal)
{
    sinew_vec3 x = vec3_load(a->m[0]), y = vec3_load(a->m[1]), z = vec3_load(a->m[2]);
    sinew_vec3 turned = {vec3_dot(vec3_cross(y, z), normal), vec3_dot(vec3_cross(z, x), normal),
                         vec3_dot(vec3_cross(x, y), normal)};
    return vec3_scale(vec3_normalize(turned), affine_determinant(a) < 0 ? -1.0f : 1.0f);
}

sinew_affine sinew_affine_mul(const sinew_affine *a, const sinew_affine *b)
{
    sinew_affine product;
    for (int row = 0; row < 3; row++) {
        const float *left = a->m[row];
        for (int column = 0; column < 4; column++)
            product.m[row][column] =
                left[0] * b->m[0][column] + left[1] * b->m[1][column] + left[2] * b->m[2][column];
        product.m[row][3] += left[3];
    }
    return product;
}

bool sinew_affine_invert(const sinew_affine *a, sinew_affine *inverse)
{
    sinew_vec3 x = vec3_load(a->m[0]), y = vec3_load(a->m[1]), z = vec3_load(a->m[2]);
    float scale = 1 / affine_determinant(a);
    sinew_affine result = affine_from_columns(vec3_scale(vec3_cross(y, z), scale),
                                              vec3_scale(vec3_cross(z, x), scale),
                                              vec3_scale(vec3_cross(x, y), scale), (sinew_vec3){0});
    sinew_vec3 origin = affine_direction(&result, affine_column(a, 3));
    result.m[0][3] = -origin.x;
    result.m[1][3] = -origin.y;
    result.m[2][3] = -origin.z;
    if (!floats_are_finite(&result, 12))
        return false;
    *inverse = result;
    return true;
}

sinew_affine sinew_affine_from_transform(const sinew_transform *transform)
{
    sinew_quat q = transform->rotation;
    float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    float xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
    float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    return affine_from_columns(
        vec3_scale((sinew_vec3){1 - yy - zz, xy + wz, xz - wy}, transform->scale.x),
        vec3_scale((sinew_vec3){xy - wz, 1 - xx - zz, yz + wx}, transform->scale.y),
        vec3_scale((sinew_vec3){xz + wy, yz - wx, 1 - xx - yy}, transform->scale.z),
        transform->translation);
}

/* Shepperd's method: solve for the largest component first, so that nothing divides by little. */
static sinew_quat quat_from_axes(sinew_vec3 x, sinew_vec3 y, sinew_vec3 z)
{
    sinew_quat q;
    if (x.x + y.y + z.z > 0)
        q = (sinew_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    else if (x.x >= y.y && x.x >= z.z)
        q = (sinew_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    else if (y.y >= z.z)
        q = (sinew_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    else
        q = (sinew_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    return quat_normalize(q);
}

/* Gives the axes that a scale of zero erased directions that complete a right-handed frame. */
static void complete_axes(sinew_vec3 axes[3])
{
    if (vec3_is_zero(axes[0]) && vec3_is_zero(axes[1]) && vec3_is_zero(axes[2]))
        axes[0] = (sinew_vec3){1, 0, 0};
    for (int i = 0; i < 3; i++) {
        sinew_vec3 known = axes[i], *next = &axes[(i + 1) % 3];
        if (!vec3_is_zero(known) && vec3_is_zero(*next) && vec3_is_zero(axes[(i + 2) % 3]))
            *next = vec3_perpendicular(known);
    }
    for (int i = 0; i < 3; i++)
        if (vec3_is_zero(axes[i]))
            axes[i] = vec3_normalize(vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]));
}

sinew_transform sinew_affine_to_transform(const sinew_affine *a)
{
    sinew_vec3 axes[3];
    float scale[3];
    for (int i = 0; i < 3; i++) {
        scale[i] = vec3_length(affine_column(a, i));
        axes[i] = scale[i] > 0 ? vec3_scale(affine_column(a, i), 1 / scale[i]) : (sinew_vec3){0};
    }
    if (vec3_dot(axes[0], vec3_cross(axes[1], axes[2])) < 0) {
        scale[0] = -scale[0];
        axes[0] = vec3_scale(axes[0], -1);
    }
    complete_axes(axes);
    return (sinew_transform){affine_column(a, 3), quat_from_axes(axes[0], axes[1], axes[2]),
                             vec3_load(scale)};
}

float sinew_affine_shear(const sinew_affine *a)
{
    float largest = 0;
    for (int i = 0; i < 3; i++)
        largest =
            float_max(largest, fabsf(vec3_dot(vec3_normalize(affine_column(a, i)),
                                              vec3_normalize(affine_column(a, (i + 1) % 3)))));
    return largest;
}
