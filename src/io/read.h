/* Reading whole files, through the context's callbacks if it has them. */
#ifndef SINEW_IO_READ_H
#define SINEW_IO_READ_H

#include "base/arena.h"

/* A file that the user named. The error gives the cause, and leaves the path to the caller. */
bool sinew_read_file(sinew_arena *arena, const char *path, sinew_bytes *contents);

/* A file that the asset at `asset_path` calls `name`: relative to the asset, or else by its base
 * name, in any case, beside it. It must lie under the asset's folder, the working folder or `root`
 * (which may be NULL). One that is absent or forbidden fails as SINEW_ERROR_FILE. */
bool sinew_read_linked_file(sinew_arena *arena, const char *asset_path, const char *name,
                            const char *root, sinew_bytes *contents);

/* The same, but a file of exactly the size of `room` may be read straight into it. */
bool sinew_read_linked_into(sinew_arena *arena, const char *asset_path, const char *name,
                            const char *root, sinew_bytes room, sinew_bytes *contents);

#endif
