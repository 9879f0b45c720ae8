/* Materials that are one picture and nothing else, as MD2's and IQM's are. */
#ifndef SINEW_FORMATS_PICTURE_H
#define SINEW_FORMATS_PICTURE_H

#include "formats/source.h"

/* Looks for an image that the asset names, as written and then with each usual extension in place
 * of its own. Finding none is no failure, and leaves `file` empty. */
bool sinew_find_picture(const sinew_source *source, const char *name, sinew_bytes *file);

/* Adds a matt material that shows `file`, or is white if that is empty. Is its index. */
uint32_t sinew_add_picture_material(const sinew_source *source, const char *name, sinew_bytes file);

/* Warns that the image `name` is left out, and says why. */
bool sinew_warn_of_picture(const sinew_source *source, const char *name);

#endif
