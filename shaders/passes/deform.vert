// Fills the vertex buffer through transform feedback: a point for each vertex, and an instance for
// each character.
#include "../deform.glsl"

out vec3 position;
out vec3 normal;
out vec4 tangent;

void main()
{
    SinewVertex v = sinew_deform(gl_VertexID, gl_InstanceID);
    position = v.position;
    normal = v.normal;
    tangent = v.tangent;
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
