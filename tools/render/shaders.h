/* The parts of shaders/render that are also C. */
#ifndef SINEW_RENDER_SHADERS_H
#define SINEW_RENDER_SHADERS_H

#include <math.h>
#include <sinew/base.h>

typedef sinew_vec4 vec4;
typedef float mat4[4][4]; /* by column */

#include "../../shaders/render/interface.h"
#include "../../shaders/render/lobes.h"

typedef struct view_block view;
typedef struct surface_block surface_block;

#endif
