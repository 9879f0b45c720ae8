/* Threads, as POSIX and Windows both have them. */
#ifndef SINEW_IO_SYSTEM_THREADS_H
#define SINEW_IO_SYSTEM_THREADS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
typedef void *os_thread_handle;
typedef void *os_lock, *os_condition;
typedef volatile long long os_counter;
#else
#include <pthread.h>
#include <stdatomic.h>
typedef pthread_t os_thread_handle;
typedef pthread_mutex_t os_lock;
typedef pthread_cond_t os_condition;
typedef _Atomic int64_t os_counter;
#endif

/* It must stay where it is until it is joined. */
typedef struct os_thread {
    void (*run)(void *argument);
    void *argument;
    os_thread_handle handle;
} os_thread;

bool sinew_os_thread_start(os_thread *thread);
void sinew_os_thread_join(os_thread *thread);
void sinew_os_yield(void);
/* At least 1. */
uint32_t sinew_os_core_count(void);
/* Since some moment, by a clock that is never set. */
double sinew_os_seconds(void);

void sinew_os_lock_open(os_lock *lock);
void sinew_os_lock_close(os_lock *lock);
void sinew_os_lock(os_lock *lock);
void sinew_os_unlock(os_lock *lock);

void sinew_os_condition_open(os_condition *condition);
void sinew_os_condition_close(os_condition *condition);
/* Lets go of the lock while it waits. It may return unwoken. */
void sinew_os_wait(os_condition *condition, os_lock *lock);
void sinew_os_wake_all(os_condition *condition);

/* Atomic, and in one order for all threads. Adding returns the value from before. */
int64_t sinew_os_counter_get(os_counter *counter);
void sinew_os_counter_set(os_counter *counter, int64_t value);
int64_t sinew_os_counter_add(os_counter *counter, int64_t amount);

#endif
