/* A thread pool, for programs that have no job system of their own. Part of sinew-assets. */
#ifndef SINEW_THREADS_H
#define SINEW_THREADS_H

#include "context.h"

typedef struct sinew_pool sinew_pool;

/* `thread_count` includes the caller's, which works too; 0 means one for each core. */
SINEW_API sinew_pool *sinew_pool_create(sinew_context *context, uint32_t thread_count);
SINEW_API void sinew_pool_destroy(sinew_pool *pool);

/* For sinew_context_options. One thread at a time may run work on a pool. */
SINEW_API sinew_workers sinew_pool_workers(sinew_pool *pool);

#endif
