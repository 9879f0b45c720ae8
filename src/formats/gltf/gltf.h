/* glTF 2.0, as JSON or GLB, and VRM, which is GLB. */
#ifndef SINEW_FORMATS_GLTF_GLTF_H
#define SINEW_FORMATS_GLTF_GLTF_H

#include "formats/source.h"

bool sinew_gltf_detect(sinew_bytes start);
bool sinew_gltf_read(const sinew_source *source);

/* One self-contained file: GLB if `binary`, else JSON with its data inside. */
bool sinew_gltf_write(sinew_context *context, const sinew_scene *scene, bool binary,
                      sinew_budget max_error, const char *path);

#endif
