/* Buffer views compressed by meshoptimizer. */
#ifndef SINEW_FORMATS_GLTF_MESHOPT_H
#define SINEW_FORMATS_GLTF_MESHOPT_H

#include "io/json.h"

/* `json` is the view's extension object, and `packed` the bytes that it names. */
bool sinew_meshopt_decode(sinew_arena *arena, const json_t *json, sinew_bytes packed,
                          sinew_bytes *bytes);

#endif
