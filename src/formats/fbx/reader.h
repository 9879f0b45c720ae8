/* What the parts of the FBX reader share. */
#ifndef SINEW_FORMATS_FBX_READER_H
#define SINEW_FORMATS_FBX_READER_H

#include "edit/inherit.h"
#include "formats/fbx/placement.h"
#include "formats/source.h"
#include "scene/polygons.h"

/* A model that has become a joint. */
typedef struct fbx_node {
    fbx_object *model;
    uint32_t joint;
    fbx_placement placement;
    struct fbx_driver *drivers; /* in the take being read */
} fbx_node;

/* A blend channel: one percentage, which moves through a row of shapes. */
typedef struct fbx_weight {
    const char *name;
    float percent; /* as stored */
    uint32_t shape_count;
    const float *stops;         /* the percentage at which each shape is whole, rising */
    uint32_t first_channel;     /* of its shapes in the scene */
    struct fbx_weight *twin;    /* the same channel on another mesh, or NULL */
    struct fbx_driver *drivers; /* in the take being read */
    const fbx_node *owner; /* of a user property, whose channel is SINEW_NONE until it changes */
} fbx_weight;

/* A mesh, read once however many models show it. */
typedef struct fbx_mesh {
    const fbx_object *object, *model; /* the first to show it */
    polygon_mesh polygons;
    const char *uv_names[SINEW_MAX_UV_SETS];
    /* For each polygon, which of the model's materials, and in version 6 of its textures. */
    const int32_t *material_slots, *texture_slots; /* NULL is all 0, and no texture */
    SINEW_LIST(uint32_t) skin_joints;
    SINEW_LIST(sinew_affine) inverse_binds;
    uint32_t first_channel;
    sinew_table looks; /* from a model's materials to an index of `ranges` */
    SINEW_LIST(mesh_range) ranges;
} fbx_mesh;

/* What was repaired or left out, for one warning each at the end. */
typedef struct fbx_tally {
    size_t extra_parents, loose_clusters, unbound_clusters, stray_points, stray_values;
    size_t unusable_elements, unused_textures, unused_curves;
} fbx_tally;

typedef struct fbx_reader {
    const sinew_source *source;
    sinew_context *context;
    sinew_arena *scratch;
    sinew_scene *scene;
    fbx_document document;
    fbx_tally tally;

    SINEW_LIST(inherit_mode) inherit_modes; /* for each joint */
    const sinew_affine *rest_matrices;      /* of the nodes' joints, once a skin has needed them */
    /* Indices of `named_weights`, by the object and name of the property that drives each. */
    sinew_table weight_names;
    SINEW_LIST(fbx_weight *) named_weights;
    sinew_table materials; /* the scene's, by material and texture object */
    sinew_table images;    /* indices of `image_indices`, by file name */
    SINEW_LIST(uint32_t) image_indices;
    sinew_table videos; /* the objects that hold a file, by its name */
} fbx_reader;

/* The share of the model's size within which resampled curves stay. */
#define FBX_TOLERANCE 2e-5f

/* The steps, in order. */
bool sinew_fbx_read_nodes(fbx_reader *r);
bool sinew_fbx_find_videos(fbx_reader *r);
bool sinew_fbx_read_parts(fbx_reader *r);
bool sinew_fbx_find_user_properties(fbx_reader *r);
bool sinew_fbx_read_takes(fbx_reader *r);
bool sinew_fbx_warn(fbx_reader *r);

/* Adds a helper joint that inherits in the plain way. */
uint32_t sinew_fbx_add_helper(fbx_reader *r, const char *name, uint32_t parent,
                              const sinew_transform *rest);

/* Each fills its share of the mesh. */
bool sinew_fbx_read_polygons(fbx_reader *r, sinew_arena *arena, fbx_mesh *mesh);
bool sinew_fbx_read_skins(fbx_reader *r, sinew_arena *arena, fbx_mesh *mesh);
bool sinew_fbx_read_shapes(fbx_reader *r, sinew_arena *arena, fbx_mesh *mesh);

/* The morph weight of one of the channel's shapes at a percentage. */
float sinew_fbx_shape_weight(const fbx_weight *weight, uint32_t shape, float percent);
bool sinew_fbx_add_user_channel(fbx_reader *r, fbx_weight *weight);
/* Lets the object's property of the same name drive it, unless that drives another already. */
bool sinew_fbx_name_weight(fbx_reader *r, const fbx_object *object, fbx_weight *weight);
/* The blend channel that a property of the object drives; NULL also for most properties. */
bool sinew_fbx_find_weight(fbx_reader *r, const fbx_object *object, const char *property,
                           fbx_weight **weight);

/* The scene's material for a material and, in version 6, a colour texture; either may be NULL.
 * UV sets are numbered as in the first mesh to ask. */
bool sinew_fbx_material(fbx_reader *r, const fbx_mesh *mesh, const fbx_object *material,
                        const fbx_object *texture, uint32_t *index);
/* Its image is SINEW_NONE, after a warning, if the file cannot be had. */
bool sinew_fbx_texture(fbx_reader *r, const fbx_mesh *mesh, const fbx_object *object,
                       sinew_texture *texture);
/* The name of the file that a texture shows, or an empty one. */
const char *sinew_fbx_texture_file(const fbx_object *texture);

#endif
