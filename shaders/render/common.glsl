// What every stage begins with, and all that differs between OpenGL and Vulkan.
//
// Both draw with row 0 at the bottom of the picture, so that their pixels and samples coincide.

#include "interface.h"

#ifdef VULKAN
layout(constant_id = 0) const int FEATURES = 0;
#define BOUND(in_set, at) layout(set = in_set, binding = at)
#define BLOCK(in_set, at) layout(std140, set = in_set, binding = at)
#define VARYING(at) layout(location = at)
#define VERTEX_INDEX gl_VertexIndex
#define TO_DEVICE(clip) vec4(clip.xy, 0.5 * (clip.z + clip.w), clip.w)
#else
// The renderer declares FEATURES before this, and binds by name.
#define BOUND(in_set, at)
#define BLOCK(in_set, at) layout(std140)
#define VARYING(at)
#define VERTEX_INDEX gl_VertexID
#define TO_DEVICE(clip) clip
#endif

#define HAS(feature) ((FEATURES & (feature)) != 0)

BLOCK(SET_FRAME, FRAME_VIEW) uniform View {
    view_block view;
};

vec3 unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

float max3(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}
