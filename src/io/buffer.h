/* Bytes that grow, for writers. A failure sticks: append freely, and check `failed` once. */
#ifndef SINEW_IO_BUFFER_H
#define SINEW_IO_BUFFER_H

#include "base/arena.h"

/* Start one as `sinew_buffer buffer = {.arena = arena};`. */
typedef struct sinew_buffer {
    sinew_arena *arena;
    SINEW_LIST(uint8_t) bytes;
    bool failed;
} sinew_buffer;

/* Room for `size` more bytes, zeroed and valid until the next append; NULL after a failure. */
void *sinew_buffer_extend(sinew_buffer *buffer, size_t size);
void sinew_buffer_append(sinew_buffer *buffer, const void *data, size_t size);
void sinew_buffer_string(sinew_buffer *buffer, const char *string);
/* Appends `filler` until the size is a multiple of `alignment`. */
void sinew_buffer_pad(sinew_buffer *buffer, size_t alignment, uint8_t filler);

static inline sinew_bytes sinew_buffer_bytes(const sinew_buffer *buffer)
{
    return (sinew_bytes){buffer->bytes.items, buffer->bytes.count};
}

#endif
