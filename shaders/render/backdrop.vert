// One triangle that covers the picture.

#include "common.glsl"

VARYING(0) out vec2 screen;

void main()
{
    screen = vec2(VERTEX_INDEX == 1 ? 3.0 : -1.0, VERTEX_INDEX == 2 ? 3.0 : -1.0);
    gl_Position = vec4(screen, 0.0, 1.0);
}
