// glTF's metallic-roughness shading. Names in capitals that are not defined here are constants
// that the renderer sets for each variant.

in vec3 position;
centroid in vec3 normal;
centroid in vec4 tangent;
centroid in vec4 color;
in vec2 uv[MAP_COUNT];
out vec4 pixel;

uniform sampler2D maps[MAP_COUNT];

#define MAPPED(map) ((MAPS >> map & 1) != 0)
#define SAMPLE(map) (MAPPED(map) ? texture(maps[map], uv[map]) : vec4(1.0))

vec3 unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// The directions in which a normal map's red and green point, for a surface's front.
mat2x3 tangent_frame(vec3 n)
{
    if (HAS_TANGENTS) {
        vec3 t = unit(tangent.xyz - n * dot(n, tangent.xyz));
        return mat2x3(t, cross(n, t) * (tangent.w < 0.0 ? -1.0 : 1.0));
    }
    vec3 dx = dFdx(position), dy = dFdy(position);
    vec2 ux = dFdx(uv[NORMAL]), uy = dFdy(uv[NORMAL]);
    float winding = sign(ux.x * uy.y - ux.y * uy.x);
    vec3 along_u = (dx * uy.y - dy * ux.y) * winding, along_v = (dy * ux.x - dx * uy.x) * winding;
    vec3 t = unit(along_u - n * dot(n, along_u)), b = cross(n, t);
    return mat2x3(t, b * -sign(dot(b, along_v))); // green points up the image, and v down it
}

vec3 mapped_normal(vec3 n)
{
    if (!MAPPED(NORMAL))
        return n;
    vec3 bump = SAMPLE(NORMAL).xyz * 2.0 - 1.0;
    return unit(tangent_frame(n) * (bump.xy * surface.normal_scale) + n * bump.z);
}

// GGX with height-correlated Smith visibility, times pi as the diffuse term is.
float highlight(float alpha, float n_l, float n_v, float n_h)
{
    float a2 = alpha * alpha, d = n_h * n_h * (a2 - 1.0) + 1.0;
    float lambda = n_l * sqrt(n_v * n_v * (1.0 - a2) + a2) + n_v * sqrt(n_l * n_l * (1.0 - a2) + a2);
    return 0.5 * a2 / max(d * d * lambda, 1e-9);
}

vec3 shade(vec3 albedo)
{
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 front = HAS_NORMALS ? unit(normal) : side * unit(cross(dFdx(position), dFdy(position)));
    vec3 n = side * mapped_normal(front), v = normalize(view.eye.xyz - position);
    vec3 l = view.to_sun.xyz, h = unit(l + v);
    float n_l = max(dot(n, l), 0.0), n_v = clamp(dot(n, v), 1e-3, 1.0);

    vec4 finish = SAMPLE(METALLIC_ROUGHNESS);
    float metallic = surface.metallic * finish.b;
    float roughness = clamp(surface.roughness * finish.g, 0.08, 1.0);
    vec3 diffuse = albedo * (1.0 - metallic), f0 = mix(vec3(0.04), albedo, metallic);

    vec3 fresnel = mix(f0, vec3(1.0), pow(clamp(1.0 - dot(v, h), 0.0, 1.0), 5.0));
    vec3 direct = diffuse * (1.0 - fresnel) +
                  fresnel * highlight(roughness * roughness, n_l, n_v, clamp(dot(n, h), 0.0, 1.0));
    vec3 grazing = mix(f0, max(vec3(1.0 - roughness), f0), pow(1.0 - n_v, 5.0));
    vec3 indirect = diffuse * ambient(n, 1.0) + grazing * ambient(reflect(-v, n), roughness);
    float occlusion = mix(1.0, SAMPLE(OCCLUSION).r, surface.occlusion_strength);

    return direct * SUN * n_l * sunlight(position, side * front) + indirect * occlusion +
           surface.emissive.rgb * SAMPLE(EMISSIVE).rgb;
}

void main()
{
    vec4 base = surface.base_color * SAMPLE(BASE_COLOR) * (HAS_COLORS ? color : vec4(1.0));
    if (!SHADOW_PASS) {
        vec3 seen = UNLIT ? base.rgb : mix(tone(shade(base.rgb)), HAZE, haze(position));
        pixel = vec4(seen, BLEND_PASS ? base.a : 1.0);
    }
    // What passes the cutoff is solid. The blend pass draws the rest.
    if (HAS_CUTOFF && (base.a >= surface.alpha_cutoff) == BLEND_PASS)
        discard;
}
