/* What a reader is given, and what readers share.
 *
 * A format offers two functions. `bool sinew_X_detect(sinew_bytes start)` says whether a file is of
 * its kind. `bool sinew_X_read(const sinew_source *)` fills the scene through the public builder;
 * its error gives the place and the cause, and the loader adds the file's name. */
#ifndef SINEW_FORMATS_SOURCE_H
#define SINEW_FORMATS_SOURCE_H

#include "base/table.h"

#include <sinew/load.h>

typedef struct sinew_source {
    sinew_context *context;
    sinew_arena *scratch; /* released when the reader returns */
    sinew_scene *scene;   /* empty at first */
    const char *path;
    /* Not terminated. A byte-order mark is gone, and UTF-16 has become UTF-8. */
    sinew_bytes bytes;
    const sinew_load_options *options;
    sinew_table *credited; /* set by sinew_source_run */
} sinew_source;

/* Calls a reader, and holds it to max_expansion. */
bool sinew_source_run(sinew_source source, bool (*read)(const sinew_source *source));

/* Lets the file swell as if it had `data` that many times more. The same data earns only once,
 * however often and by whatever name the file uses it. */
bool sinew_source_credit(const sinew_source *source, sinew_bytes data, uint32_t times);

/* Reads a file that the asset names. One that is absent or forbidden fails as SINEW_ERROR_FILE. */
bool sinew_source_read_linked(const sinew_source *source, const char *name, sinew_bytes *contents);

/* Adds an image file that the asset names, as `title` or, if that is NULL, after the file. One that
 * cannot be had is no failure: it is a warning, and `*image` is SINEW_NONE. */
bool sinew_source_add_linked_image(const sinew_source *source, const char *name, const char *title,
                                   uint32_t *image);

/* Fails, naming `what` ("frames"), unless the file holds `count` items of `size` bytes at `at`. */
bool sinew_check_block(const sinew_source *source, const char *what, uint32_t at, uint32_t count,
                       uint64_t size);

/* Warns "1 `one`" or "5 `many`", and not at all for a count of 0. */
void sinew_warn_count(sinew_context *context, uint64_t count, const char *one, const char *many);

#endif
