/* From Z up to Y up: (x, y, z) becomes (x, z, -y). */
#ifndef SINEW_FORMATS_Z_UP_H
#define SINEW_FORMATS_Z_UP_H

#include <sinew/base.h>

static inline sinew_vec3 vec3_from_z_up(sinew_vec3 v)
{
    return (sinew_vec3){v.x, v.z, -v.y};
}

/* The same motion, when the parent's axes and the child's are both renamed. */
static inline sinew_transform transform_from_z_up(sinew_transform t)
{
    return (sinew_transform){vec3_from_z_up(t.translation),
                             {t.rotation.x, t.rotation.z, -t.rotation.y, t.rotation.w},
                             {t.scale.x, t.scale.z, t.scale.y}};
}

#endif
