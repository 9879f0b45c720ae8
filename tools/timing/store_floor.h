/* The limit on crowd skinning: how fast this CPU can write to memory that is not in its cache. */
#ifndef SINEW_TIMING_STORE_FLOOR_H
#define SINEW_TIMING_STORE_FLOOR_H

#include <stddef.h>

/* Fills memory with streaming stores, as wide as the CPU has. Both the address and the size are
 * multiples of 32. */
void stream_to_memory(void *memory, size_t bytes);

#endif
