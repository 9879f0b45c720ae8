/* Output that appears whole or not at all. Errors name the path. */
#ifndef SINEW_IO_WRITE_H
#define SINEW_IO_WRITE_H

#include "base/arena.h"

/* Writes the pieces, one after another, into a draft beside `path`, which takes its place once it
 * is on the disk. The progress callback can cancel it. A draft that a killed process leaves is
 * removed by the next write into that folder. */
bool sinew_write_file(sinew_context *context, const char *path, const sinew_bytes *pieces,
                      size_t piece_count);

#endif
