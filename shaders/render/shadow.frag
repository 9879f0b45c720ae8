// Only depth is drawn, so this has only to cut.

#define DEPTH_ONLY
#include "maps.glsl"

void main()
{
    if (is_cut(base_color().a))
        discard;
}
