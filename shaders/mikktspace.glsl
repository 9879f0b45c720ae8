// The sum that makes a MikkTSpace tangent, as sinew_tangent_group in <sinew/tangents.h> defines it.
// `normal` has unit length throughout.
#ifndef SINEW_MIKKTSPACE_GLSL
#define SINEW_MIKKTSPACE_GLSL

#include "skin.glsl"

vec3 sinew_flatten(vec3 v, vec3 normal)
{
    return sinew_unit(v - normal * dot(normal, v));
}

// Between vectors of unit length or none. acos() would lose the angles of slivers.
float sinew_angle(vec3 a, vec3 b)
{
    const float quarter_turn = 1.57079633;
    float chord = length(a - b), across = length(a + b);
    if (across == 0.0) // opposite, or both without length
        return chord > 0.0 ? 2.0 * quarter_turn : quarter_turn;
    return 2.0 * atan(chord, across);
}

// One member's term. The edges run from the vertex to the member's `next` and `previous`, and
// `shares` are its `of_next` and `of_previous`.
vec3 sinew_tangent_term(vec3 normal, vec3 to_next, vec3 to_previous, vec2 shares)
{
    return sinew_flatten(shares.x * to_next + shares.y * to_previous, normal) *
           sinew_angle(sinew_flatten(to_next, normal), sinew_flatten(to_previous, normal));
}

// The tangent from the sum of the terms, which has unit length even if they cancel.
vec3 sinew_finish_tangent(vec3 normal, vec3 sum)
{
    vec3 tangent = sinew_flatten(sum, normal);
    vec3 spare = abs(normal.x) < 0.999 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
    return dot(tangent, tangent) > 0.5 ? tangent : sinew_flatten(spare, normal);
}

#endif
