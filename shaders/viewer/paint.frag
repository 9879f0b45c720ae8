// A plain colour, or a heat from 0 to 1, perhaps lit from the eye.

const int HEAT_STOPS = 5;

uniform vec3 heat_colors[HEAT_STOPS];
uniform bool is_heat, is_lit;
uniform vec3 eye;

in vec3 position, normal;
in vec4 color;
in float heat;

layout(location = 0) out vec4 pixel;

void main()
{
    float along = clamp(heat, 0.0, 1.0) * float(HEAT_STOPS - 1);
    int stop = min(int(along), HEAT_STOPS - 2);
    vec3 srgb = is_heat ? mix(heat_colors[stop], heat_colors[stop + 1], along - float(stop)) : color.rgb;
    vec3 face = cross(dFdx(position), dFdy(position));
    vec3 n = dot(normal, normal) > 0.01 ? normal : face;
    float facing = abs(dot(n, normalize(eye - position))) * inversesqrt(max(dot(n, n), 1e-36));
    pixel = vec4(pow(srgb, vec3(2.2)) * (is_lit ? 0.35 + 0.65 * facing : 1.0), color.a);
}
