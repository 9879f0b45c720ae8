#include "base/context.h"
#include "formats/obj.h"
#include "io/path.h"

#include <sinew/load.h>

bool sinew_scene_save(sinew_context *context, const sinew_scene *scene, const char *path)
{
    if (sinew_path_has_extension(path, ".obj"))
        return sinew_obj_write(context, scene, path);
    return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED, "%s: the name must end in .obj", path);
}
