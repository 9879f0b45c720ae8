// Places a part for the shadow map.

#define DEPTH_ONLY
#include "figure.vert"
