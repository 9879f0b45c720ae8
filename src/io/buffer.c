#include "io/buffer.h"

void *sinew_buffer_extend(sinew_buffer *buffer, size_t size)
{
    if (buffer->failed || !SINEW_RESERVE(buffer->arena, &buffer->bytes, SINEW_MAX(size, 1))) {
        buffer->failed = true;
        return NULL;
    }
    buffer->bytes.count += size;
    return memset(buffer->bytes.items + buffer->bytes.count - size, 0, size);
}

void sinew_buffer_append(sinew_buffer *buffer, const void *data, size_t size)
{
    void *room = sinew_buffer_extend(buffer, size);
    if (room && size)
        memcpy(room, data, size);
}

void sinew_buffer_string(sinew_buffer *buffer, const char *string)
{
    sinew_buffer_append(buffer, string, strlen(string));
}

void sinew_buffer_pad(sinew_buffer *buffer, size_t alignment, uint8_t filler)
{
    while (!buffer->failed && buffer->bytes.count % alignment != 0)
        sinew_buffer_append(buffer, &filler, 1);
}
