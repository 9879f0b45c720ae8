/* sinew's own file, read as a scene. */
#ifndef SINEW_FORMATS_SINEW_H
#define SINEW_FORMATS_SINEW_H

#include "formats/source.h"

bool sinew_model_file_read(const sinew_source *source);

/* Opens a file that lies in `arena` or outlives the model, from a copy if it is not aligned. The
 * model takes over the arena, and a failure releases it. */
sinew_model *sinew_model_adopt(sinew_arena *arena, sinew_bytes file);

#endif
