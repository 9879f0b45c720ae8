/* Writing Wavefront OBJ. */
#ifndef SINEW_FORMATS_OBJ_H
#define SINEW_FORMATS_OBJ_H

#include <sinew/scene.h>

/* The scene's shape at rest, in model space: one object for each part, with normals and first UVs.
 */
bool sinew_obj_write(sinew_context *context, const sinew_scene *scene, const char *path);

#endif
