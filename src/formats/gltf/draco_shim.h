/* The little of Draco's C++ decoder that sinew needs, for C. */
#ifndef SINEW_FORMATS_GLTF_DRACO_SHIM_H
#define SINEW_FORMATS_GLTF_DRACO_SHIM_H

#include <sinew/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sinew_draco sinew_draco;

/* The faces and vertices that its header states, together; 0 if it has no header. */
uint64_t sinew_draco_claimed_size(sinew_bytes packed);

/* NULL on failure, with Draco's reason in `why`. */
sinew_draco *sinew_draco_decode(sinew_bytes packed, char *why, size_t why_bytes);
void sinew_draco_destroy(sinew_draco *mesh);

uint32_t sinew_draco_vertex_count(const sinew_draco *mesh);
uint32_t sinew_draco_triangle_count(const sinew_draco *mesh);
void sinew_draco_copy_indices(const sinew_draco *mesh, uint32_t *indices);

/* Writes `width` values of a glTF component type for each vertex. False if the mesh has no
 * attribute `id`, or its values do not convert. */
bool sinew_draco_copy_attribute(const sinew_draco *mesh, uint32_t id, uint32_t component,
                                uint32_t width, void *values);

#ifdef __cplusplus
}
#endif

#endif
