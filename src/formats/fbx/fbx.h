/* Autodesk FBX, binary and ASCII, versions 6 and 7. */
#ifndef SINEW_FORMATS_FBX_FBX_H
#define SINEW_FORMATS_FBX_FBX_H

#include "formats/source.h"

bool sinew_fbx_detect(sinew_bytes start);
bool sinew_fbx_read(const sinew_source *source);

#endif
