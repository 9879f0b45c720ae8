#include "interrupt.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <stdlib.h>
#include <windows.h>

static volatile LONG noted;

/* It runs on a thread of its own. If the console is closing, the process ends when this returns,
 * so it waits for the command to end first. */
static BOOL WINAPI note(DWORD event)
{
    InterlockedExchange(&noted, 1);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

static bool is_deferring;

void defer_interrupts(void)
{
    is_deferring = is_deferring || SetConsoleCtrlHandler(note, TRUE);
}

bool was_interrupted(void)
{
    return InterlockedCompareExchange(&noted, 0, 0) != 0;
}

/* The status is the one that tells a batch file to stop too. Removing the handler would wait for a
 * running one, so that comes second. */
void allow_interrupts(void)
{
    if (was_interrupted())
        exit((int)STATUS_CONTROL_C_EXIT);
    is_deferring = is_deferring && !SetConsoleCtrlHandler(note, FALSE);
}
#endif
