/* Threads take indices from one counter, so that uneven jobs balance themselves. */
#include "base/context.h"

#include <pthread.h>
#include <sinew/threads.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct worker {
    sinew_pool *pool;
    pthread_t thread;
} worker;

struct sinew_pool {
    pthread_mutex_t lock;
    pthread_cond_t started, finished;
    uint64_t round; /* counts the calls to run */
    uint32_t busy;  /* threads, beside the caller's, that are still in this round */
    bool closing;

    sinew_job *job;
    void *data;
    uint32_t count;
    atomic_uint_fast64_t next;

    uint32_t worker_count;
    worker workers[]; /* the first stands for the calling thread */
};

static void take_jobs(sinew_pool *pool, uint32_t worker_index)
{
    for (uint64_t index; (index = atomic_fetch_add(&pool->next, 1)) < pool->count;)
        pool->job(pool->data, (uint32_t)index, worker_index);
}

static void *serve(void *argument)
{
    worker *self = argument;
    sinew_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    for (uint64_t served = 0;; served++) {
        while (pool->round == served && !pool->closing)
            pthread_cond_wait(&pool->started, &pool->lock);
        if (pool->closing)
            break;
        pthread_mutex_unlock(&pool->lock);
        take_jobs(pool, (uint32_t)(self - pool->workers));
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0)
            pthread_cond_signal(&pool->finished);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void run(void *user, sinew_job *job, void *data, uint32_t count)
{
    sinew_pool *pool = user;
    pthread_mutex_lock(&pool->lock);
    pool->job = job;
    pool->data = data;
    pool->count = count;
    atomic_store(&pool->next, 0);
    pool->busy = pool->worker_count - 1;
    pool->round++;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);

    take_jobs(pool, 0);

    pthread_mutex_lock(&pool->lock);
    while (pool->busy > 0)
        pthread_cond_wait(&pool->finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

sinew_pool *sinew_pool_create(sinew_context *context, uint32_t thread_count)
{
    if (thread_count == 0) {
        long cores = sysconf(_SC_NPROCESSORS_ONLN);
        thread_count = cores > 1 ? (uint32_t)cores : 1;
    }
    sinew_pool *pool = sinew_allocate(context, sizeof *pool + thread_count * sizeof(worker), 1);
    if (!pool)
        return NULL;
    memset(pool, 0, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->started, NULL);
    pthread_cond_init(&pool->finished, NULL);

    for (pool->worker_count = 1; pool->worker_count < thread_count; pool->worker_count++) {
        worker *added = &pool->workers[pool->worker_count];
        added->pool = pool;
        if (pthread_create(&added->thread, NULL, serve, added) != 0) {
            sinew_warn(context, "only %u of %u threads could start", pool->worker_count,
                       thread_count);
            break;
        }
    }
    return pool;
}

void sinew_pool_destroy(sinew_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 1; i < pool->worker_count; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->started);
    pthread_mutex_destroy(&pool->lock);
    sinew_release(pool);
}

sinew_workers sinew_pool_workers(sinew_pool *pool)
{
    return (sinew_workers){run, pool->worker_count, pool};
}
