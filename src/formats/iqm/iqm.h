/* Inter-Quake Model, versions 1 and 2. */
#ifndef SINEW_FORMATS_IQM_H
#define SINEW_FORMATS_IQM_H

#include "formats/source.h"

bool sinew_iqm_detect(sinew_bytes start);
bool sinew_iqm_read(const sinew_source *source);

#endif
