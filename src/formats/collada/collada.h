/* COLLADA 1.4 and 1.5. */
#ifndef SINEW_FORMATS_COLLADA_H
#define SINEW_FORMATS_COLLADA_H

#include "formats/source.h"

bool sinew_collada_detect(sinew_bytes start);
bool sinew_collada_read(const sinew_source *source);

#endif
