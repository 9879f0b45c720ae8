/* Reading .blend files through an installed Blender. */
#ifndef SINEW_COMMON_BLENDER_H
#define SINEW_COMMON_BLENDER_H

#include "device/fault.h"

#include <sinew/assets.h>

bool is_blend_file(const char *path);

/* Has Blender export the file to glTF, and reads that. `why` is the error, or beside a scene a
 * warning or empty. Defer interrupts around it, so that it can remove its files. */
sinew_scene *load_through_blender(sinew_context *context, const char *path,
                                  const sinew_load_options *options, fault *why);

#endif
