/* Any file in, known by its content; glTF and OBJ out. Part of sinew-assets.
 *
 * A file that an asset names is looked for relative to the asset, then by its base name beside it,
 * and only under the asset's folder, the working folder or `root`. A missing image is a warning and
 * a missing buffer an error. Nothing is downloaded. */
#ifndef SINEW_LOAD_H
#define SINEW_LOAD_H

#include "blueprint.h"
#include "retarget.h"
#include "scene.h"

typedef struct sinew_load_options {
    size_t size;
    const char *root;     /* one more folder under which named files may lie, or NULL */
    const char *md2_skin; /* the image for an MD2 model, in place of the one it names, or NULL */
    bool bvh_add_offsets; /* position channels add to a joint's OFFSET instead of replacing it */
} sinew_load_options;

typedef struct sinew_save_options {
    size_t size;
    /* For curves that the format cannot say, which become linear keys. The default is 0.01%. */
    sinew_budget max_error;
    /* For a .sinew file to hold in place of the model's own, or NULL. It must suit the model. */
    const sinew_blueprint *graph;
    /* For glTF: each clip is a group of animations, one for each node that it drives. sinew reads a
     * group back as the one clip. */
    bool per_bone_clips;
} sinew_save_options;

static inline sinew_save_options sinew_save_defaults(void)
{
    sinew_save_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.max_error.amount = 1e-4f;
    options.max_error.of_size = true;
    return options;
}

static inline sinew_load_options sinew_load_defaults(void)
{
    sinew_load_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    return options;
}

SINEW_API sinew_model *sinew_model_load(sinew_context *context, const char *path,
                                        const sinew_load_options *options);
SINEW_API sinew_scene *sinew_scene_load(sinew_context *context, const char *path,
                                        const sinew_load_options *options);

/* Reads a file that is already in memory. `path` is its name in messages and the place from which
 * the files that it names are found. */
SINEW_API sinew_scene *sinew_scene_read(sinew_context *context, sinew_bytes contents,
                                        const char *path, const sinew_load_options *options);

/* Writes one self-contained file, by the path's extension: .glb, .gltf or .obj (the rest shape
 * alone). It appears whole or not at all. */
SINEW_API bool sinew_scene_save(sinew_context *context, const sinew_scene *scene, const char *path,
                                const sinew_save_options *options);

/* Writes a .sinew file, which sinew_model_open uses in place. It appears whole or not at all. */
SINEW_API bool sinew_model_save(sinew_context *context, const sinew_model *model, const char *path,
                                const sinew_save_options *options);

/* Writes any bytes as a file, in the same way. */
SINEW_API bool sinew_bytes_save(sinew_context *context, sinew_bytes bytes, const char *path);

/* A graph's JSON, from a file or from memory. The error gives the line, or the JSON path. */
SINEW_API sinew_blueprint *sinew_blueprint_load(sinew_context *context, const char *path);
SINEW_API sinew_blueprint *sinew_blueprint_read(sinew_context *context, sinew_bytes text);
/* It appears whole or not at all. */
SINEW_API bool sinew_blueprint_save(sinew_context *context, const sinew_blueprint *blueprint,
                                    const char *path);

/* A retargeting map's JSON, from a file or from memory. Only these maps are destroyed. */
SINEW_API sinew_rig_map *sinew_rig_map_load(sinew_context *context, const char *path);
SINEW_API sinew_rig_map *sinew_rig_map_read(sinew_context *context, sinew_bytes text);
SINEW_API void sinew_rig_map_destroy(sinew_rig_map *map);

#endif
