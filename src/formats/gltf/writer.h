/* The glTF writer's state, and its parts in the order that they run. */
#ifndef SINEW_FORMATS_GLTF_WRITER_H
#define SINEW_FORMATS_GLTF_WRITER_H

#include "base/table.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/schema.h"
#include "io/json.h"
#include "scene/scene.h"

/* A node whose mesh has morph targets. */
typedef struct morphed_node {
    uint32_t node, first_channel, count;
} morphed_node;

/* Running out of memory sets `builder.failed` or a buffer's `failed`, and the parts carry on
 * harmlessly; they return false only where they cannot. Node i is the scene's joint i. */
typedef struct gltf_writer {
    sinew_context *context;
    sinew_arena *scratch;
    const sinew_scene *scene;
    sinew_budget max_error;
    bool per_bone_clips;

    json_builder builder;
    json_t *root;
    sinew_buffer data; /* the one buffer */
    SINEW_LIST(morphed_node) morphed;
} gltf_writer;

static inline void gltf_set(gltf_writer *w, json_t *object, const char *key, json_t *value)
{
    sinew_json_set(&w->builder, object, key, value);
}

static inline json_t *gltf_child(gltf_writer *w, json_t *object, const char *key)
{
    return sinew_json_child(&w->builder, object, key);
}

/* Appends to the array under `key`, and returns the index. */
static inline uint32_t gltf_append(gltf_writer *w, json_t *object, const char *key, json_t *value)
{
    return sinew_json_push(&w->builder, sinew_json_list(&w->builder, object, key), value);
}

/* An element of one of the top-level arrays. */
static inline json_t *gltf_element(const gltf_writer *w, const char *key, uint32_t index)
{
    return json_array_get(json_object_get(w->root, key), index);
}

/* Appends an object to the array under `key`, with a name unless that is empty, and returns it. */
json_t *sinew_gltf_add(gltf_writer *w, json_t *object, const char *key, const char *name);
/* Where an object holds what glTF has no way to say. */
json_t *sinew_gltf_own_extras(gltf_writer *w, json_t *object);
/* The object's extension of that name, which the file then declares. */
json_t *sinew_gltf_extend(gltf_writer *w, json_t *object, const char *name, bool required);

enum { GLTF_NO_TARGET = 0, GLTF_VERTICES = 34962, GLTF_INDICES = 34963 };

typedef struct gltf_array {
    const void *items;
    size_t count, width;
    gltf_component component;
} gltf_array;

static inline gltf_array gltf_float_array(const void *items, size_t count, size_t width)
{
    return (gltf_array){items, count, width, GLTF_FLOAT};
}

static inline sinew_bytes gltf_array_bytes(gltf_array array)
{
    return (sinew_bytes){array.items,
                         array.count * array.width * gltf_component_bytes(array.component)};
}

/* Each returns the new index. An accessor with no items has no view, and holds zeros. */
uint32_t sinew_gltf_add_view(gltf_writer *w, sinew_bytes bytes, int target);
uint32_t sinew_gltf_add_accessor(gltf_writer *w, gltf_array array, int target);
/* Gives an accessor the least and greatest of some floats, and of 0 too if `with_zero`. */
void sinew_gltf_bound(gltf_writer *w, uint32_t accessor, gltf_array array, bool with_zero);

bool sinew_gltf_write_materials(gltf_writer *w);
bool sinew_gltf_write_nodes(gltf_writer *w);
/* For the nodes. Vertices with no weight get `spare_joint`; influences are left out unless
 * `skinned`. Returns a new object, or NULL. */
json_t *sinew_gltf_make_primitive(gltf_writer *w, const sinew_geometry *mesh, bool skinned,
                                  uint32_t spare_joint);
bool sinew_gltf_write_animations(gltf_writer *w);
void sinew_gltf_write_springs(gltf_writer *w);

#endif
