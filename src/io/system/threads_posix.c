#include "io/system/threads.h"

#ifndef _WIN32
#include <sched.h>
#include <time.h>
#include <unistd.h>

static void *run(void *own)
{
    const os_thread *thread = own;
    thread->run(thread->argument);
    return NULL;
}

bool sinew_os_thread_start(os_thread *thread)
{
    return pthread_create(&thread->handle, NULL, run, thread) == 0;
}

void sinew_os_thread_join(os_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

void sinew_os_yield(void)
{
    sched_yield();
}

uint32_t sinew_os_core_count(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (uint32_t)cores : 1;
}

double sinew_os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void sinew_os_lock_open(os_lock *lock)
{
    pthread_mutex_init(lock, NULL);
}

void sinew_os_lock_close(os_lock *lock)
{
    pthread_mutex_destroy(lock);
}

void sinew_os_lock(os_lock *lock)
{
    pthread_mutex_lock(lock);
}

void sinew_os_unlock(os_lock *lock)
{
    pthread_mutex_unlock(lock);
}

void sinew_os_condition_open(os_condition *condition)
{
    pthread_cond_init(condition, NULL);
}

void sinew_os_condition_close(os_condition *condition)
{
    pthread_cond_destroy(condition);
}

void sinew_os_wait(os_condition *condition, os_lock *lock)
{
    pthread_cond_wait(condition, lock);
}

void sinew_os_wake_all(os_condition *condition)
{
    pthread_cond_broadcast(condition);
}

int64_t sinew_os_counter_get(os_counter *counter)
{
    return atomic_load(counter);
}

void sinew_os_counter_set(os_counter *counter, int64_t value)
{
    atomic_store(counter, value);
}

int64_t sinew_os_counter_add(os_counter *counter, int64_t amount)
{
    return atomic_fetch_add(counter, amount);
}
#endif
