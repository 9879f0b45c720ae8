#include "io/system/threads.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(os_lock) == sizeof(SRWLOCK) &&
                   sizeof(os_condition) == sizeof(CONDITION_VARIABLE),
               "each is one pointer");

static unsigned __stdcall run(void *own)
{
    const os_thread *thread = own;
    thread->run(thread->argument);
    return 0;
}

bool sinew_os_thread_start(os_thread *thread)
{
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run, thread, 0, NULL);
    return thread->handle != NULL;
}

void sinew_os_thread_join(os_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void sinew_os_yield(void)
{
    SwitchToThread();
}

uint32_t sinew_os_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

double sinew_os_seconds(void)
{
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

void sinew_os_lock_open(os_lock *lock)
{
    InitializeSRWLock((SRWLOCK *)lock);
}

/* Neither a lock nor a condition owns anything. */
void sinew_os_lock_close(os_lock *lock)
{
    (void)lock;
}

void sinew_os_lock(os_lock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void sinew_os_unlock(os_lock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void sinew_os_condition_open(os_condition *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void sinew_os_condition_close(os_condition *condition)
{
    (void)condition;
}

void sinew_os_wait(os_condition *condition, os_lock *lock)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, INFINITE, 0);
}

void sinew_os_wake_all(os_condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

int64_t sinew_os_counter_get(os_counter *counter)
{
    return InterlockedCompareExchange64(counter, 0, 0);
}

void sinew_os_counter_set(os_counter *counter, int64_t value)
{
    InterlockedExchange64(counter, value);
}

int64_t sinew_os_counter_add(os_counter *counter, int64_t amount)
{
    return InterlockedExchangeAdd64(counter, amount);
}
#endif
