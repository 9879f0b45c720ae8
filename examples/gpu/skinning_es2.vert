// Linear skinning in GLSL ES 1.00. MATRICES is defined before this.
#include "../../shaders/skin.glsl"

uniform vec4 palette[3 * MATRICES];
attribute vec3 position;
attribute vec4 joints, weights;

vec3 skinned_position()
{
    SinewAffine sum = SINEW_ZERO_AFFINE;
    for (int i = 0; i < 4; i++) {
        int row = 3 * int(joints[i]);
        sinew_add_affine(sum, SinewAffine(palette[row], palette[row + 1], palette[row + 2]),
                         weights[i]);
    }
    return sinew_skin(SinewVertex(position, vec3(0.0), vec4(0.0)), sum).position;
}

// A game would project that. ES 2 can read back only pixels, so to be checked each vertex colours
// one of its own with a coordinate, in 24 bits.
uniform vec4 coordinate; // a plane that puts it between 0 and 1
attribute vec2 pixel;
varying mediump vec3 bytes;

void main()
{
    float whole = floor(dot(coordinate, vec4(skinned_position(), 1.0)) * 16777216.0);
    bytes = mod(floor(whole / vec3(65536.0, 256.0, 1.0)), 256.0);
    gl_Position = vec4(pixel, 0.0, 1.0);
    gl_PointSize = 1.0;
}
