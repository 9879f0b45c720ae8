// A user's own shader, with the library's tables in a set of its choosing.
#define SINEW_SET 1
#include "../../shaders/deform.glsl"

layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) writeonly buffer Found {
    float found[];
};

void main()
{
    ivec2 id = ivec2(gl_WorkGroupID.xy);
    int at = 6 * (id.y * int(gl_NumWorkGroups.x) + id.x);
    vec3 position = sinew_deform(id.x, id.y).position;
    vec3 previous = sinew_previous_position(id.x, id.y);
    for (int i = 0; i < 3; i++) {
        found[at + i] = position[i];
        found[at + 3 + i] = previous[i];
    }
}
