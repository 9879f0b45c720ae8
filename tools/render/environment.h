/* Light from all around, and the two tables by which a shader reflects it: Karis's split sum, from
 * "Real Shading in Unreal Engine 4". */
#ifndef SINEW_RENDER_ENVIRONMENT_H
#define SINEW_RENDER_ENVIRONMENT_H

#include "texture.h"

/* The radiance that arrives from a direction of unit length. */
typedef sinew_vec3 environment(sinew_vec3 direction);

/* A blue sky with banks of cloud, over hills and earth. The sun itself is not in it. */
environment open_air;

/* Each is false when memory runs out. */

/* The layers that interface.h lists. Columns run round from -Z through -X, and rows from +Y down;
 * the first and the last of each lie on the seam and on the poles. */
bool filter_environment(environment *light, texture *t);
/* The table that layers.glsl calls `albedos`. */
bool tabulate_albedos(texture *t);

#endif
