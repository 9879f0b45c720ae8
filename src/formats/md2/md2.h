/* Quake II's MD2. */
#ifndef SINEW_FORMATS_MD2_H
#define SINEW_FORMATS_MD2_H

#include "formats/source.h"

bool sinew_md2_detect(sinew_bytes start);
bool sinew_md2_read(const sinew_source *source);

#endif
