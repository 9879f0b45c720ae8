/* Orders for qsort and bsearch. */
#ifndef SINEW_BASE_SORT_H
#define SINEW_BASE_SORT_H

#include <stdint.h>
#include <stdlib.h>

/* Of two uint32_t. */
static inline int compare_indices(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

#endif
