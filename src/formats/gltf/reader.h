/* The glTF reader's state, and its parts in the order that they run. */
#ifndef SINEW_FORMATS_GLTF_READER_H
#define SINEW_FORMATS_GLTF_READER_H

#include "base/table.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/schema.h"
#include "formats/gltf/winding.h"
#include "io/json.h"

typedef struct gltf_view {
    sinew_bytes bytes;
    uint32_t stride; /* 0 if its elements are packed */
} gltf_view;

/* The scene meshes that a glTF mesh's primitives became. */
typedef struct gltf_mesh {
    bool read;
    uint32_t first, count;
    uint32_t morph_count;
} gltf_mesh;

typedef struct gltf_node {
    uint32_t parent; /* a node */
    uint32_t joint;  /* what it became */
    uint32_t first_channel, morph_count;
    bool shown; /* it is in the default scene */
} gltf_node;

/* An attribute that sinew has no place for, and how many primitives have it. */
typedef struct gltf_omission {
    const char *name;
    uint32_t count;
} gltf_omission;

typedef struct gltf_reader {
    const sinew_source *source;
    sinew_context *context;
    sinew_arena *scratch;
    sinew_scene *scene;

    json_t *root;
    sinew_bytes binary_chunk;
    struct { /* arrays of objects, or NULL */
        json_t *buffers, *views, *accessors, *images, *samplers, *textures, *materials, *meshes,
            *nodes, *scenes, *skins, *animations;
    } json;

    /* Buffers, views and meshes are read when first needed. */
    sinew_bytes *buffers;
    gltf_view *views;
    gltf_mesh (*meshes)[2]; /* as it is, and wound backward */
    uint32_t *images;       /* the scene's, or SINEW_NONE for one that is missing */
    gltf_node *nodes;
    gltf_mirrors mirrors;
    uint32_t first_free_channel, free_channel_count; /* those that our extras list */
    sinew_table pointer_channels;
    SINEW_LIST(gltf_omission) omissions;
    sinew_table omissions_by_name;
} gltf_reader;

static inline json_t *gltf_extension(const json_t *object, const char *name)
{
    return sinew_json_get(sinew_json_get(object, "extensions"), name);
}

/* What sinew's writer adds to an object, where glTF has no way to say it. */
static inline json_t *gltf_extras(const json_t *object)
{
    return sinew_json_get(sinew_json_get(object, "extras"), "sinew");
}

/* Reads the index under `key` and finds that element of `array`; NULL if the key is absent. */
bool sinew_gltf_follow(const gltf_reader *r, const json_t *object, const char *key,
                       const json_t *array, json_t **element);

/* The bytes of a data URI, or of a file that a URI names. */
bool sinew_gltf_is_data_uri(const char *uri);
bool sinew_gltf_read_uri(const gltf_reader *r, const char *uri, sinew_bytes *bytes);
/* The buffer view that `object` names in "bufferView", decompressed. */
bool sinew_gltf_view(gltf_reader *r, const json_t *object, gltf_view *view);

bool sinew_gltf_read_materials(gltf_reader *r);
bool sinew_gltf_read_joints(gltf_reader *r);
bool sinew_gltf_read_parts(gltf_reader *r);
bool sinew_gltf_read_mesh(gltf_reader *r, uint32_t index, bool backward);
bool sinew_gltf_read_animations(gltf_reader *r);
/* Those of VRM 1, of VRM 0, or of our own extras. */
bool sinew_gltf_read_springs(const gltf_reader *r);

/* For each node, its VRM 1 humanoid bone name or NULL. */
const char **sinew_gltf_read_humanoid(const gltf_reader *r);

#endif
