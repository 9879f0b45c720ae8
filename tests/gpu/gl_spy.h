/* Stands between the library and OpenGL, through libepoxy's function pointers: it counts what a
 * frame sends, and plays a smaller or a failing device. */
#ifndef SINEW_TESTS_GPU_GL_SPY_H
#define SINEW_TESTS_GPU_GL_SPY_H

#include <stdbool.h>
#include <stdint.h>

typedef struct gl_spy {
    uint32_t draws;
    uint64_t uploaded_bytes; /* of texels of four words */

    /* Each is the device's own while it is 0. */
    int32_t max_buffer_texels, max_texture_size, max_storage_bytes;
    /* How many of the next uploads, or of the next buffers, find no memory. */
    uint32_t failing_uploads, failing_buffers;
    bool spoiling_shaders;
} gl_spy;

/* Zeroes the spy and puts it in place. A context must be current. */
gl_spy *gl_spy_start(void);

#endif
