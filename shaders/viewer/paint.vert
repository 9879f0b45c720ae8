// What the viewer draws over a character, or in its place.

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_direction; // a normal, or what a whisker shows
layout(location = 2) in vec4 in_color;     // in sRGB
layout(location = 3) in float in_heat;

uniform mat4 to_clip;
uniform mat3x4 to_world;
uniform float whisker; // the length in the world of a line whose second vertex is its tip, or 0

out vec3 position, normal;
out vec4 color;
out float heat;

void main()
{
    normal = vec4(in_direction, 0.0) * to_world;
    normal *= inversesqrt(max(dot(normal, normal), 1e-30));
    position = vec4(in_position, 1.0) * to_world + normal * whisker * float(gl_VertexID & 1);
    color = in_color;
    heat = in_heat;
    gl_Position = to_clip * vec4(position, 1.0);
    gl_PointSize = 4.0;
}
