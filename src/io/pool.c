/* Threads take indices from one counter, so that uneven jobs balance themselves. */
#include "base/context.h"
#include "io/system/threads.h"

#include <sinew/threads.h>

typedef struct worker {
    sinew_pool *pool;
    os_thread thread;
} worker;

struct sinew_pool {
    os_lock lock;
    os_condition started, finished;
    /* These change only under the lock, and are also watched without it. */
    os_counter round; /* counts the calls to run */
    os_counter busy;  /* threads, beside the caller's, that are still in this round */
    bool closing;

    sinew_job *job;
    void *data;
    uint32_t count;
    os_counter next;

    uint32_t worker_count;
    worker workers[]; /* the first stands for the calling thread */
};

/* Waking a thread takes as long as posing a hundred characters, so each looks for this long before
 * it sleeps. */
#define WATCH_SECONDS 100e-6

static void watch_for(os_counter *value, int64_t wanted)
{
    for (double end = sinew_os_seconds() + WATCH_SECONDS;
         sinew_os_counter_get(value) != wanted && sinew_os_seconds() < end;)
        sinew_os_yield();
}

static void take_jobs(sinew_pool *pool, uint32_t worker_index)
{
    for (int64_t index; (index = sinew_os_counter_add(&pool->next, 1)) < pool->count;)
        pool->job(pool->data, (uint32_t)index, worker_index);
}

static void serve(void *argument)
{
    worker *self = argument;
    sinew_pool *pool = self->pool;
    for (int64_t served = 0;; served++) {
        watch_for(&pool->round, served + 1);
        sinew_os_lock(&pool->lock);
        while (sinew_os_counter_get(&pool->round) == served && !pool->closing)
            sinew_os_wait(&pool->started, &pool->lock);
        const bool closing = pool->closing;
        sinew_os_unlock(&pool->lock);
        if (closing)
            return;
        take_jobs(pool, (uint32_t)(self - pool->workers));
        sinew_os_lock(&pool->lock);
        if (sinew_os_counter_add(&pool->busy, -1) == 1)
            sinew_os_wake_all(&pool->finished);
        sinew_os_unlock(&pool->lock);
    }
}

static void run(void *user, sinew_job *job, void *data, uint32_t count)
{
    sinew_pool *pool = user;
    sinew_os_lock(&pool->lock);
    pool->job = job;
    pool->data = data;
    pool->count = count;
    sinew_os_counter_set(&pool->next, 0);
    sinew_os_counter_set(&pool->busy, pool->worker_count - 1);
    sinew_os_counter_add(&pool->round, 1);
    sinew_os_wake_all(&pool->started);
    sinew_os_unlock(&pool->lock);

    take_jobs(pool, 0);

    watch_for(&pool->busy, 0);
    sinew_os_lock(&pool->lock);
    while (sinew_os_counter_get(&pool->busy) > 0)
        sinew_os_wait(&pool->finished, &pool->lock);
    sinew_os_unlock(&pool->lock);
}

sinew_pool *sinew_pool_create(sinew_context *context, uint32_t thread_count)
{
    if (thread_count == 0)
        thread_count = sinew_os_core_count();
    sinew_pool *pool = sinew_allocate(context, sizeof *pool + thread_count * sizeof(worker), 1);
    if (!pool)
        return NULL;
    memset(pool, 0, sizeof *pool);
    sinew_os_lock_open(&pool->lock);
    sinew_os_condition_open(&pool->started);
    sinew_os_condition_open(&pool->finished);

    for (pool->worker_count = 1; pool->worker_count < thread_count; pool->worker_count++) {
        worker *added = &pool->workers[pool->worker_count];
        *added = (worker){pool, {serve, added}};
        if (!sinew_os_thread_start(&added->thread)) {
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
    sinew_os_lock(&pool->lock);
    pool->closing = true;
    sinew_os_wake_all(&pool->started);
    sinew_os_unlock(&pool->lock);
    for (uint32_t i = 1; i < pool->worker_count; i++)
        sinew_os_thread_join(&pool->workers[i].thread);
    sinew_os_condition_close(&pool->finished);
    sinew_os_condition_close(&pool->started);
    sinew_os_lock_close(&pool->lock);
    sinew_release(pool);
}

sinew_workers sinew_pool_workers(sinew_pool *pool)
{
    return (sinew_workers){run, pool->worker_count, pool};
}
