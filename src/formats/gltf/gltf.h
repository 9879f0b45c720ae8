/* glTF 2.0, as JSON or GLB, and VRM, which is GLB. */
#ifndef SINEW_FORMATS_GLTF_GLTF_H
#define SINEW_FORMATS_GLTF_GLTF_H

#include "formats/source.h"

bool sinew_gltf_detect(sinew_bytes start);
bool sinew_gltf_read(const sinew_source *source);

/* One self-contained file: GLB if `binary`, else JSON with its data inside. */
bool sinew_gltf_save(sinew_context *context, const sinew_scene *scene, bool binary,
                     const sinew_save_options *options, const char *path);

static inline bool sinew_gltf_write(sinew_context *context, const sinew_scene *scene, bool binary,
                                    sinew_budget max_error, const char *path)
{
    return sinew_gltf_save(context, scene, binary, &(sinew_save_options){.max_error = max_error},
                           path);
}

#endif
