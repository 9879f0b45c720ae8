/* One glTF primitive on its way to a scene mesh. */
#ifndef SINEW_FORMATS_GLTF_PRIMITIVE_H
#define SINEW_FORMATS_GLTF_PRIMITIVE_H

#include "formats/gltf/accessor.h"

typedef struct gltf_primitive {
    gltf_reader *r;
    sinew_arena arena; /* for this primitive alone */
    const json_t *json;
    json_t *attributes;        /* a copy, of those not yet read */
    bool backward;             /* see winding.h */
    struct sinew_draco *draco; /* decoded, or NULL */

    uint32_t source_vertex_count;
    gltf_picks picks; /* the source's vertices that the mesh keeps */
    sinew_geometry geometry;
} gltf_primitive;

/* Decodes the primitive if Draco compressed it, and then replaces `indices`. */
bool sinew_gltf_open_draco(gltf_primitive *p, gltf_accessor *indices);
/* Points an opened attribute at its decoded values, if Draco holds them. */
bool sinew_gltf_use_draco(gltf_primitive *p, const char *name, gltf_accessor *attribute);
void sinew_gltf_close_draco(gltf_primitive *p);

/* Sets the topology, the indices and `picks`. The mesh is left with no indices if it draws nothing.
 */
bool sinew_gltf_read_indices(gltf_primitive *p, const gltf_accessor *indices);

/* Gives the mesh `count` targets, of which the primitive may have fewer. */
bool sinew_gltf_read_morphs(gltf_primitive *p, const json_t *names, uint32_t count);

#endif
