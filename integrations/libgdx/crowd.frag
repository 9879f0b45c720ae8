// A material's colour, normal and emissive maps under one sun. With SINEW_DEPTH it packs the depth
// instead, as libGDX's shadow maps do.
#ifdef GL_ES
precision highp float;
#endif

uniform sampler2D u_baseMap;
uniform sampler2D u_normalMap;
uniform sampler2D u_emissiveMap;
uniform vec4 u_baseColor;
uniform vec3 u_emissive;
uniform vec4 u_has; // 1 for each of those maps that there is, and for vertex colours
uniform float u_alphaCutoff;
uniform vec3 u_toSun;
uniform vec3 u_sun;
uniform vec3 u_ambient;

in vec3 v_position;
in vec3 v_normal;
in vec4 v_tangent;
in vec4 v_color;
in vec2 v_uv;

out vec4 pixel;

vec4 decoded(sampler2D map)
{
    vec4 texel = texture(map, v_uv);
    return vec4(pow(texel.rgb, vec3(2.2)), texel.a);
}

void main()
{
    vec4 color = u_baseColor * mix(vec4(1.0), decoded(u_baseMap), u_has.x) * mix(vec4(1.0), v_color, u_has.w);
    if (color.a < u_alphaCutoff)
        discard;
#ifdef SINEW_DEPTH
    vec4 digits = fract(gl_FragCoord.z * vec4(1.0, 255.0, 65025.0, 16581375.0));
    pixel = digits - vec4(digits.yzw / 255.0, 0.0);
#else
    vec3 normal = normalize(v_normal);
    if (u_has.y > 0.0) {
        vec3 tangent = normalize(v_tangent.xyz), bump = 2.0 * texture(u_normalMap, v_uv).xyz - 1.0;
        normal = normalize(mat3(tangent, v_tangent.w * cross(normal, tangent), normal) * bump);
    }
    float facing = dot(gl_FrontFacing ? normal : -normal, u_toSun);
    vec3 glow = u_emissive * mix(vec3(1.0), decoded(u_emissiveMap).rgb, u_has.z);
    pixel = vec4(pow(color.rgb * (u_ambient + u_sun * max(facing, 0.0)) + glow, vec3(1.0 / 2.2)), color.a);
#endif
}
