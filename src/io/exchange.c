/* A file of its own, since _GNU_SOURCE changes functions that others use, such as strerror_r. */
#define _GNU_SOURCE /* NOLINT: the C library reserves this name for us to define */
#include "io/exchange.h"

#include <fcntl.h>
#include <stdio.h>

bool sinew_exchange(const char *first, const char *second)
{
#ifdef RENAME_EXCHANGE
    return renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE) == 0;
#else
    (void)first, (void)second;
    return false;
#endif
}
