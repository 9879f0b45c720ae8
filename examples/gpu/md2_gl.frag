uniform sampler2D skin;
in vec2 skin_uv;
in vec3 normal;
out vec4 color;

void main()
{
    color = vec4(texture(skin, skin_uv).rgb * (0.6 + 0.4 * normalize(normal).x), 1.0);
}
