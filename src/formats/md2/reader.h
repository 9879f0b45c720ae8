/* What the files of the MD2 reader share. */
#ifndef SINEW_FORMATS_MD2_READER_H
#define SINEW_FORMATS_MD2_READER_H

#include "formats/md2/md2.h"

enum { MD2_NORMAL_COUNT = 162, MD2_SKIN_BYTES = 64 };

/* In the file's axes. */
extern const sinew_vec3 sinew_md2_normals[MD2_NORMAL_COUNT];

/* Adds a material for each skin, from `count` name fields, and gives the one that the mesh wears.
 */
bool sinew_md2_read_skins(const sinew_source *source, const uint8_t *names, uint32_t count,
                          uint32_t *material);

/* Adds a clip for each run of the scene's channels, which are the frames, that share a stem. */
bool sinew_md2_add_clips(const sinew_source *source);

#endif
