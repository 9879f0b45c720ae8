/* Reading .blend files through an installed Blender. */
#ifndef SINEW_CLI_BLENDER_H
#define SINEW_CLI_BLENDER_H

#include "app.h"

bool is_blend_file(const char *path);

/* Has Blender export the file to glTF, and reads that. Prints its own error when it returns NULL.
 */
sinew_scene *load_through_blender(app *a, const char *path);

#endif
