/* Biovision's BVH motion capture. */
#ifndef SINEW_FORMATS_BVH_H
#define SINEW_FORMATS_BVH_H

#include "formats/source.h"

bool sinew_bvh_detect(sinew_bytes start);
bool sinew_bvh_read(const sinew_source *source);

#endif
