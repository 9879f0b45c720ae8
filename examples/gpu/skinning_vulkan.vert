// Deforms straight from the library's tables: no vertex buffer, and an instance for each character.
#include "../../shaders/deform.glsl"

layout(push_constant) uniform View {
    vec4 centre_and_size;
};
layout(location = 0) out vec3 normal;

void main()
{
    SinewVertex v = sinew_deform(gl_VertexIndex, gl_InstanceIndex);
    vec3 p = (v.position - centre_and_size.xyz) / centre_and_size.w;
    vec2 corner = vec2(gl_InstanceIndex % 2, gl_InstanceIndex / 2) - 0.5;
    gl_Position = vec4(corner + 0.8 * vec2(p.x, -p.y), 0.5 - 0.25 * p.z, 1.0);
    normal = v.normal;
}
