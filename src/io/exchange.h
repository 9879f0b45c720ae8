/* Trading the names of two folders in one step. */
#ifndef SINEW_IO_EXCHANGE_H
#define SINEW_IO_EXCHANGE_H

#include <stdbool.h>

/* False, with nothing changed, if it fails or the system or the file system cannot do it. */
bool sinew_exchange(const char *first, const char *second);

#endif
