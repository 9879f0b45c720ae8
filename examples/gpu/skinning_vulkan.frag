layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;

void main()
{
    color = vec4(vec3(0.6 + 0.4 * normalize(normal).z), 1.0);
}
