/* A scene from inside. */
#ifndef SINEW_SCENE_SCENE_H
#define SINEW_SCENE_SCENE_H

#include "anim/clip.h"

#include <sinew/scene.h>

typedef struct scene_mesh {
    sinew_geometry geometry;
    uint32_t skin_size; /* the fewest joints that its skin may have */
} scene_mesh;

struct sinew_scene {
    sinew_arena arena; /* holds all of it, this struct too */
    sinew_counts counts;
    uint64_t placed_vertices; /* over all parts */
    const char *copyright;
    sinew_spring_set springs;
    SINEW_LIST(sinew_joint) joints;
    SINEW_LIST(sinew_channel) channels;
    SINEW_LIST(sinew_image) images;
    SINEW_LIST(sinew_material) materials;
    SINEW_LIST(scene_mesh) meshes;
    SINEW_LIST(sinew_skin) skins;
    SINEW_LIST(sinew_part) parts;
    SINEW_LIST(const sinew_clip *) clips;
};

static inline uint32_t topology_corners(sinew_topology topology)
{
    return topology == SINEW_TRIANGLES ? 3 : topology == SINEW_LINES ? 2 : 1;
}

/* Replaces `*name` by a copy in `arena` that is valid UTF-8, reading other bytes as Latin-1. */
bool sinew_keep_name(sinew_arena *arena, const char **name);

/* Fails, naming `what` ("joint"), unless `index` is below `count`. */
bool sinew_check_index(sinew_context *context, const char *what, uint32_t index, size_t count);

/* Each joint's model-space matrix at rest. */
sinew_affine *sinew_scene_rest_matrices(sinew_arena *arena, const sinew_scene *scene);

/* For an add that has failed: puts the thing's kind and name before the error. Is SINEW_NONE. */
uint32_t sinew_scene_refuse(const sinew_scene *scene, const char *kind, const char *name);

#endif
