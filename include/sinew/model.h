/* A model: everything that the characters of one kind share. It is immutable, and threads may share
 * it. What its getters return lives as long as it does.
 *
 * A frame takes four calls, none of which allocates:
 *
 *     sinew_clip_sample(clip, seconds, pose);
 *     sinew_pose_to_model(pose, info->needed_joint_count, matrices);
 *     sinew_model_palette(model, matrices, palette);
 *     sinew_model_deform(model, palette, sinew_pose_channels(pose), NULL, vertices);
 */
#ifndef SINEW_MODEL_H
#define SINEW_MODEL_H

#include "clip.h"
#include "material.h"
#include "mesh.h"

typedef struct sinew_model sinew_model;

/* The joints that a mesh's influences count through. */
typedef struct sinew_skin {
    size_t size;
    const char *name;
    uint32_t joint_count;
    const uint32_t *joints;
    /* From the mesh's space to each joint's. When building, NULL means identities. */
    const sinew_affine *inverse_binds;
} sinew_skin;

/* A mesh placed in the hierarchy. Its weighted vertices follow the skin alone; the others, and all
 * of them where there is no skin, follow `joint`. */
typedef struct sinew_part {
    size_t size;
    uint32_t joint;
    uint32_t mesh;
    uint32_t skin; /* or SINEW_NONE */
    /* The mesh's morph weights are consecutive channels from this one, which parts may share. When
     * building, SINEW_NONE adds channels named after the targets. */
    uint32_t first_channel;

    /* Set by compiling: where its share of the palette and of the deformed vertices begins. */
    uint32_t first_matrix;
    uint32_t first_vertex;
} sinew_part;

/* A joint that swings after its animation, as hair does: see springs.h. Speeds are in lengths of
 * its own bone a second, so they suit any scale. */
typedef struct sinew_spring {
    uint32_t joint;
    uint32_t center;    /* a joint whose own motion does not swing it, or SINEW_NONE */
    sinew_vec3 tail;    /* the bone's end, in the joint's space */
    float radius;       /* of that end, in the joint's space */
    float stiffness;    /* the speed toward the animation that it gains in 1/60 s */
    sinew_vec3 gravity; /* the speed that it gains in 1/60 s, in the world's axes */
    float drag;         /* the share of its speed that it loses in 1/60 s */
    uint32_t first_contact, contact_count; /* the colliders that it meets */
} sinew_spring;

/* A capsule in a joint's space; a sphere if its ends are the same. */
typedef struct sinew_collider {
    uint32_t joint;
    sinew_vec3 from, to;
    float radius;
} sinew_collider;

typedef struct sinew_spring_set {
    const sinew_spring *springs; /* no two on one joint */
    const sinew_collider *colliders;
    const uint32_t *contacts; /* indices of colliders, in runs that springs may share */
    uint32_t spring_count, collider_count, contact_count;
} sinew_spring_set;

#define SINEW_DETAIL_LEVELS 3

typedef struct sinew_model_info {
    sinew_counts counts;
    uint32_t needed_joint_count;   /* the joints that move a vertex; they come first */
    const uint32_t *source_joints; /* each joint's index in the scene */
    uint32_t matrix_count;         /* in the palette */
    uint32_t vertex_count;         /* over all parts */
    uint32_t padded_vertex_count;  /* how many a deform writes */
    sinew_box bounds; /* at rest: of the vertices, or of the joints if there are none */
    float size;       /* the diagonal of the bounds */
    const char *copyright;
    /* How many of the first joints a crowd animates at each level of detail. Level 0 has all that
     * are needed. Levels 1 and 2 leave out those that carry nothing beyond 5% and 12% of the size:
     * fingers and toes, then hands and feet. */
    uint32_t detail_joint_counts[SINEW_DETAIL_LEVELS];
    bool has_graph; /* in its .sinew file: see sinew_model_to_blueprint */
} sinew_model_info;

static inline sinew_skin sinew_skin_defaults(void)
{
    sinew_skin skin;
    memset(&skin, 0, sizeof skin);
    skin.size = sizeof skin;
    return skin;
}

static inline sinew_part sinew_part_defaults(void)
{
    sinew_part part;
    memset(&part, 0, sizeof part);
    part.size = sizeof part;
    part.skin = part.first_channel = SINEW_NONE;
    return part;
}

/* Opens a .sinew file in place: `file` must be aligned to 64 bytes, and stay as it is while the
 * model lives. Everything in it is checked, so that a model which opens is safe to play. */
SINEW_API sinew_model *sinew_model_open(sinew_context *context, sinew_bytes file);
SINEW_API void sinew_model_destroy(sinew_model *model);

SINEW_API const sinew_model_info *sinew_model_describe(const sinew_model *model);
SINEW_API const sinew_skeleton *sinew_model_skeleton(const sinew_model *model);
SINEW_API const sinew_clip *sinew_model_clip(const sinew_model *model, uint32_t index);
SINEW_API const sinew_mesh *sinew_model_mesh(const sinew_model *model, uint32_t index);
SINEW_API const sinew_skin *sinew_model_skin(const sinew_model *model, uint32_t index);
SINEW_API const sinew_part *sinew_model_part(const sinew_model *model, uint32_t index);
SINEW_API const sinew_material *sinew_model_material(const sinew_model *model, uint32_t index);
SINEW_API const sinew_image *sinew_model_image(const sinew_model *model, uint32_t index);

/* Those that its source gave; it may be empty. */
SINEW_API const sinew_spring_set *sinew_model_springs(const sinew_model *model);

/* The first clip of that name, or SINEW_NONE. */
SINEW_API uint32_t sinew_model_find_clip(const sinew_model *model, const char *name);
/* Any index, counted round the clips so that -1 is the last; SINEW_NONE if there are none. */
SINEW_API uint32_t sinew_model_wrap_clip(const sinew_model *model, int64_t index);

/* Turns `needed_joint_count` model-space matrices into the `matrix_count` that skin every part. */
SINEW_API void sinew_model_palette(const sinew_model *model, const sinew_affine *matrices,
                                   sinew_affine *palette);

/* Deforms every part into model space, each from its `first_vertex`. `channels` is a pose's, or
 * NULL for the rest values. Returns the most weight that `max_morphs` dropped from a part. */
SINEW_API float sinew_model_deform(const sinew_model *model, const sinew_affine *palette,
                                   const float *channels, const sinew_deform_options *options,
                                   float *vertices);

/* A box around every vertex that the same deform would write, at a cost for each joint and not for
 * each vertex. With no vertices, its `min` is above its `max`. */
SINEW_API sinew_box sinew_model_bounds(const sinew_model *model, const sinew_affine *palette,
                                       const float *channels, const sinew_deform_options *options);

#endif
