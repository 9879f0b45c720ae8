#include "formats/gltf/gltf.h"
#include "formats/obj.h"
#include "io/path.h"

bool sinew_scene_save(sinew_context *context, const sinew_scene *scene, const char *path,
                      const sinew_save_options *options)
{
    sinew_save_options own = sinew_save_defaults();
    sinew_adopt(&own, options);
    if (!(own.max_error.amount > 0))
        return sinew_fail(context, "%s: the largest error must be above 0", path);

    bool binary = sinew_path_has_extension(path, ".glb");
    if (binary || sinew_path_has_extension(path, ".gltf"))
        return sinew_gltf_save(context, scene, binary, &own, path);
    if (sinew_path_has_extension(path, ".obj"))
        return sinew_obj_write(context, scene, path);
    return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                         "%s: the name must end in .glb, .gltf or .obj", path);
}
