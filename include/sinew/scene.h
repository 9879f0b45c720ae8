/* A scene: a character as its source has it, exact and editable. Part of sinew-assets.
 *
 * Readers and programs fill one through the same builder. Each add checks what it is given, copies
 * it, and returns the new index, or SINEW_NONE with the reason in the scene's context. A thing may
 * refer only to things already added, so a scene is always whole. A NULL name means an empty one.
 */
#ifndef SINEW_SCENE_H
#define SINEW_SCENE_H

#include "model.h"

typedef struct sinew_scene sinew_scene;

/* Vertices drawn with one material. Every array but `positions` may be NULL. */
typedef struct sinew_geometry {
    size_t size;
    const char *name;
    sinew_topology topology;
    uint32_t material; /* or SINEW_NONE */

    uint32_t vertex_count;
    const sinew_vec3 *positions, *normals;
    const sinew_vec4 *tangents; /* w is the sign: bitangent = w * cross(normal, tangent) */
    const sinew_vec4 *colors;   /* linear RGBA */
    const sinew_vec2 *uvs[SINEW_MAX_UV_SETS]; /* with no gap between sets */

    uint32_t index_count;
    const uint32_t *indices; /* when building, NULL means each vertex once, in order */

    /* Each vertex has this many influences, unused ones weighing 0. The scene keeps them heaviest
     * first, and repairs, with a warning, those whose sum is neither 1 nor 0. */
    uint32_t influences_per_vertex;
    const sinew_influence *influences;
    sinew_skinning skinning;
    const float *dual_quaternion_shares; /* 0 to 1 for each vertex, for SINEW_SKINNING_MIXED */

    uint32_t morph_count;
    const sinew_morph *morphs;
    bool morphs_are_frames; /* whole shapes, played by fading from one to the next */
} sinew_geometry;

static inline sinew_geometry sinew_geometry_defaults(void)
{
    sinew_geometry geometry;
    memset(&geometry, 0, sizeof geometry);
    geometry.size = sizeof geometry;
    geometry.material = SINEW_NONE;
    return geometry;
}

/* The scene allocates from `context` and reports to it, so the context must outlive it. */
SINEW_API sinew_scene *sinew_scene_create(sinew_context *context);
SINEW_API void sinew_scene_destroy(sinew_scene *scene);

SINEW_API uint32_t sinew_scene_add_joint(sinew_scene *scene, const sinew_joint *joint);
SINEW_API uint32_t sinew_scene_add_channel(sinew_scene *scene, const sinew_channel *channel);
SINEW_API uint32_t sinew_scene_add_image(sinew_scene *scene, const sinew_image *image);
SINEW_API uint32_t sinew_scene_add_material(sinew_scene *scene, const sinew_material *material);
SINEW_API uint32_t sinew_scene_add_mesh(sinew_scene *scene, const sinew_geometry *geometry);
SINEW_API uint32_t sinew_scene_add_skin(sinew_scene *scene, const sinew_skin *skin);
SINEW_API uint32_t sinew_scene_add_part(sinew_scene *scene, const sinew_part *part);
/* No two tracks may drive the same property of the same target. Keys that share a time are kept as
 * a jump, with a warning. */
SINEW_API uint32_t sinew_scene_add_clip(sinew_scene *scene, const sinew_clip_info *info,
                                        const sinew_track *tracks, uint32_t track_count);
SINEW_API bool sinew_scene_set_springs(sinew_scene *scene, const sinew_spring_set *springs);
SINEW_API bool sinew_scene_set_copyright(sinew_scene *scene, const char *copyright);

/* A struct that these return stays valid until the next add of its kind; the arrays and names in it
 * live as long as the scene. */
SINEW_API const sinew_counts *sinew_scene_counts(const sinew_scene *scene);
SINEW_API const sinew_joint *sinew_scene_joint(const sinew_scene *scene, uint32_t index);
SINEW_API const sinew_channel *sinew_scene_channel(const sinew_scene *scene, uint32_t index);
SINEW_API const sinew_image *sinew_scene_image(const sinew_scene *scene, uint32_t index);
SINEW_API const sinew_material *sinew_scene_material(const sinew_scene *scene, uint32_t index);
SINEW_API const sinew_geometry *sinew_scene_mesh(const sinew_scene *scene, uint32_t index);
SINEW_API const sinew_skin *sinew_scene_skin(const sinew_scene *scene, uint32_t index);
SINEW_API const sinew_part *sinew_scene_part(const sinew_scene *scene, uint32_t index);
SINEW_API const sinew_clip *sinew_scene_clip(const sinew_scene *scene, uint32_t index);
SINEW_API const sinew_spring_set *sinew_scene_springs(const sinew_scene *scene);
SINEW_API const char *sinew_scene_copyright(const sinew_scene *scene);

#endif
