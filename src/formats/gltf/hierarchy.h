/* What the writer's nodes, skins and meshes share. */
#ifndef SINEW_FORMATS_GLTF_HIERARCHY_H
#define SINEW_FORMATS_GLTF_HIERARCHY_H

#include "formats/gltf/writer.h"

typedef struct hierarchy {
    gltf_writer *w;
    uint32_t *root_of;   /* each joint */
    uint32_t *last_skin; /* for each joint, 1 + the latest glTF skin that lists it; or 0 */
    bool *skin_written;  /* for each of the scene's */
    sinew_table skins;
    bool *gathered; /* for each root: a skin spans its tree and another, which glTF forbids */
    SINEW_LIST(uint32_t) loose_nodes; /* helpers at the top */
} hierarchy;

/* Adds a node with no transform of its own under `parent`, or at the top for SINEW_NONE. */
uint32_t sinew_gltf_add_helper(gltf_writer *w, uint32_t parent, const char *name);

/* The glTF skin for one of the scene's, with `spare_joint` after its own joints unless that is
 * SINEW_NONE. SINEW_NONE on failure. */
uint32_t sinew_gltf_write_skin(hierarchy *h, uint32_t skin, uint32_t spare_joint);
/* Writes the skins that no part uses, and one that lists the bones that are in none. */
bool sinew_gltf_write_other_skins(hierarchy *h);

bool sinew_gltf_write_parts(hierarchy *h);

#endif
