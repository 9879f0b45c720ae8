/* Output that appears whole or not at all. Errors name the path. */
#ifndef SINEW_IO_WRITE_H
#define SINEW_IO_WRITE_H

#include "base/arena.h"

/* Writes the pieces, one after another, beside `path`, and then renames them into place. The
 * progress callback can cancel it. */
bool sinew_write_file(sinew_context *context, const char *path, const sinew_bytes *pieces,
                      size_t piece_count);

#endif
