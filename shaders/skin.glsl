// Morphing, skinning and tangent correction, on data from anywhere. For every GLSL from ES 1.00.
#ifndef SINEW_SKIN_GLSL
#define SINEW_SKIN_GLSL

struct SinewVertex {
    vec3 position;
    vec3 normal;
    vec4 tangent; // and its sign
};

// The rows of a sinew_affine.
struct SinewAffine {
    vec4 x, y, z;
};

// A matrix as a stretch, which dual quaternions cannot carry, followed by a rigid motion.
struct SinewSplit {
    vec4 real, dual;
    SinewAffine stretch;
};

// What sums start from.
const SinewAffine SINEW_ZERO_AFFINE = SinewAffine(vec4(0.0), vec4(0.0), vec4(0.0));
const SinewSplit SINEW_ZERO_SPLIT = SinewSplit(vec4(0.0), vec4(0.0), SINEW_ZERO_AFFINE);

const float SINEW_TINY = 1.17549435e-38;

// Zero stays zero, where normalize() would give NaN.
vec3 sinew_unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), SINEW_TINY));
}

vec3 sinew_transform(SinewAffine m, vec4 v)
{
    return vec3(dot(m.x, v), dot(m.y, v), dot(m.z, v));
}

// Adds one morph target. Morph before skinning.
void sinew_morph(inout SinewVertex v, float weight, vec3 position, vec3 normal, vec3 tangent)
{
    v.position += weight * position;
    v.normal += weight * normal;
    v.tangent.xyz += weight * tangent;
}

// Adds one influence of linear skinning.
void sinew_add_affine(inout SinewAffine sum, SinewAffine term, float weight)
{
    sum.x += weight * term.x;
    sum.y += weight * term.y;
    sum.z += weight * term.z;
}

// Adds one influence of dual quaternion skinning. q and -q are one rotation, so all take the side
// of `pivot`: the real part of the heaviest influence.
void sinew_add_split(inout SinewSplit sum, SinewSplit term, float weight, vec4 pivot)
{
    float sided = dot(term.real, pivot) < 0.0 ? -weight : weight;
    sum.real += sided * term.real;
    sum.dual += sided * term.dual;
    sinew_add_affine(sum.stretch, term.stretch, weight);
}

vec4 sinew_row_times(vec3 row, SinewAffine m, float shift)
{
    return vec4(row.x * m.x.xyz + row.y * m.y.xyz + row.z * m.z.xyz, shift);
}

// The matrix of a sum of splits.
SinewAffine sinew_join(SinewSplit sum)
{
    vec4 q = sum.real, d = sum.dual;
    vec4 s = q * (2.0 / max(dot(q, q), SINEW_TINY));
    vec3 shift = s.w * d.xyz - d.w * s.xyz + cross(s.xyz, d.xyz);
    vec3 x = s.x * q.xyz, y = s.y * q.xyz, z = s.z * q.xyz, w = s.w * q.xyz;
    return SinewAffine(
        sinew_row_times(vec3(1.0 - y.y - z.z, x.y - w.z, x.z + w.y), sum.stretch, shift.x),
        sinew_row_times(vec3(x.y + w.z, 1.0 - x.x - z.z, y.z - w.x), sum.stretch, shift.y),
        sinew_row_times(vec3(x.z - w.y, y.z + w.x, 1.0 - x.x - y.y), sum.stretch, shift.z));
}

// Carries the normal and the tangent by the matrix itself, as SINEW_NORMALS_FAST does.
SinewVertex sinew_skin(SinewVertex v, SinewAffine m)
{
    return SinewVertex(sinew_transform(m, vec4(v.position, 1.0)),
                       sinew_transform(m, vec4(v.normal, 0.0)),
                       vec4(sinew_transform(m, vec4(v.tangent.xyz, 0.0)), v.tangent.w));
}

// The same, but right under non-uniform or mirroring scale, and the normal has unit length.
SinewVertex sinew_skin_exact(SinewVertex v, SinewAffine m)
{
    vec3 x = m.x.xyz, y = m.y.xyz, z = m.z.xyz;
    float mirror = dot(x, cross(y, z)) < 0.0 ? -1.0 : 1.0;
    SinewVertex skinned = sinew_skin(v, m);
    skinned.normal = mirror * sinew_unit(v.normal * mat3(cross(y, z), cross(z, x), cross(x, y)));
    skinned.tangent.w *= mirror;
    return skinned;
}

// Takes out of the tangent its part along the normal, which may have any length. The sign is kept.
void sinew_correct_tangent(inout SinewVertex v)
{
    float along = dot(v.normal, v.tangent.xyz) / max(dot(v.normal, v.normal), SINEW_TINY);
    v.tangent.xyz -= along * v.normal;
}

void sinew_normalize(inout SinewVertex v)
{
    v.normal = sinew_unit(v.normal);
    v.tangent.xyz = sinew_unit(v.tangent.xyz);
}

#endif
