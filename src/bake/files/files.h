/* The files of a bake, which docs/bake-format.md describes. Each call works in the folder of the
 * manifest at `manifest`. */
#ifndef SINEW_BAKE_FILES_FILES_H
#define SINEW_BAKE_FILES_FILES_H

#include "bake/bake.h"
#include "io/texels.h"

#include <sinew/scene.h>

#define BAKE_MANIFEST "bake.json"
#define BAKE_SIGNATURE "sinew-bake"
enum { BAKE_VERSION = 1 };

static const char *const bake_texture_keys[SINEW_VAT_TEXTURES] = {"motion", "normals", "tangents"};

bool sinew_manifest_write(const sinew_bake *bake, const bake_files *files, const char *manifest);
/* Sets the bake's description, its clips and the sizes of its `vat`. The names of files go in
 * `arena`. */
bool sinew_manifest_read(sinew_arena *arena, bake_origin origin, sinew_bake *bake,
                         bake_files *files);

typedef struct codec {
    const char *extension;
    texels_writer *write;
    texels_decoder *decode;
} codec;

const codec *sinew_texel_codec(sinew_bake_format format);
bool sinew_image_write(sinew_arena *arena, const codec *c, texel_image image, const char *manifest,
                       const char *name);
bool sinew_image_read(sinew_context *context, const codec *c, texel_image image, bake_origin origin,
                      const char *name);

/* The table, and the textures if they are in our own layout. Writing names their files. */
bool sinew_texels_write(sinew_arena *arena, const sinew_bake *bake, bake_files *files,
                        const char *manifest);
bool sinew_texels_read(const sinew_bake *bake, const bake_files *files, bake_origin origin);

/* Writes `count` meshes, each coarser than the last, and lists them in the bake. */
bool sinew_lods_write(sinew_bake *bake, const sinew_scene *mesh, uint32_t count,
                      const char *manifest);

/* The path of a file beside the manifest. NULL on failure, and for a NULL name. */
const char *sinew_bake_path(sinew_arena *arena, const char *manifest, const char *name);

/* It may take the memory of the textures from `spent`, which may be NULL: fresh pages cost more
 * than reading does. */
sinew_bake *sinew_bake_read(sinew_context *context, const char *folder, const char *root,
                            sinew_bake *spent);

#endif
