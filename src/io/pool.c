/* Threads take indices from one counter, so that uneven jobs balance themselves. */
#include "base/context.h"

#include <pthread.h>
#include <sched.h>
#include <sinew/threads.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

typedef struct worker {
    sinew_pool *pool;
    pthread_t thread;
} worker;

struct sinew_pool {
    pthread_mutex_t lock;
    pthread_cond_t started, finished;
    /* These change only under the lock, and are also watched without it. */
    atomic_uint round; /* counts the calls to run */
    atomic_uint busy;  /* threads, beside the caller's, that are still in this round */
    bool closing;

    sinew_job *job;
    void *data;
    uint32_t count;
    atomic_uint_fast64_t next;

    uint32_t worker_count;
    worker workers[]; /* the first stands for the calling thread */
};

/* Waking a thread takes as long as posing a hundred characters, so each looks for this long before
 * it sleeps. */
#define WATCH_SECONDS 100e-6

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void watch_for(atomic_uint *value, unsigned wanted)
{
    for (double end = seconds_now() + WATCH_SECONDS;
         atomic_load(value) != wanted && seconds_now() < end;)
        sched_yield();
}

static void take_jobs(sinew_pool *pool, uint32_t worker_index)
{
    for (uint64_t index; (index = atomic_fetch_add(&pool->next, 1)) < pool->count;)
        pool->job(pool->data, (uint32_t)index, worker_index);
}

static void *serve(void *argument)
{
    worker *self = argument;
    sinew_pool *pool = self->pool;
    for (unsigned served = 0;; served++) {
        watch_for(&pool->round, served + 1);
        pthread_mutex_lock(&pool->lock);
        while (pool->round == served && !pool->closing)
            pthread_cond_wait(&pool->started, &pool->lock);
        const bool closing = pool->closing;
        pthread_mutex_unlock(&pool->lock);
        if (closing)
            return NULL;
        take_jobs(pool, (uint32_t)(self - pool->workers));
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0)
            pthread_cond_signal(&pool->finished);
        pthread_mutex_unlock(&pool->lock);
    }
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

    watch_for(&pool->busy, 0);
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
