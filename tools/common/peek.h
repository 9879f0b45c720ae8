/* Looking at a file or a place before the library is asked to read or write it. */
#ifndef SINEW_COMMON_PEEK_H
#define SINEW_COMMON_PEEK_H

#include <stdbool.h>
#include <stddef.h>

bool is_folder(const char *path);

/* Reads up to `size` bytes and returns how many. A pipe is left for its real reader, and gives 0.
 */
size_t read_start(const char *path, void *bytes, size_t size);

/* Whether the file, or else its folder, may be written. errno says why not. */
bool may_create(const char *path);

#endif
