/* The context: what a long call may use, and where it says what went wrong.
 *
 * A call that can fail returns NULL, SINEW_NONE or false, and leaves the reason in its context.
 * One thread uses a context at a time. Everything but a scene may outlive the context that made it.
 */
#ifndef SINEW_CONTEXT_H
#define SINEW_CONTEXT_H

#include "base.h"

typedef struct sinew_context sinew_context;

typedef enum sinew_status {
    SINEW_OK,
    SINEW_ERROR_DATA,        /* a file or an argument is wrong */
    SINEW_ERROR_UNSUPPORTED, /* it is right, but this build cannot handle it */
    SINEW_ERROR_FILE,        /* a file could not be read or written */
    SINEW_ERROR_MEMORY,
    SINEW_ERROR_LIMIT, /* one of the context's limits was passed */
    SINEW_ERROR_CANCELLED
} sinew_status;

/* Which kernels the objects made with a context will run. */
typedef enum sinew_simd {
    SINEW_SIMD_BEST, /* the fastest that this CPU has */
    SINEW_SIMD_NONE, /* plain C, which gives the same bits on every machine */
    SINEW_SIMD_AVX2,
    SINEW_SIMD_AVX512,
    SINEW_SIMD_SSE2, /* every x86-64 has it */
    SINEW_SIMD_NEON, /* every ARM64 has it */
    SINEW_SIMD_WASM  /* WebAssembly has it, unless sinew was built with SINEW_NO_WASM_SIMD */
} sinew_simd;

/* Memory aligned as malloc's. Calls come only from the thread that called sinew. */
typedef struct sinew_allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    void *user;
} sinew_allocator;

/* One piece of work. No two jobs that run at once have the same `worker`. */
typedef void sinew_job(void *data, uint32_t index, uint32_t worker);

/* `run` calls `job` once for each index below `count`, with workers below `worker_count`, and
 * returns when all have finished. */
typedef struct sinew_workers {
    void (*run)(void *user, sinew_job *job, void *data, uint32_t count);
    uint32_t worker_count;
    void *user;
} sinew_workers;

/* Reads whole files in place of the file system, as from an archive. `open` returns false for a
 * file that is absent or forbidden: sinew's own confinement to folders does not apply. */
typedef struct sinew_files {
    bool (*open)(void *user, const char *path, sinew_bytes *contents);
    void (*close)(void *user, sinew_bytes contents);
    void *user;
} sinew_files;

typedef struct sinew_context_options {
    size_t size;
    sinew_allocator allocator; /* zeroed: malloc and free */
    sinew_workers workers;     /* zeroed: everything runs on the calling thread */
    sinew_files files;         /* zeroed: the file system */
    sinew_simd simd;           /* a level that the CPU lacks means SINEW_SIMD_NONE */

    /* Hears of each repair and each thing left out, in one line. May be NULL. */
    void (*warn)(void *user, const char *message);
    /* Hears that a share, 0 to 1, of `task` is done; returning false cancels it. May be NULL. */
    bool (*progress)(void *user, const char *task, float done);
    /* Hears of each file that is opened to be read, as a build system needs to. May be NULL. */
    void (*reading)(void *user, const char *path);
    void *user;

    /* Past one of these, a call fails as SINEW_ERROR_LIMIT and names it. */
    uint64_t max_bytes;    /* of any one file or block of memory, such as a bake's textures */
    uint64_t max_pixels;   /* of a decoded image */
    uint32_t max_vertices; /* in a scene, over all its parts */
    uint32_t max_joints;   /* in a scene, and as many channels and skinning matrices */
    uint32_t max_keys;     /* in a clip */
    uint32_t max_depth;    /* of nesting in a file's syntax */
    /* Reading a scene may allocate 128 MiB, and this many bytes for each in its files. */
    uint32_t max_expansion;
} sinew_context_options;

static inline sinew_context_options sinew_context_defaults(void)
{
    sinew_context_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.max_bytes = (uint64_t)4 << 30;
    options.max_pixels = 1U << 28;
    options.max_vertices = 1U << 26;
    options.max_joints = 1U << 20;
    options.max_keys = 1U << 28;
    options.max_depth = 1024;
    options.max_expansion = 300;
    return options;
}

/* Returns NULL only when there is no memory. */
SINEW_API sinew_context *sinew_context_create(const sinew_context_options *options);
/* Like every destroy function, accepts NULL. */
SINEW_API void sinew_context_destroy(sinew_context *context);

/* The kind of the latest failure, and one line with its file, place and cause. Advice names an
 * option by its field, as in "raise `max_side` to 512". */
SINEW_API sinew_status sinew_context_status(const sinew_context *context);
SINEW_API const char *sinew_context_error(const sinew_context *context);

/* The kernels in use; never SINEW_SIMD_BEST. */
SINEW_API sinew_simd sinew_context_simd(const sinew_context *context);

#endif
